"""DWARF metadata: source positions, and for a debugger scopes, variables and their types."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

from xero_core.codegen.definitions import digest_of
from xero_core.codegen.ir import Metadata, encoded, quoted
from xero_core.codegen.marks import FunctionMarks
from xero_core.codegen.options import Debug, Options
from xero_core.codegen.types.numbers import is_unsigned
from xero_core.mir.instructions import Function
from xero_core.mir.operands import Static
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import TypeTable
from xero_core.sema import layout
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    STRING,
    EnumType,
    FixedArrayType,
    FloatType,
    IntegerType,
    Type,
    has_keys,
    is_pointer,
)
from xero_core.sema.resolve import members
from xero_core.source import FileId, Source, Span

_ENCODINGS: dict[Type, str] = {BOOL: "boolean", CHAR: "UTF"}


class DebugInfo:
    def __init__(self, options: Options, types: TypeTable, source: Source) -> None:
        self.metadata = metadata = Metadata()
        self.is_full = options.debug is Debug.FULL
        self._options = options
        self._layout = types.layout
        self._entry_of = types.entry_of
        self._types: dict[Type, str] = {}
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
            f"globals: {node(_listed(self._variables))})",
        )
        flags = [node('!{i32 2, !"Debug Info Version", i32 3}'), node('!{i32 7, !"Dwarf Version", i32 4}')]
        return [f"!llvm.dbg.cu = !{{{self.unit}}}", f"!llvm.module.flags = {_listed(flags)}", *self.metadata.lines]

    def file(self, source: Source) -> str:
        return self.metadata.node(file_node(source.file))

    def attachment(self, variable: Static) -> str:
        """What to put after the definition of a top-level variable."""
        if not self.is_full or variable.symbol is None:
            return ""
        described = self.metadata.distinct(
            f"!DIGlobalVariable(name: {_text(variable.name)}, scope: {self.unit}, isLocal: true, isDefinition: true, "
            f"{self.position(variable.symbol.span)}, type: {self.type(variable.type)})"
        )
        self._variables.append(
            self.metadata.node(f"!DIGlobalVariableExpression(var: {described}, expr: !DIExpression())")
        )
        return f", !dbg {self._variables[-1]}"

    def position(self, span: Span) -> str:
        return f"file: {self.file(span.source)}, line: {span.source.line_of(span.start) + 1}"

    def type(self, type: Type) -> str:
        if type not in self._types:
            # Reserved first, since a type may hold itself on the heap.
            self._types[type] = self.metadata.reserve()
            self.metadata.fill(self._types[type], self._describe(type))
        return self._types[type]

    def reference(self, type: Type) -> str:
        return self.metadata.node(f"!DIDerivedType(tag: DW_TAG_reference_type, baseType: {self.type(type)}, size: 64)")

    def _describe(self, type: Type) -> str:
        size, _, parts = self._layout(type)
        common = f"name: {_text(str(type))}, size: {size * 8}"
        if isinstance(type, EnumType) and layout.is_scalar(type):
            return _enumeration(type)
        if type is layout.POINTER or is_pointer(type):
            return _pointer_to(self.type(type.parts[0]) if type.parts else "null")
        if isinstance(type, FixedArrayType):
            extent = f"size: {size * 8}, elements: !{{!DISubrange(count: {type.length})}}"
            return f"!DICompositeType(tag: DW_TAG_array_type, baseType: {self.type(type.element)}, {extent})"
        if layout.is_scalar(type):
            return f"!DIBasicType({common}, encoding: DW_ATE_{_encoding(type)})"
        elements = [
            f"!DIDerivedType(tag: DW_TAG_member, name: {_text(part.name)}, baseType: {self._member_type(type, index)}, "
            f"size: {self._layout(part.type).size * 8}, offset: {part.offset * 8})"
            for index, part in enumerate(parts)
            if part.type.parts or not isinstance(part.type, layout.PayloadsType)
        ]
        return f"distinct !DICompositeType(tag: DW_TAG_structure_type, {common}, elements: {_listed(elements)})"

    def _member_type(self, record: Type, index: int) -> str:
        if index == layout.VARIANT and isinstance(record, EnumType):
            return self.metadata.node(_enumeration(record))
        if isinstance(record, layout.BoxType):
            return _pointer_to(self.type(record.parts[0]))
        if index == layout.DATA and record is STRING:
            return self.metadata.node(_string_data(self.type(CHAR)))
        if index == layout.DATA and layout.has_length(record):
            return _pointer_to(self.type(self._entry_of(record) if has_keys(record) else layout.element_of(record)))
        return self.type(self._layout(record).parts[index].type)


class FunctionDebugInfo:
    def __init__(self, info: DebugInfo, function: Function) -> None:
        self._info = info
        span, scopes = function.span.now, [scope.now for scope in function.scopes if info.is_full]
        metadata, file, line = info.metadata, info.file(span.source), span.source.line_of(span.start) + 1
        result = info.type(function.result.type) if function.result and info.is_full else "null"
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
            f"!DILocalVariable(name: {_text(name)}, arg: {parameter_number}, scope: {self._scope(span)}, "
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
        f"!DISubprogram(name: {_text(name)}, scope: {file}, file: {file}, line: {line}, scopeLine: {line}, "
        f"unit: {unit}, type: !DISubroutineType(types: !{{{result}}}), spFlags: DISPFlagDefinition)"
    )


def file_node(file: FileId) -> str:
    name, folder = (file.name, str(file.parent)) if isinstance(file, Path) else (file, "")
    return f"!DIFile(filename: {_text(name)}, directory: {_text(folder)})"


def _encoding(scalar: Type) -> str:
    if isinstance(scalar, IntegerType):
        return "unsigned" if is_unsigned(scalar) else "signed"
    return "float" if isinstance(scalar, FloatType) else _ENCODINGS[scalar]


def _enumeration(type: EnumType) -> str:
    variants = enumerate(members.variants_of(type))
    elements = [f"!DIEnumerator(name: {_text(variant.name)}, value: {number})" for number, variant in variants]
    described = f"name: {_text(str(type))}, size: 32, elements: {_listed(elements)}"
    return f"distinct !DICompositeType(tag: DW_TAG_enumeration_type, {described})"


def _string_data(wide_char: str) -> str:
    """A union of a pointer for each width. The string's shift says which is right."""
    narrow_char = '!DIBasicType(name: "ascii", size: 8, encoding: DW_ATE_unsigned_char)'
    elements = [
        f'!DIDerivedType(tag: DW_TAG_member, name: "{name}", baseType: {_pointer_to(char)}, size: 64)'
        for name, char in (("narrow", narrow_char), ("wide", wide_char))
    ]
    return f"!DICompositeType(tag: DW_TAG_union_type, size: 64, elements: {_listed(elements)})"


def _text(text: str) -> str:
    return quoted(encoded(text))


def _listed(nodes: list[str]) -> str:
    return f"!{{{', '.join(nodes)}}}"


def _pointer_to(base: str) -> str:
    return f"!DIDerivedType(tag: DW_TAG_pointer_type, baseType: {base}, size: 64)"
