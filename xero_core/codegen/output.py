"""The module being written: what its functions share, and their text."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Hashable
from functools import cached_property

from xero_core.codegen.data import Data
from xero_core.codegen.debug import DebugInfo
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Metadata, Value, encoded, i64, quoted
from xero_core.codegen.options import Debug, Options
from xero_core.codegen.runtime import Runtime
from xero_core.codegen.types.kinds import kind_of
from xero_core.mir.failures import pack_site
from xero_core.mir.instructions import Function, Program
from xero_core.sema.model.types import BaseType
from xero_core.source import FileId, Source, Span

# A dot could make a name one of LLVM's own, and it gives control characters meanings too.
_UNSAFE_IN_NAME = re.compile(r"[\x00-\x1f.]")
_LENGTH_LIMIT = 1 << 56

HelperBody = Callable[[FunctionBuilder, list[Value]], Value | None]


class Output:
    def __init__(self, program: Program, options: Options, source: Source) -> None:
        self.program = program
        self.options = options
        self.kind_of = kind_of
        """`values.py` finds `kind_of` here: it cannot import `types/`, whose files import it."""
        self.metadata = Metadata()
        self.runtime = Runtime(
            options.target, lists_calls=not options.optimize, records_fault=bool(options.fault_address)
        )
        self.data = Data(program.types, self.unique_name)
        self.debug = None if options.debug is Debug.NONE else DebugInfo(self.metadata, options, program.types, source)
        self._definitions: list[str] = []
        self._name_counts: dict[str, int] = {}
        self._names = {function: self._function_name(function) for function in program.functions}
        self._files: dict[FileId, int] = {source.file: 0}
        self._tags: dict[Hashable, str] = {}
        self._helpers: dict[Hashable, str] = {}
        self._c_functions: dict[str, str] = {}
        self._waiting: deque[Callable[[], None]] = deque()

    def text(self) -> str:
        while self._waiting:
            self._waiting.popleft()()
        names = {file: self.options.file_name(file) for file in self._files}
        constants = [f"@xero.files = private constant {self.data.c_string_table(list(names.values()))}"]
        if self.options.fault_address:
            address = self.options.fault_address(names)
            constants.append(f"@xero.fault_record = private constant ptr inttoptr (i64 {address} to ptr)")
        sections = [
            f'target datalayout = "{self.options.target.data_layout}"\ntarget triple = "{self.options.target.triple}"',
            *self._definitions,
            *self.runtime.definitions(),
            *self._c_declarations(),
            *constants,
            "\n".join(self.data.lines),
            f"attributes #0 = {{ {self._common_attributes()} }}",
            "\n".join([*(self.debug.module_lines() if self.debug else []), *self.metadata.lines]),
        ]
        return "\n\n".join(sections) + "\n"

    def define(self, code: FunctionBuilder, head: str) -> None:
        self._definitions.append(code.definition(head))

    def name_of(self, function: Function) -> str:
        return self._names[function]

    def unique_name(self, name: str) -> str:
        count = self._name_counts[name] = self._name_counts.get(name, 0) + 1
        return "@" + quoted(encoded(name if count == 1 else f"{name} {count}"))

    def c_function(self, name: str, declaration: Span) -> str:
        """A symbol that the linker takes for `name`, but LLVM does not.

        So it clashes with no declaration of the run time's, and each call may give it a type of its own.
        """
        if self.runtime.supplies(name):
            self.runtime.use(name)
            return f"@{name}"
        name = dict(self.options.target.c_aliases).get(name, name)
        if self.options.note_c_function:
            self.options.note_c_function(name, declaration)
        return self._c_functions.setdefault(name, "@" + quoted(encoded(f"\1{self.options.target.symbol_prefix}{name}")))

    def site(self, span: Span) -> Value:
        """A position as one number, which costs nothing until a fault needs it. Zero is nowhere."""
        if span.start < 0:
            return i64(0)
        line, column = span.source.line_and_column(span.start)
        file = self._files.setdefault(span.source.file, len(self._files))
        return i64(pack_site(file, line + 1, column + 1))

    def helper(
        self, name: str, key: Hashable, result: str, parameters: list[str], body: HelperBody, attributes: str = ""
    ) -> str:
        """A function that is written once for each `name` and `key`. After its `parameters` it takes a site."""
        symbol = self._helpers.get((name, key))
        if symbol is None:
            symbol = self._helpers[name, key] = self.unique_name(
                f"xero.{name} {key}" if isinstance(key, BaseType) else f"xero.{name}"
            )
            self._waiting.append(lambda: self._write_helper(symbol, result, parameters, body, attributes))
        return symbol

    @cached_property
    def length_range(self) -> str:
        return f", !range {self.metadata.node(f'!{{i64 0, i64 {_LENGTH_LIMIT}}}')}"

    def alias_tag(self, address: Address) -> str:
        key = (address.record or address.type, address.home)
        if key not in self._tags:
            kind = f"{address.record[0]} part {address.record[1]}" if address.record else str(address.type)
            node = self.metadata.node('!{!"xero"}')
            for name in (kind, f"{kind} in {address.home}") if address.home else (kind,):
                node = self.metadata.node(f"!{{!{quoted(encoded(name))}, {node}, i64 0}}")
            self._tags[key] = f", !tbaa {self.metadata.node(f'!{{{node}, {node}, i64 0}}')}"
        return self._tags[key]

    def _c_declarations(self) -> list[str]:
        symbols = self._c_functions.values()
        if not symbols:
            return []
        # The table makes a missing function an error at every level, even if the optimiser removes its calls.
        table = f"@xero.c_functions = constant [{len(symbols)} x ptr] [{', '.join([f'ptr {s}' for s in symbols])}]"
        return ["\n".join([*[f"declare void {symbol}(...) nobuiltin" for symbol in symbols], table])]

    def _function_name(self, function: Function) -> str:
        # A function's symbol has `::` in it, so it cannot clash with one of the C library or the run time.
        name = function.full_name if "::" in function.full_name else f"::{function.full_name}"
        return self.unique_name(_UNSAFE_IN_NAME.sub("_", name))

    def _write_helper(self, symbol: str, result: str, types: list[str], body: HelperBody, attributes: str) -> None:
        code = FunctionBuilder(self)
        parameters = [Value(type, f"%p{index}") for index, type in enumerate(types)]
        if self.runtime.checks_stack and "noreturn" not in attributes:
            code.runtime("xero.check_stack")
        value = body(code, parameters)
        if code.is_reachable:
            code.end_block(f"ret {value or 'void'}")
        listed = ", ".join([*map(str, parameters), str(code.site)])
        self.define(code, f"internal {result} {symbol}({listed}) #0 {attributes}")

    def _common_attributes(self) -> str:
        attributes = ["nounwind"]
        if not self.runtime.checks_stack:
            attributes.append('"probe-stack"="inline-asm"')
        if self.options.debug is Debug.FULL:
            attributes.append('uwtable "frame-pointer"="all"')
        return " ".join(attributes)
