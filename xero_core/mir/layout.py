"""How values lie in memory, on a 64-bit target. Whatever is not a scalar is a record of parts, laid out as in C."""

from __future__ import annotations

from typing import NamedTuple

from xero_core.sema import members
from xero_core.sema.types import (
    BOOL,
    CHAR,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    STRING,
    BasicType,
    EnumType,
    FunctionType,
    StructType,
    Type,
    is_array,
    is_pointer,
    is_range,
    is_view,
)

POINTER = BasicType("pointer")

# The index of each part in the built-in records.
DATA, LENGTH, CAPACITY, FRONT, BORROWS = range(5)
OWNER, OFFSET = 0, 2
LEFT, STEP, RIGHT, IS_CLOSED = range(4)
CODE, ENVIRONMENT = range(2)
SHARERS, DESTRUCTOR, FIRST_CAPTURE = range(3)


class EnvironmentType(Type):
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
        parts = []
        end, alignment = 0, 1
        for name, part_type in named_parts(type):
            inner = self.of(part_type)
            offset = _round_up(end, inner.alignment)
            parts.append(Part(name, part_type, offset))
            end, alignment = offset + inner.size, max(alignment, inner.alignment)
        # A struct without fields takes a byte, so that an array of them needs no special case.
        return Layout(max(_round_up(end, alignment), 1), alignment, tuple(parts))


def is_scalar(type: Type) -> bool:
    return type in _SCALAR_SIZES or isinstance(type, EnumType) or is_pointer(type)


def is_sequence(type: Type) -> bool:
    return type is STRING or is_array(type)


def element_of(sequence: Type) -> Type:
    return sequence.parts[0] if sequence.parts else CHAR


def named_parts(type: Type) -> list[tuple[str, Type]]:
    if is_sequence(type):
        return [("data", POINTER), ("length", I64), ("capacity", I64), ("front", I64), ("borrows", I64)]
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
        return [(field.name, members.field_type(field)) for field in members.fields_of(type)]
    return []


_SCALAR_SIZES: dict[Type, int] = {BOOL: 1, CHAR: 4, I8: 1, I16: 2, I32: 4, I64: 8, F32: 4, F64: 8, POINTER: 8}


def _round_up(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment
