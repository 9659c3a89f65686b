"""The DWARF of types, from which a debugger shows a value's contents with no script's help.

A type has two descriptions. The *stored* one lists the run time's fields. The *shown* one has variants and arrays
whose place and length the debugger works out from the value. gdb does that for a variable, a member and what a
reference names, but not for the elements of an array, and may crash on one that needs it. So arrays and pointers hold
stored types only, and other elements are listed as the members of a struct, which a reference names.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final

from xero_core.codegen.ir import Metadata, encoded, quoted
from xero_core.codegen.types.numbers import is_unsigned
from xero_core.mir.census import EMPTY
from xero_core.mir.type_facts import TypeTable
from xero_core.sema import layout
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    STRING,
    EnumType,
    FixedArrayType,
    IntegerType,
    TraitType,
    Type,
    has_keys,
    is_pointer,
    owning_type,
)
from xero_core.sema.resolve import members

_MOST_SHOWN: Final = 201
"""One more element than gdb prints, so that it ends a longer run with `...`."""
_MOST_BYTES: Final = 1 << 14
"""A limit on shown elements. gdb reads that much from the header on, so `runtime/linux.ll` leaves room for it."""
_MOST_LISTED: Final = 32
_ASCII: Final = '!DIBasicType(name: "ascii", size: 8, encoding: DW_ATE_unsigned_char)'
_CODE_POINT: Final = '!DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)'
# gdb knows a wide character by this name alone.
_WIDE: Final = f'!DIDerivedType(tag: DW_TAG_typedef, name: "char32_t", baseType: {_CODE_POINT})'
_HERE: Final = "DW_OP_push_object_address"


class DebugTypes:
    def __init__(self, metadata: Metadata, types: TypeTable, is_optimised: bool) -> None:
        self.names: dict[Type, str] = {}
        """What the debugger calls each type. No two have one name."""
        self._taken: set[str] = set()
        self._is_optimised = is_optimised
        self._metadata = metadata
        self._types = types
        self._layout = types.layout
        self._nodes: dict[tuple[Type, bool], str] = {}
        self._waiting: list[tuple[str, Callable[[Type], str], Type]] = []

    def of(self, type: Type) -> str:
        # An optimised variable may have no address, and gdb can work nothing out without one.
        node = self._stored(type) if self._is_optimised else self._shown(type)
        # A list and not recursion, since a chain of types may be longer than Python's stack.
        while self._waiting:
            reserved, describe, inner = self._waiting.pop()
            self._metadata.fill(reserved, describe(inner))
        return node

    def _shown(self, type: Type) -> str:
        return self._node(type, self._varies(type))

    def _stored(self, type: Type) -> str:
        return self._node(type, False)

    def _node(self, type: Type, is_shown: bool) -> str:
        if (type, is_shown) not in self._nodes:
            node = self._nodes[type, is_shown] = self._metadata.reserve()
            self._waiting.append((node, self._describe_shown if is_shown else self._describe_stored, type))
        return self._nodes[type, is_shown]

    def _varies(self, type: Type) -> bool:
        """Whether its two descriptions differ."""
        if isinstance(type, FixedArrayType):
            return type.length <= _MOST_SHOWN and self._varies(type.element)
        if layout.holds_on_heap(type) or members.has_payloads(type) or type.is_view:
            return True
        return any(self._varies(part.type) for part in self._layout(type).parts)

    def _name(self, type: Type) -> str:
        if type not in self.names:
            name = str(type)
            self.names[type] = f"{name} #{len(self.names)}" if name in self._taken else name
            self._taken.add(name)
        return text(self.names[type])

    def _record(self, type: Type, elements: Iterable[str]) -> str:
        name = "" if isinstance(type, layout.RecordType) else f"name: {self._name(type)}, "
        return f"distinct {_struct(self._layout(type).size, elements, name)}"

    def _describe_stored(self, type: Type) -> str:
        size, _, parts = self._layout(type)
        if isinstance(type, EnumType) and layout.is_scalar(type):
            return _enumeration(type, self._name(type))
        if type is layout.POINTER or is_pointer(type):
            return _pointer_to(self._stored(type.parts[0]) if type.parts else "null")
        if isinstance(type, FixedArrayType):
            extent = f"name: {self._name(type)}, size: {size * 8}, elements: !{{!DISubrange(count: {type.length})}}"
            return f"!DICompositeType(tag: DW_TAG_array_type, baseType: {self._stored(type.element)}, {extent})"
        if type is CHAR:
            return f"!DIDerivedType(tag: DW_TAG_typedef, name: {self._name(type)}, baseType: {_WIDE})"
        if layout.is_scalar(type):
            return f"!DIBasicType(name: {self._name(type)}, size: {size * 8}, encoding: DW_ATE_{_encoding(type)})"
        if isinstance(type, layout.EntryType):
            return self._record(type, [self._removed(type), *self._members(parts[layout.KEY :], self._stored)])
        return self._record(
            type,
            [
                _member(part.name, self._stored_part(type, index), part.offset)
                for index, part in enumerate(parts)
                if part.type.parts or not isinstance(part.type, layout.PayloadsType)
            ],
        )

    def _stored_part(self, record: Type, index: int) -> str:
        if index == layout.VARIANT and isinstance(record, EnumType):
            return self._metadata.node(_enumeration(record, text(f"variant of {record}")))
        if isinstance(record, layout.BoxType):
            return _pointer_to(self._stored(record.parts[0]))
        if index == layout.DATA and record is STRING:
            widths = [_member("narrow", _pointer_to(_ASCII), 0), _member("wide", _pointer_to(_WIDE), 0)]
            return f"!DICompositeType(tag: DW_TAG_union_type, size: 64, elements: {listed(widths)})"
        if index == layout.DATA and layout.has_length(record):
            return _pointer_to(self._stored(self._element_of(record)))
        return self._stored(self._layout(record).parts[index].type)

    def _describe_shown(self, type: Type) -> str:
        parts = self._layout(type).parts
        if isinstance(type, FixedArrayType):
            return self._listing(type.element, type.length, f"name: {self._name(type)}, ")
        if isinstance(type, layout.EntryType):
            present = self._members(parts[layout.KEY :], self._shown)
            return self._record(type, [self._variants(self._removed(type), [(0, present)])])
        if isinstance(type, EnumType):
            return self._record(type, [self._payloads(type)])
        if isinstance(type, TraitType):
            return self._record(type, [self._content(type)])
        if type is STRING:
            return self._record(type, self._characters())
        if layout.has_length(type):
            return self._record(type, self._elements(type))
        if type.is_view:
            return self._record(type, self._window(type, owning_type(type)))
        return self._record(type, self._members(parts, self._shown))

    def _payloads(self, enum: EnumType) -> str:
        parts = self._layout(enum).parts[layout.FIRST_PAYLOADS :][: len(members.variants_of(enum))]
        cases = []
        for number, (name, record, offset) in enumerate(parts):
            if record.parts:
                is_boxed = isinstance(record, layout.BoxType)
                shown = reference_to(self._shown(record.parts[0])) if is_boxed else self._shown(record)
                cases.append((number, [_member(name, shown, offset)]))
        return self._variants(_member("variant", self._stored_part(enum, layout.VARIANT), 0), cases)

    def _content(self, trait: TraitType) -> str:
        contents = {self._types.census.number_of(one): one for one in self._types.census.contents_of(trait)}
        names = {EMPTY: "none"} | {number: str(one) for number, one in contents.items()}
        which = self._metadata.node(_enumerated(text(f"content of {trait}"), 64, names))
        chooser = _member("type", which, self._offset(trait, layout.CONTENT_NUMBER))
        cases = [(n, [_member("content", reference_to(self._shown(one)), 0)]) for n, one in contents.items()]
        return self._variants(chooser, cases)

    def _characters(self) -> list[str]:
        data, length = self._load(_HERE, STRING, layout.DATA), self._load(_HERE, STRING, layout.LENGTH)
        is_wide = self._flag("wide", self._offset(STRING, layout.SHIFT) * 8 + 1)
        cases = [(n, [_member("text", _run(char, 4, data, length), 0)]) for n, char in enumerate((_ASCII, _WIDE))]
        return [self._part(STRING, layout.LENGTH), self._variants(is_wide, cases)]

    def _elements(self, holder: Type) -> list[str]:
        name, count = ("entries", layout.USED) if has_keys(holder) else ("items", layout.LENGTH)
        element = self._element_of(holder)
        if not self._varies(element):
            data, length = self._load(_HERE, holder, layout.DATA), self._load(_HERE, holder, count)
            run = _run(self._stored(element), self._layout(element).size, data, length)
            return [self._part(holder, layout.LENGTH), _member(name, run, 0)]
        most = min(_MOST_LISTED, _most_shown(self._layout(element).size))
        listings = [reference_to(self._metadata.node(self._listing(element, n + 1))) for n in range(most)]
        cases: list[tuple[int | None, list[str]]] = [(0, [])]
        cases += [(n, [_member(name, listing, 0)]) for n, listing in enumerate(listings, 1)]
        cases.append((None, [_member(f"first_{name}", listings[-1], 0)]))
        present = [self._part(holder, layout.LENGTH)] if has_keys(holder) else []
        data = _member("data", self._stored_part(holder, layout.DATA), 0)
        return [data, *present, self._variants(self._part(holder, count), cases)]

    def _window(self, view: Type, owner: Type) -> list[str]:
        header, length = self._load(_HERE, view, layout.OWNER), self._load(_HERE, view, layout.LENGTH)
        data, offset = self._load(header, owner, layout.DATA), self._load(_HERE, view, layout.OFFSET)

        def run(name: str, element: str, size: int, count: str) -> str:
            start = f"{data}, {offset}, DW_OP_constu, {size}, DW_OP_mul, DW_OP_plus"
            return _member(name, _run(element, size, start, count), 0)

        shown = [_member("owner", reference_to(self._shown(owner)), 0)]
        shown += [self._part(view, layout.OFFSET), self._part(view, layout.LENGTH)]
        if owner is STRING:
            # A variant cannot depend on the owner's width. So both widths are there, and one is empty.
            test = f"{length}, {self._load(header, owner, layout.SHIFT)}, DW_OP_lit0"
            shown.append(run("narrow", _ASCII, 1, f"{test}, DW_OP_eq, DW_OP_mul"))
            shown.append(run("wide", _WIDE, 4, f"{test}, DW_OP_ne, DW_OP_mul"))
        elif not self._varies(element := layout.element_of(owner)):
            shown.append(run("items", self._stored(element), self._layout(element).size, length))
        return shown

    def _variants(self, chooser: str, cases: Iterable[tuple[int | None, list[str]]]) -> str:
        """Members that exist only while the member `chooser` has some value. None stands for all other values."""
        variants = []
        for value, present in cases:
            group = f"!DICompositeType(tag: DW_TAG_variant, elements: {listed(present)})"
            variants.append(_member("", group, 0, "" if value is None else f", extraData: i64 {value}"))
        # Distinct, or LLVM would point to an equal member of another type.
        described = f"discriminator: {self._metadata.distinct(chooser)}, elements: {listed(variants)}"
        return f"!DICompositeType(tag: DW_TAG_variant_part, {described})"

    def _listing(self, element: Type, count: int, name: str = "") -> str:
        size, shown = self._layout(element).size, self._shown(element)
        each = [self._metadata.node(_member(layout.name_of_part(n), shown, n * size)) for n in range(count)]
        return _struct(count * size, each, name)

    def _element_of(self, holder: Type) -> Type:
        return self._types.entry_of(holder) if has_keys(holder) else layout.element_of(holder)

    def _removed(self, entry: Type) -> str:
        """The sign of an entry's link."""
        return self._flag("removed", self._offset(entry, layout.NEXT) * 8 + 31)

    def _flag(self, name: str, bit: int) -> str:
        place = f"size: 1, offset: {bit}, flags: DIFlagBitField, extraData: i64 {bit // 8 * 8}"
        return f'!DIDerivedType(tag: DW_TAG_member, name: "{name}", baseType: {self._stored(BOOL)}, {place})'

    def _members(self, parts: Iterable[layout.Part], describe: Callable[[Type], str]) -> list[str]:
        return [_member(part.name, describe(part.type), part.offset) for part in parts]

    def _part(self, record: Type, index: int) -> str:
        return self._members([self._layout(record).parts[index]], self._stored)[0]

    def _offset(self, record: Type, index: int) -> int:
        return self._layout(record).parts[index].offset

    def _load(self, address: str, record: Type, index: int) -> str:
        return f"{address}, DW_OP_plus_uconst, {self._offset(record, index)}, DW_OP_deref"


