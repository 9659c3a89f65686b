"""How values lie in memory, on a 64-bit target. Whatever is not a scalar is a record of parts, laid out as in C.

Only the variants of an enum overlap. A record that can be borrowed has the count of its borrows as its last part.
"""

from __future__ import annotations

from typing import NamedTuple

from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    STRING,
    EnumType,
    FunctionType,
    InternalType,
    StructType,
    TraitType,
    Type,
    is_array,
    is_map,
    is_pointer,
    is_range,
    is_view,
)
from xero_core.sema.resolve import members

# The index of each part in the built-in records.
DATA, LENGTH, CAPACITY, FRONT, BORROWS = range(5)
OWNER, OFFSET = 0, 2
LEFT, STEP, RIGHT, IS_CLOSED = range(4)
CODE, ENVIRONMENT = range(2)
SHARERS, DESTRUCTOR, FIRST_CAPTURE = range(3)
USED = 3
HASH, NEXT, KEY, VALUE = range(4)
CONTENT, CONTENT_NUMBER = range(2)
VARIANT, FIRST_PAYLOADS = range(2)

REMOVED = -1
"""The `NEXT` of an entry that is no longer in its map."""


class PointerType(InternalType):
    """A machine address, to whatever kind of thing."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "pointer"


POINTER = PointerType()


class FieldsType(InternalType):
    """A record of the back end's whose parts a reference may name, as it may a struct's fields."""

    __slots__ = ()


class PayloadsType(FieldsType):
    """The payloads of one variant."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "payloads"


class EntryType(FieldsType):
    """One entry of a map. Its `parts` are the types of the key and the value."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "entry"


class AddressType(InternalType):
    """Where a place is whose type is the one part. Only `Point` makes one."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "address"


class EnvironmentType(FieldsType):
    """The heap block that the copies of a function value share. Its `parts` are the types of the captures."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "captures"


class Part(NamedTuple):
    name: str
    type: Type
    offset: int


class Layout(NamedTuple):
    size: int
    alignment: int
    parts: tuple[Part, ...] = ()


class Layouts:
    """Remembers its answers, so it must not outlive an edit."""

    def __init__(self) -> None:
        self._known: dict[Type, Layout] = {}

    def of(self, type: Type) -> Layout:
        layout = self._known.get(type)
        if layout is None:
            layout = self._known[type] = self._lay_out(type)
        return layout

    def _lay_out(self, type: Type) -> Layout:
        if is_scalar(type):
            size = _SCALAR_SIZES[I32 if isinstance(type, EnumType) else POINTER if is_pointer(type) else type]
            return Layout(size, size)
        if isinstance(type, EnumType):
            return self._lay_out_variants(type)
        parts = []
        end, alignment = 0, 1
        for name, part_type in named_parts(type):
            inner = self.of(part_type)
            offset = _round_up(end, inner.alignment)
            parts.append(Part(name, part_type, offset))
            end, alignment = offset + inner.size, max(alignment, inner.alignment)
        # A struct without fields takes a byte, so that an array of them needs no special case.
        return Layout(max(_round_up(end, alignment), 1), alignment, tuple(parts))

    def _lay_out_variants(self, type: EnumType) -> Layout:
        variants = {one.name: PayloadsType(members.payload_types(one, type)) for one in members.variants_of(type)}
        # Only a type of the user's can have a special method, whose `self` would borrow the payload.
        is_countless = all(payload in _SCALAR_SIZES for record in variants.values() for payload in record.parts)
        borrows = [] if is_countless else [Part("borrows", I32, 4)]
        alignment = max(4, *[self.of(record).alignment for record in variants.values()])
        offset = _round_up(4 + 4 * len(borrows), alignment)
        size = _round_up(offset + max([self.of(record).size for record in variants.values()]), alignment)
        parts = [Part(name, record, offset) for name, record in variants.items()]
        return Layout(size, alignment, (Part("variant", I32, 0), *parts, *borrows))


def is_scalar(type: Type) -> bool:
    if isinstance(type, EnumType):
        return not members.has_payloads(type)
    return type in _SCALAR_SIZES or is_pointer(type)


def has_length(type: Type) -> bool:
    return is_sequence(type) or is_map(type)


def holds_on_heap(type: Type) -> bool:
    return has_length(type) or isinstance(type, TraitType)


def is_sequence(type: Type) -> bool:
    return type is STRING or is_array(type)


def element_of(sequence: Type) -> Type:
    return sequence.parts[0] if sequence.parts else CHAR


def named_parts(type: Type) -> list[tuple[str, Type]]:
    if is_sequence(type):
        return [("data", POINTER), ("length", I64), ("capacity", I64), ("front", I64), ("borrows", I64)]
    if is_map(type):
        return [("entries", POINTER), ("length", I64), ("capacity", I64), ("used", I64), ("borrows", I64)]
    if isinstance(type, EntryType):
        return [("hash", I32), ("next", I32), ("key", type.parts[0]), ("value", type.parts[1])]
    if isinstance(type, TraitType):
        return [("content", POINTER), ("type", I64), ("borrows", I64)]
    if isinstance(type, PayloadsType):
        return [(f"_{number}", part) for number, part in enumerate(type.parts)]
    if isinstance(type, AddressType):
        return [("address", POINTER)]
    if is_view(type):
        return [("owner", POINTER), ("length", I64), ("offset", I64)]
    if is_range(type):
        bound = type.parts[0]
        return [("left", bound), ("step", bound), ("right", bound), ("closed", BOOL)]
    if isinstance(type, FunctionType):
        return [("code", POINTER), ("environment", POINTER)]
    if isinstance(type, EnvironmentType):
        return [("sharers", I64), ("destructor", POINTER), *[(str(n), part) for n, part in enumerate(type.parts)]]
    if isinstance(type, StructType):
        return [(field.name, members.field_type(field, type)) for field in members.fields_of(type)]
    return []


_SCALAR_SIZES: dict[Type, int] = {BOOL: 1, CHAR: 4, I8: 1, I16: 2, I32: 4, I64: 8, F32: 4, F64: 8, POINTER: 8}


def _round_up(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment
