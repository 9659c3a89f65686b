"""Xero's values, read from the program's memory. Nothing here runs the program's code, or trusts what it reads."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from xero_core.debugger.machine import Machine
from xero_core.debugger.memory import WORD, Unreadable
from xero_core.mir.census import EMPTY
from xero_core.mir.instructions import Function
from xero_core.mir.type_facts import TypeTable
from xero_core.sema import layout
from xero_core.sema.model import types
from xero_core.sema.model.symbols import Variant
from xero_core.sema.model.types import CHAR, STRING, Type
from xero_core.sema.semantics import variants_of

_LONGEST_SEQUENCE = 1 << 48
_ENTRIES_READ_AT_ONCE = 1024
_FLOAT_FORMATS = {types.F32: "=f", types.F64: "=d"}
_REMOVED = struct.pack("=i", layout.REMOVED)


class Stale(Unreadable):
    """A view looks past the end of its owner."""


class Value(NamedTuple):
    type: Type
    address: int
    table: TypeTable
    """That of the program, or of the expression that made the value."""

    def part(self, index: int) -> Value:
        part = self.table.layout(self.type).parts[index]
        return Value(part.type, self.address + part.offset, self.table)

    def parts(self) -> list[tuple[str, Value]]:
        return [(part.name, self.part(index)) for index, part in enumerate(self.table.layout(self.type).parts)]

    @property
    def size(self) -> int:
        return self.table.layout(self.type).size


class Shape(Enum):
    """How a value is taken apart."""

    SCALAR = auto()
    TEXT = auto()
    ELEMENTS = auto()
    ENTRIES = auto()
    STRUCT = auto()
    TUPLE = auto()
    RANGE = auto()
    VARIANT = auto()
    TRAIT = auto()
    FUNCTION = auto()


def shape_of(type: Type) -> Shape:
    match types.owning_type(type):
        case types.EnumType():
            return Shape.VARIANT
        case types.StructType():
            return Shape.STRUCT
        case types.TupleType():
            return Shape.TUPLE
        case types.TraitType():
            return Shape.TRAIT
        case types.FunctionType():
            return Shape.FUNCTION
        case owning if owning is STRING:
            return Shape.TEXT
        case owning if types.is_array(owning) or isinstance(owning, types.FixedArrayType):
            return Shape.ELEMENTS
    if types.has_keys(type):
        return Shape.ENTRIES
    if types.is_range(type):
        return Shape.RANGE
    assert layout.is_scalar(type), type
    return Shape.SCALAR


class Reader:
    """Each method raises `Unreadable` if the memory is not that of a value."""

    def __init__(self, machine: Machine) -> None:
        self.memory = machine.memory
        self._machine = machine

    def number(self, value: Value) -> int | float:
        """Any scalar. A `bool`, a `char`, a pointer or an enum is an unsigned integer."""
        content = self.memory.read(value.address, value.size)
        if isinstance(value.type, types.FloatType):
            number: float = struct.unpack(_FLOAT_FORMATS[value.type], content)[0]
            return number
        is_signed = isinstance(value.type, types.IntegerType) and value.type.wrap(-1) < 0
        return int.from_bytes(content, "little", signed=is_signed)

    def length(self, value: Value) -> int:
        if isinstance(value.type, types.FixedArrayType):
            return value.type.length
        length = self._word(value, layout.LENGTH)
        if not 0 <= length < _LONGEST_SEQUENCE:
            raise Unreadable
        return length

    def has_index(self, value: Value, index: int) -> bool:
        """Unlike `length`, this notes no more than it needs, so growth alone does not wake a data breakpoint."""
        if isinstance(value.type, types.FixedArrayType):
            return index < value.type.length
        return self.memory.is_above(value.part(layout.LENGTH).address, index)

    def element(self, value: Value, index: int) -> Value:
        """Of an array, a fixed array or a view. The index must be in range."""
        owner, index = self._owner(value, index, 1)
        type = layout.element_of(owner.type)
        data = owner.address if isinstance(owner.type, types.FixedArrayType) else self._word(owner, layout.DATA)
        return Value(type, data + index * value.table.layout(type).size, value.table)

    def text(self, value: Value, most: int) -> str:
        """The first characters of a string or its view."""
        count = min(self.length(value), most)
        owner, start = self._owner(value, 0, count)
        width = value.table.layout(CHAR).size if self._word(owner, layout.SHIFT) else 1
        content = self.memory.read(self._word(owner, layout.DATA) + start * width, count * width)
        return content.decode("latin-1" if width == 1 else "utf-32-le", "replace")

    def entries(self, map: Value, first: int = 0) -> Iterator[tuple[int, Value]]:
        """The entries in order, from the `first` that is still there on, each with its position in the block."""
        used = self._used(map)
        positions: Iterable[int] = range(first, used)
        if used != self.length(map):
            positions = islice((position for position, _ in self._stored_entries(map)), first, None)
        return ((position, self.entry_at(map, position)) for position in positions)

    def position_of(self, map: Value, key: int | str) -> int | None:
        """Where the entry with that integer or string is. It compares bytes, since a map may have millions of keys."""
        stored = self.entry_at(map, 0)._replace(address=0).part(layout.KEY)
        if isinstance(key, int):
            wanted = (key % (1 << 8 * stored.size)).to_bytes(stored.size, "little")
            return next(
                (at for at, entry in self._stored_entries(map) if entry.startswith(wanted, stored.address)), None
            )
        data, length, shift = (stored.part(index).address for index in (layout.DATA, layout.LENGTH, layout.SHIFT))
        narrow, wide = key.encode(errors="surrogatepass"), key.encode("utf-32-le", "surrogatepass")
        for position, entry in self._stored_entries(map):
            if WORD.unpack_from(entry, length)[0] == len(key):
                wanted, size = (wide, len(wide)) if WORD.unpack_from(entry, shift)[0] else (narrow, len(key))
                if self.memory.read(WORD.unpack_from(entry, data)[0], size) == wanted:
                    return position
        return None

    def entry_at(self, map: Value, position: int) -> Value:
        type = map.table.entry_of(map.type)
        return Value(type, self._word(map, layout.DATA) + position * map.table.layout(type).size, map.table)

    def has_entry_at(self, map: Value, position: int) -> bool:
        is_used = self.memory.is_above(map.part(layout.USED).address, position)
        return is_used and self.number(self.entry_at(map, position).part(layout.NEXT)) != layout.REMOVED

    def variant(self, value: Value) -> tuple[Variant, list[Value]]:
        assert isinstance(value.type, types.EnumType)
        variants, is_bare = variants_of(value.type), layout.is_scalar(value.type)
        number = int(self.number(value if is_bare else value.part(layout.VARIANT)))
        if not 0 <= number < len(variants):
            raise Unreadable
        if is_bare:
            return variants[number], []
        payloads = value.part(layout.FIRST_PAYLOADS + number)
        if isinstance(payloads.type, layout.BoxType):
            payloads = Value(payloads.type.parts[0], self._word(payloads, layout.BLOCK), value.table)
        return variants[number], [payload for _, payload in payloads.parts()]

    def content(self, value: Value) -> Value | None:
        """What a trait value holds."""
        number, census = self._word(value, layout.CONTENT_NUMBER), value.table.census
        if number == EMPTY:
            return None
        type = next((one for one in census.contents_of(value.type) if census.number_of(one) == number), None)
        if type is None:
            raise Unreadable
        return Value(type, self._word(value, layout.CONTENT), value.table)

    def captures(self, value: Value) -> list[tuple[str, Value]]:
        code = self._closures.get(self._word(value, layout.CODE))
        if code is None or code.signature is None or code.signature.function.closure is None:
            return []
        environment = Value(
            code.parameters[0].type, self._word(value, layout.ENVIRONMENT), self._machine.program.mir.types
        )
        captures = enumerate(code.signature.function.closure.captures, layout.FIRST_CAPTURE)
        return [(capture.name, environment.part(index)) for index, capture in captures]

    @cached_property
    def _closures(self) -> dict[int, Function]:
        return {address: code for code, address in self._machine.root_addresses().items()}

    def _owner(self, value: Value, start: int, count: int) -> tuple[Value, int]:
        """The sequence that holds these elements, and where they start in it."""
        if not types.is_view(value.type):
            return value, start
        owner = Value(types.owning_type(value.type), self._word(value, layout.OWNER), value.table)
        start += self._word(value, layout.OFFSET)
        if count and not self.has_index(owner, start + count - 1):
            raise Stale
        return owner, start

    def _used(self, map: Value) -> int:
        used = self._word(map, layout.USED)
        if not 0 <= used < _LONGEST_SEQUENCE:
            raise Unreadable
        return used

    def _stored_entries(self, map: Value) -> Iterator[tuple[int, bytes]]:
        """The position and the bytes of each entry that has not been removed."""
        used, first = self._used(map), self.entry_at(map, 0)
        size, link = first.size, first.part(layout.NEXT).address - first.address
        for start in range(0, used, _ENTRIES_READ_AT_ONCE):
            block = self.memory.read(first.address + start * size, min(used - start, _ENTRIES_READ_AT_ONCE) * size)
            for position, offset in enumerate(range(0, len(block), size), start):
                if not block.startswith(_REMOVED, offset + link):
                    yield position, block[offset : offset + size]

    def _word(self, value: Value, index: int) -> int:
        return self.memory.word(value.part(index).address)
