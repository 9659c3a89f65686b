"""The definitions of a program. Each is written when first needed, and kept for as long as edits leave it right."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Final
from zlib import crc32

from xero_core.codegen import definitions, replay
from xero_core.codegen.data import Data
from xero_core.codegen.debug import DebugInfo, FunctionDebugInfo, MarkedLines
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, encoded, i64, quoted
from xero_core.codegen.notes import Notes
from xero_core.codegen.options import Debug, Harness, Options
from xero_core.codegen.runtime import Runtime
from xero_core.codegen.sizes import Sizes
from xero_core.codegen.symbols import Symbols, global_name, helper_name, suffixed
from xero_core.codegen.types.kinds import kind_of
from xero_core.mir.instructions import Function, Program
from xero_core.mir.operands import Slot
from xero_core.mir.spans import CodeSpan
from xero_core.source import Source

_FIRST_TAG: Final = 1_000_000_000
"""Alias tags have numbers of ten digits, and debug information the smaller ones."""
_OFFSET_MASK: Final = (1 << 32) - 1

HelperBody = Callable[[FunctionBuilder, list[Value]], Value | None]
_WriteFunction = Callable[["Output", Function], None]


class Output:
    def __init__(self, program: Program, options: Options, source: Source, write_function: _WriteFunction) -> None:
        self.options = options
        self.kind_of = kind_of
        """`values.py` finds `kind_of` here: it cannot import `types/`, whose files import it."""
        is_for_gdb = options.debug is Debug.FULL
        self.runtime = Runtime(
            options.target, options.lists_calls, options.is_recorded, options.is_tiered, options.harness, is_for_gdb
        )
        self.data = Data(program.types, self.add)
        self.debug = None if options.debug is Debug.NONE else DebugInfo(options, program.types, source)
        self.notes = Notes()
        self._write_function = write_function
        self._definitions: dict[str, Definition] = {}
        self._writers: dict[str, Callable[[], None]] = {}
        self._interfaces: dict[Function, tuple[str, Hashable]] = {}
        self._tags: dict[Hashable, str] = {}
        self._helpers: dict[Hashable, str] = {}
        self._adopt(program)

    def can_follow(self, program: Program) -> bool:
        """Whether the program agrees with the last one in all that bears on every definition."""
        return program.types is self.program.types and program.reads_raw_memory == self.program.reads_raw_memory

    def follow(self, program: Program) -> None:
        """Go on to the program after an edit, and forget the definitions that are no longer right."""
        earlier, variables, had_long = self._interfaces, self.data.variables, self.sizes.has_long_function
        self._adopt(program)
        gone = {old[0] for function, old in earlier.items() if self._interfaces.get(function) != old}
        gone |= {suffixed(symbol, "tier") for symbol in gone}
        gone |= {symbol for variable, symbol in variables.items() if self.symbols.of.get(variable) != symbol}
        changed = program.changed if self.sizes.has_long_function == had_long else program.functions
        stale = gone.union(map(self.symbols.of.__getitem__, changed), self.data.variables.values())
        if gone:
            stale.update([symbol for symbol, one in self._definitions.items() if not gone.isdisjoint(one.mentions)])
        if is_changed := program.is_changed_type:
            stale.update([symbol for symbol, one in self._definitions.items() if any(map(is_changed, one.types))])
        for symbol in stale:
            self._definitions.pop(symbol, None)

    def reach(self, symbols: Iterable[str], found: dict[str, Definition] | None = None) -> dict[str, Definition]:
        """Add to `found` their definitions, and all that those mention."""
        found = {} if found is None else found
        waiting = [symbol for symbol in dict.fromkeys(symbols) if symbol not in found]
        seen = {*found, *waiting}
        for symbol in waiting:
            definition = found[symbol] = self._definitions.get(symbol) or self.definition(symbol)
            for mention in definition.mentions:
                if mention not in seen:
                    seen.add(mention)
                    waiting.append(mention)
        return found

    def definition(self, symbol: str) -> Definition:
        if symbol not in self._definitions:
            if symbol in self._writers:
                asked = self.program.types.note_asked()
                self._writers[symbol]()
                self._definitions[symbol].types = asked
                self.program.types.note_asked()
            elif self.options.harness is Harness.DEBUGGER and symbol in replay.RECORDED:
                replay.write_door(self, symbol)
            else:
                self.add(self.runtime.definition(symbol))
        return self._definitions[symbol]

    def keep_only(self, reached: dict[str, Definition]) -> None:
        """Let go of what edits have left unused."""
        self._definitions = dict(reached)
        self._writers = {symbol: writer for symbol, writer in self._writers.items() if symbol in reached}
        self.notes.keep_only(reached)
        self._tags, self._helpers = {}, {}
        self.data.forget()
        if self.options.marks:
            self.options.marks.keep_only(reached)

    def add(self, definition: Definition) -> None:
        self._definitions[definition.symbol] = definition

    def define(self, symbol: str, code: FunctionBuilder, head: str, sharing: Sharing) -> Definition:
        self.add(definition := definitions.function(symbol, head, code.body(), sharing, code.also_needs))
        return definition

    def name_of(self, function: Function) -> str:
        return self.symbols.of[function]

    def debug_info_of(self, function: Function) -> FunctionDebugInfo | MarkedLines | None:
        if self.debug and self.options.marks:
            symbol = self.name_of(function)
            return MarkedLines(self.debug, function, symbol, self.options.marks.begin(symbol), self._numbered)
        return FunctionDebugInfo(self.debug, function) if self.debug else None

    def c_function(self, name: str, declaration: CodeSpan) -> str:
        """A symbol that the linker takes for `name`, but LLVM does not.

        So it clashes with no declaration of the run time's, and each call may give it a type of its own.
        """
        if self.runtime.supplies(name):
            return f"@{name}"
        if name == "exit" and (self.options.is_tiered or self.options.harness is not Harness.NONE):
            return "@xero.exit"
        name = dict(self.options.target.c_aliases).get(name, name)
        symbol = global_name(f"\1{self.options.target.symbol_prefix}{name}")
        self.add(definitions.line(symbol, f"declare void {symbol}(...) nobuiltin"))
        self.notes.c_functions[symbol] = name
        return symbol

    def site(self, span: CodeSpan) -> Value:
        """A position as one number, which costs nothing until a fault needs it: see `runtime/sites.ll`."""
        return i64(0 if span.is_nowhere else self.symbols.number_of(span.anchor) << 32 | span.start & _OFFSET_MASK)

    def helper(
        self, name: str, key: Hashable, result: str, parameters: list[str], body: HelperBody, attributes: str = ""
    ) -> str:
        """A function that is written once for each `name` and `key`. After its `parameters` it takes a site."""
        symbol = self._helpers.get((name, key))
        if symbol is None:
            symbol = self._helpers[name, key] = helper_name(name, key)
            self._writers[symbol] = partial(self._write_helper, symbol, result, parameters, body, attributes)
        return symbol

    def alias_tag(self, address: Address) -> str:
        key = (address.record or address.type, address.home)
        if key not in self._tags:
            kind = f"{address.record[0]} part {address.record[1]}" if address.record else str(address.type)
            node = '!{!"xero"}'
            for name in (kind, f"{kind} in {address.home}") if address.home else (kind,):
                node = f"!{{!{quoted(encoded(name))}, {node}, i64 0}}"
            self._tags[key] = f", !tbaa {self._numbered(f'!{{{node}, {node}, i64 0}}')}"
        return self._tags[key]

    def _numbered(self, node: str) -> str:
        """The number of a metadata node. It follows from the node, so that it is the same after an edit."""
        number = _FIRST_TAG + crc32(node.encode()) // 2
        while (taken := self._definitions.get(f"!{number}")) and taken.head != f"!{number} = {node}":
            number += 1
        self.add(definitions.line(f"!{number}", f"!{number} = {node}"))
        return f"!{number}"

    def _adopt(self, program: Program) -> None:
        self.program = program
        self.symbols = Symbols(program)
        self.sizes = Sizes(program, self.options)
        self._interfaces = {function: self._interface(function) for function in program.functions}
        self.data.variables = {variable: self.symbols.of[variable] for variable in program.variables}
        for variable, symbol in self.data.variables.items():
            self._writers[symbol] = partial(self.data.define_variable, variable, self.debug)
        for function in program.functions:
            symbol = self.symbols.of[function]
            self._writers[symbol] = self._writers[suffixed(symbol, "tier")] = partial(
                self._write_function, self, function
            )

    def _interface(self, function: Function) -> tuple[str, Hashable]:
        """Its symbol, and all else about it that shows in the code of its callers."""
        lent = tuple([isinstance(one, Slot) and one.is_lent for one in function.parameters])
        numbers = tuple(map(self.symbols.number_of, (function.span.anchor, *function.anchors)))
        return self.symbols.of[function], (lent, len(function.flags), function.counts_depth, numbers)

    def _write_helper(self, symbol: str, result: str, types: list[str], body: HelperBody, attributes: str) -> None:
        code = FunctionBuilder(self)
        parameters = [Value(type, f"%p{index}") for index, type in enumerate(types)]
        is_fault = "noreturn" in attributes
        if self.runtime.checks_stack and not is_fault:
            code.runtime("xero.check_stack")
        value = body(code, parameters)
        if code.is_reachable:
            code.end_block(f"ret {value or 'void'}")
        head = f"{result} {symbol}({', '.join([*map(str, parameters), str(code.site)])}) #0 {attributes}"
        self.define(symbol, code, head, Sharing.ONCE if is_fault else Sharing.INLINABLE)
