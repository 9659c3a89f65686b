"""How values lie in memory, on a 64-bit target. Whatever is not a scalar is a record of parts, laid out as in C.

A fixed array alone has no parts: its elements are reached by an index, as a sequence's are.

Only the variants of an enum overlap. A record that can be borrowed has the count of its borrows as its last part.
"""

from __future__ import annotations

from collections.abc import Container
from typing import Final, NamedTuple, assert_never

from xero_core.sema.model import types
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    I32,
    I64,
    NUMERIC_TYPES,
    STRING,
    Basic,
    Constructor,
    EnumType,
    FunctionType,
    InternalType,
    StructType,
    TraitType,
    Type,
    has_keys,
    is_array,
    is_pointer,
)
from xero_core.sema.resolve import members
from xero_core.sema.resolve.self_holding import Boxing

# The index of each part in the built-in records.
DATA, LENGTH, CAPACITY, FRONT, BORROWS = range(5)
SHIFT: Final = FRONT
OWNER, OFFSET = 0, 2
LEFT, STEP, RIGHT, IS_CLOSED = range(4)
CODE, ENVIRONMENT = range(2)
SHARERS, DESTRUCTOR, FIRST_CAPTURE = range(3)
USED: Final = 3
HASH, NEXT, KEY, VALUE = range(4)
CONTENT, CONTENT_NUMBER = range(2)
VARIANT, FIRST_PAYLOADS = range(2)
BLOCK: Final = 0

REMOVED: Final = -1
"""The `NEXT` of an entry that is no longer in its map."""
BUCKETS_PER_ENTRY: Final = 2

NamedParts = list[tuple[str, Type]]


class PointerType(InternalType):
    """A machine address, to whatever kind of thing."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "pointer"


POINTER: Final[PointerType] = PointerType()


class RecordType(InternalType):
    """A record that the back end makes for itself."""

    __slots__ = ()

    def named_parts(self) -> NamedParts:
        raise NotImplementedError


class FieldsType(RecordType):
    """A record of the back end's whose parts a reference may name, as it may a struct's fields."""

    __slots__ = ()


class PayloadsType(FieldsType):
    """The payloads of one variant."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "payloads"

    def named_parts(self) -> NamedParts:
        return _numbered(self.parts)


class BoxType(RecordType):
    """Stands in an enum for the payloads of a boxed variant. Its one part is their type, and it owns their block."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "box"

    def named_parts(self) -> NamedParts:
        return [("block", POINTER)]


class EntryType(FieldsType):
    """One entry of a map or a set. Its `parts` are the types of the key and, in a map, the value."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "entry"

    def named_parts(self) -> NamedParts:
        return [("hash", I32), ("next", I32), *zip(("key", "value"), self.parts, strict=False)]


class AddressType(RecordType):
    """The address of a place, whose type is this type's one part. Only `Point` makes one."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "address"

    def named_parts(self) -> NamedParts:
        return [("address", POINTER)]


class EnvironmentType(FieldsType):
    """The heap block that the copies of a function value share. Its `parts` are the types of the captures."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return "captures"

    def named_parts(self) -> NamedParts:
        return [("sharers", I64), ("destructor", POINTER), *[(str(n), part) for n, part in enumerate(self.parts)]]


class Part(NamedTuple):
    name: str
    type: Type
    offset: int


class Layout(NamedTuple):
    size: int
    alignment: int
    parts: tuple[Part, ...] = ()


