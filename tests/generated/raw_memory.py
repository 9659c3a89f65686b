"""The reference interpreter's model of what lies behind a `ptr`: bytes, laid out as C does."""

import math
import struct
from dataclasses import dataclass
from typing import NamedTuple

from tests.generated.memory import Struct, UnjudgedError
from xero_core.sema.model import types
from xero_core.sema.resolve.members import field_type, fields_of

_FORMATS = {types.BOOL: "?", types.I8: "b", types.I16: "h", types.I32: "i", types.I64: "q"}
_FORMATS |= {types.F32: "f", types.F64: "d"}
NULL = 0


@dataclass(eq=False)
class Block:
    """One allocation, which is empty once it is freed."""

    content: list
    """Each byte is a number, None if nobody knows it, or an `AddressByte`."""


class Address(NamedTuple):
    block: Block
    offset: int

    def read(self, size):
        if not 0 <= self.offset <= self.offset + size <= len(self.block.content):
            raise UnjudgedError
        return self.block.content[self.offset : self.offset + size]

    def write(self, content):
        self.read(len(content))
        self.block.content[self.offset : self.offset + len(content)] = content

    def moved(self, distance):
        return Address(self.block, self.offset + distance)


class AddressByte(NamedTuple):
    address: Address
    position: int


class Layout(NamedTuple):
    size: int
    alignment: int
    fields: tuple = ()
    """The offset and the type of each."""


def layout_of(type):
    if not isinstance(type, types.StructType):
        size = struct.calcsize(_FORMATS.get(type, "P"))
        return Layout(size, size)
    end, alignment, fields = 0, 1, []
    for part in [field_type(field, type) for field in fields_of(type)]:
        inner = layout_of(part)
        end += -end % inner.alignment
        fields.append((end, part))
        end, alignment = end + inner.size, max(alignment, inner.alignment)
    return Layout(max(1, end + -end % alignment), alignment, tuple(fields))


@dataclass(eq=False)
class RawCell:
    """Serves as a `Cell`. The fields of a struct that it gives are raw cells too, so they follow later writes."""

    address: Address
    type: object

    @property
    def value(self):
        layout = self._aligned_layout()
        if isinstance(self.type, types.StructType):
            return Struct(self.type, [RawCell(self.address.moved(offset), part) for offset, part in layout.fields])
        return _decoded(self.address.read(layout.size), self.type)

    @value.setter
    def value(self, value):
        # What a store leaves in a struct's padding is unknown.
        self.address.write([None] * self._aligned_layout().size)
        if isinstance(value, Struct):
            for field, given in zip(self.value.cells, value.cells, strict=True):
                field.value = given.value
        else:
            self.address.write(_encoded(value, self.type))

    def _aligned_layout(self):
        layout = layout_of(self.type)
        if self.address.offset % layout.alignment:
            raise UnjudgedError
        return layout


def pointee(address, index, type):
    if address == NULL:
        raise UnjudgedError
    return RawCell(address.moved(index * layout_of(type).size), type)


def _encoded(value, type):
    if isinstance(value, Address):
        return [AddressByte(value, position) for position in range(layout_of(type).size)]
    if isinstance(value, float) and math.isnan(value):
        return [None] * layout_of(type).size  # A NaN has many spellings.
    return list(struct.pack(_FORMATS.get(type, "P"), value))


def _decoded(content, type):
    if types.is_pointer(type):
        value = content[0].address if isinstance(content[0], AddressByte) else NULL
        if content != _encoded(value, type):
            raise UnjudgedError
        return value
    if not all(isinstance(byte, int) for byte in content) or (type is types.BOOL and content[0] > 1):
        raise UnjudgedError
    return struct.unpack(_FORMATS[type], bytes(content))[0]
