"""DWARF metadata: source positions, and for a debugger scopes and variables."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

from xero_core.codegen.debug_types import DebugTypes, listed, reference_to, text
from xero_core.codegen.definitions import digest_of
from xero_core.codegen.ir import Metadata
from xero_core.codegen.marks import FunctionMarks
from xero_core.codegen.options import Debug, Options
from xero_core.mir.instructions import Function
from xero_core.mir.operands import Static
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import TypeTable
from xero_core.sema.layout import is_scalar
from xero_core.sema.model.types import Type
from xero_core.source import FileId, Source, Span


class DebugInfo:
    def __init__(self, options: Options, types: TypeTable, source: Source) -> None:
        self.metadata = metadata = Metadata()
        self.is_full = options.debug is Debug.FULL
        self._options = options
        self._table = types
        self._types = DebugTypes(metadata, types, options.optimize)
        self._variables: list[str] = []
        self.main_file = self.file(source)
        self.unit = metadata.reserve()

    def lines(self) -> list[str]:
        node = self.metadata.node
        kind = "FullDebug" if self.is_full else "LineTablesOnly"
        self.metadata.fill(
            self.unit,
            f'distinct !DICompileUnit(language: DW_LANG_C11, file: {self.main_file}, producer: "xero", '
            f"isOptimized: {str(self._options.optimize).lower()}, emissionKind: {kind}, "
            f"globals: {node(listed(self._variables))})",
        )
        flags = [node('!{i32 2, !"Debug Info Version", i32 3}'), node('!{i32 7, !"Dwarf Version", i32 4}')]
        named = [f"!llvm.dbg.cu = !{{{self.unit}}}", f"!llvm.module.flags = {listed(flags)}"]
        return [*self._script(), *named, *self.metadata.lines]

    def file(self, source: Source) -> str:
        return self.metadata.node(file_node(source.file))

    def attachment(self, variable: Static) -> str:
        """What to put after the definition of a top-level variable."""
        if not self.is_full or variable.symbol is None:
            return ""
        described = self.metadata.distinct(
            f"!DIGlobalVariable(name: {text(variable.name)}, scope: {self.unit}, isLocal: true, isDefinition: true, "
            f"{self.position(variable.symbol.span)}, type: {self.type(variable.type)})"
        )
        self._variables.append(
            self.metadata.node(f"!DIGlobalVariableExpression(var: {described}, expr: !DIExpression())")
        )
        return f", !dbg {self._variables[-1]}"

    def position(self, span: Span) -> str:
        return f"file: {self.file(span.source)}, line: {span.source.line_of(span.start) + 1}"

    def type(self, type: Type) -> str:
        return self._types.of(type)

    def reference(self, type: Type) -> str:
        return self.metadata.node(reference_to(self.type(type)))

    def _script(self) -> list[str]:
        """gdb looks for a script only in ELF."""
        if not self.is_full or self._options.target.system != "linux":
            return []
        # Imported late: for most runs, starting up is all that compiling costs.
        from xero_core.codegen import gdb_script

        return [gdb_script.definition(self._table, self._types.names)]


class FunctionDebugInfo:
    def __init__(self, info: DebugInfo, function: Function) -> None:
        self._info = info
        span, scopes = function.span.now, [scope.now for scope in function.scopes if info.is_full]
        metadata, file, line = info.metadata, info.file(span.source), span.source.line_of(span.start) + 1
        # Any other result is not where C would put it, so a debugger would show rubbish.
        scalar = function.result.type if function.result and is_scalar(function.result.type) else None
        result = info.type(scalar) if scalar and info.is_full else "null"
        self.subprogram = metadata.distinct(_subprogram(function.name, file, line, info.unit, result))
        # From each of these offsets to the next, the innermost scope is the one beside it.
        self._offsets = [-1]
        self._scopes = [self.subprogram]
        open_blocks: list[tuple[int, str]] = []
        # Lowering meets blocks in the order of evaluation, in which an assignment's value precedes its target.
        for block in sorted(scopes, key=lambda block: block.start):
            self._leave_blocks(open_blocks, block.start)
            # Parameters share the scope of the body.
            is_body = block is scopes[0] and span.end > 0
            described = f"!DILexicalBlock(scope: {self._scopes[-1]}, {info.position(block)})"
            open_blocks.append((block.end, self._scopes[-1]))
            self._offsets.append(block.start)
            self._scopes.append(self.subprogram if is_body else metadata.distinct(described))
        self._leave_blocks(open_blocks, len(span.source.text))

    def location_of(self, span: CodeSpan) -> str:
        return self._location(span.now)

    def _location(self, span: Span) -> str:
        line, column = span.source.line_and_column(span.start) if span.start >= 0 else (-1, -1)
        column = column + 1 if column < 0xFFFF else 0
        return self._info.metadata.node(f"!DILocation(line: {line + 1}, column: {column}, scope: {self._scope(span)})")

    def declaration(self, pointer: str, name: str, span: Span, type: str, parameter_number: int) -> str:
        """The record that tells where a variable is. The number is 0 for one that is no parameter."""
        variable = self._info.metadata.node(
            f"!DILocalVariable(name: {text(name)}, arg: {parameter_number}, scope: {self._scope(span)}, "
            f"{self._info.position(span)}, type: {type})"
        )
        return f"#dbg_declare(ptr {pointer}, {variable}, !DIExpression(), {self._location(span)})"

    def _scope(self, span: Span) -> str:
        return self._scopes[bisect_right(self._offsets, span.start) - 1]

    def _leave_blocks(self, open_blocks: list[tuple[int, str]], offset: int) -> None:
        while open_blocks and open_blocks[-1][0] <= offset:
            end, outer = open_blocks.pop()
            self._offsets.append(end)
            self._scopes.append(outer)


class MarkedLines:
    """A function's lines as `marks.py` gives them. All is in its own definition, or in one that it mentions."""

    def __init__(
        self, info: DebugInfo, function: Function, symbol: str, marks: FunctionMarks, numbered: Callable[[str], str]
    ) -> None:
        self._marks = marks
        described = _subprogram(digest_of(symbol), info.main_file, marks.of(function.span), info.unit, "null")
        self.subprogram = numbered(f"distinct {described}")

    def location_of(self, span: CodeSpan) -> str:
        return f"!DILocation(line: {self._marks.of(span)}, scope: {self.subprogram})"


def _subprogram(name: str, file: str, line: int, unit: str, result: str) -> str:
    return (
        f"!DISubprogram(name: {text(name)}, scope: {file}, file: {file}, line: {line}, scopeLine: {line}, "
        f"unit: {unit}, type: !DISubroutineType(types: !{{{result}}}), spFlags: DISPFlagDefinition)"
    )


def file_node(file: FileId) -> str:
    name, folder = (file.name, str(file.parent)) if isinstance(file, Path) else (file, "")
    return f"!DIFile(filename: {text(name)}, directory: {text(folder)})"