def text(text: str) -> str:
    return quoted(encoded(text))


def listed(nodes: Iterable[str]) -> str:
    return f"!{{{', '.join(nodes)}}}"


def reference_to(base: str) -> str:
    return f"!DIDerivedType(tag: DW_TAG_reference_type, baseType: {base}, size: 64)"


def _pointer_to(base: str) -> str:
    return f"!DIDerivedType(tag: DW_TAG_pointer_type, baseType: {base}, size: 64)"


def _member(name: str, type: str, offset: int, more: str = "") -> str:
    return f"!DIDerivedType(tag: DW_TAG_member, name: {text(name)}, baseType: {type}, offset: {offset * 8}{more})"


def _struct(size: int, elements: Iterable[str], name: str = "") -> str:
    return f"!DICompositeType(tag: DW_TAG_structure_type, {name}size: {size * 8}, elements: {listed(elements)})"


def _most_shown(size: int) -> int:
    return max(1, min(_MOST_SHOWN, _MOST_BYTES // size))


def _run(element: str, size: int, start: str, count: str) -> str:
    """An array that two expressions find. Its length is limited, since a variable with no value yet may claim any."""
    most = _most_shown(size)
    excess = f"{count}, DW_OP_constu, {(1 << 62) - 1}, DW_OP_and, DW_OP_constu, {most}, DW_OP_minus"
    limited = f"{excess}, DW_OP_dup, DW_OP_lit0, DW_OP_lt, DW_OP_mul, DW_OP_plus_uconst, {most}"
    extent = f"dataLocation: !DIExpression({start}), elements: !{{!DISubrange(count: !DIExpression({limited}))}}"
    # gdb would print an empty array of characters as a C string.
    has_any = f"allocated: !DIExpression({count}, DW_OP_lit0, DW_OP_ne)"
    return f"!DICompositeType(tag: DW_TAG_array_type, baseType: {element}, {extent}, {has_any})"


def _encoding(scalar: Type) -> str:
    if isinstance(scalar, IntegerType):
        return "unsigned" if is_unsigned(scalar) else "signed"
    return "boolean" if scalar is BOOL else "float"


def _enumeration(type: EnumType, name: str) -> str:
    return _enumerated(name, 32, dict(enumerate([variant.name for variant in members.variants_of(type)])))


def _enumerated(name: str, bits: int, names: dict[int, str]) -> str:
    elements = [f"!DIEnumerator(name: {text(one)}, value: {number})" for number, one in names.items()]
    described = f"name: {name}, size: {bits}, elements: {listed(elements)}"
    return f"distinct !DICompositeType(tag: DW_TAG_enumeration_type, {described})"