class Layouts:
    """Works out the layout of each type. It caches them, so it must not be kept across an edit."""

    def __init__(self, borrowed_types: Container[Type] = ()) -> None:
        self.boxing = Boxing()
        self._borrowed_types = borrowed_types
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
        match type:
            case StructType():
                fields = members.fields_of(type)
                return self._lay_out_record([(field.name, members.field_type(field, type)) for field in fields])
            case types.TupleType():
                return self._lay_out_record(_numbered(type.parts))
            case EnumType():
                return self._lay_out_variants(type)
            case types.BasicType():
                return self._lay_out_record(_basic_parts(type.name))
            case types.ParametricType():
                return self._lay_out_record(_parametric_parts(type.constructor, type.parts[0]))
            case types.FixedArrayType():
                element = self.of(type.element)
                return Layout(element.size * type.length, element.alignment)
            case TraitType():
                return self._lay_out_record([("content", POINTER), ("type", I64), ("borrows", I64)])
            case FunctionType():
                return self._lay_out_record([("code", POINTER), ("environment", POINTER)])
            case InternalType():
                assert isinstance(type, RecordType)
                return self._lay_out_record(type.named_parts())
            case types.IntegerType() | types.FloatType():
                raise AssertionError(f"{type!r} is missing from `NUMERIC_TYPES`")
            case types.ReferenceType() | types.UnknownType() | types.BindingType() | types.BareType():
                # No compiled value has such a type, but the editor may ask about a struct that is wrong or generic.
                return self._lay_out_record([])
            case _:
                assert_never(type)

    def _lay_out_record(self, named_parts: NamedParts) -> Layout:
        parts = []
        end, alignment = 0, 1
        for name, part_type in named_parts:
            inner = self.of(part_type)
            offset = _round_up(end, inner.alignment)
            parts.append(Part(name, part_type, offset))
            end, alignment = offset + inner.size, max(alignment, inner.alignment)
        # A struct without fields takes a byte, so that an array of them needs no special case.
        return Layout(max(_round_up(end, alignment), 1), alignment, tuple(parts))

    def _lay_out_variants(self, type: EnumType) -> Layout:
        variants = {one.name: self._stored(type, members.payload_types(one, type)) for one in members.variants_of(type)}
        # A payload is borrowed by a reference binding, or by the `self` of a special method, which no scalar has.
        is_countless = all(payload in _SCALAR_SIZES for record in variants.values() for payload in record.parts)
        borrows = [] if is_countless else [Part("borrows", I32, 4)]
        if type in self._borrowed_types:
            borrows = [Part("borrows", I64, 8)]  # It has room for a site too.
        head = borrows[0].offset if borrows else 4
        alignment = max(head, *[self.of(record).alignment for record in variants.values()])
        offset = _round_up(head + head * len(borrows), alignment)
        size = _round_up(offset + max([self.of(record).size for record in variants.values()]), alignment)
        parts = [Part(name, record, offset) for name, record in variants.items()]
        return Layout(size, alignment, (Part("variant", I32, 0), *parts, *borrows))

    def _stored(self, enum: EnumType, payloads: tuple[Type, ...]) -> RecordType:
        record = PayloadsType(payloads)
        return BoxType((record,)) if self.boxing.is_boxed(enum, payloads) else record


def is_scalar(type: Type) -> bool:
    if isinstance(type, EnumType):
        return not members.has_payloads(type)
    return type in _SCALAR_SIZES or is_pointer(type)


def is_struct_or_tuple(holder: Type) -> bool:
    """Whether a holder is one of those that have no count of borrows."""
    return not (holds_on_heap(holder) or members.has_payloads(holder))


def has_length(type: Type) -> bool:
    return is_sequence(type) or has_keys(type)


def holds_on_heap(type: Type) -> bool:
    return has_length(type) or isinstance(type, TraitType)


def is_sequence(type: Type) -> bool:
    return type is STRING or is_array(type)


def element_of(sequence: Type) -> Type:
    return sequence.parts[0] if sequence.parts else CHAR


def name_of_part(index: int) -> str:
    """The name of a payload, or of a tuple's part, in a form that a debugger takes after a dot."""
    return f"_{index}"


def _numbered(parts: tuple[Type, ...]) -> NamedParts:
    return [(name_of_part(index), part) for index, part in enumerate(parts)]


def _basic_parts(name: Basic) -> NamedParts:
    match name:
        case Basic.STRING:
            return [*_SEQUENCE_PARTS[:SHIFT], ("shift", I64), *_SEQUENCE_PARTS[BORROWS:]]
        case Basic.STRINGVIEW:
            return _VIEW_PARTS
        case Basic.NONE | Basic.BOOL | Basic.CHAR:
            return []
        case _:
            assert_never(name)


def _parametric_parts(constructor: Constructor, argument: Type) -> NamedParts:
    match constructor:
        case Constructor.ARRAY:
            return _SEQUENCE_PARTS
        case Constructor.ARRAYVIEW:
            return _VIEW_PARTS
        case Constructor.MAP | Constructor.SET:
            return [("entries", POINTER), ("length", I64), ("capacity", I64), ("used", I64), ("borrows", I64)]
        case Constructor.RANGE:
            return [("left", argument), ("step", argument), ("right", argument), ("closed", BOOL)]
        case Constructor.POINTER | Constructor.FUNCTION:
            return []
        case _:
            assert_never(constructor)


_SEQUENCE_PARTS: Final[NamedParts] = [
    ("data", POINTER),
    ("length", I64),
    ("capacity", I64),
    ("front", I64),
    ("borrows", I64),
]
_VIEW_PARTS: Final[NamedParts] = [("owner", POINTER), ("length", I64), ("offset", I64)]
_SCALAR_SIZES: Final[dict[Type, int]] = {
    BOOL: 1,
    CHAR: 4,
    POINTER: 8,
    **{type: type.bits // 8 for type in NUMERIC_TYPES},
}


def _round_up(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment
