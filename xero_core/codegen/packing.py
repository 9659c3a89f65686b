"""The bytes of many constant values that hold no address. Each field is packed for all the values at once."""

import struct
from collections.abc import Sequence
from typing import Any, Final

from xero_core.mir.type_facts import TypeTable
from xero_core.sema import layout
from xero_core.sema.layout import Part
from xero_core.sema.model.types import BOOL, CHAR, FixedArrayType, FloatType, IntegerType, Type
from xero_core.sema.resolve.members import has_payloads

_SIGNED_CODES: Final = {1: "b", 2: "h", 4: "i", 8: "q"}


def packed_elements(types: TypeTable, type: Type, items: Sequence[Any]) -> bytes:
    """The values one after another, as an array of the type holds them. Every target is little-endian."""
    code, column = _column(types, type, items)
    return struct.pack(f"<{len(column)}{code}", *column) if layout.is_scalar(type) else b"".join(column)


def _column(types: TypeTable, type: Type, items: Sequence[Any]) -> tuple[str, Sequence[Any]]:
    """The type's code in the `struct` module, and the values in the form that this takes."""
    size, _, parts = types.layout(type)
    if type is BOOL:
        return "?", items
    if type is CHAR:
        return "I", [ord(item) for item in items]
    if isinstance(type, FloatType):
        return "f" if size == 4 else "d", items
    if layout.is_scalar(type):
        is_unsigned = isinstance(type, IntegerType) and not type.is_signed
        return _SIGNED_CODES[size].upper() if is_unsigned else _SIGNED_CODES[size], items
    if isinstance(type, FixedArrayType):
        return f"{size}s", [packed_elements(types, type.element, item) for item in items]
    if not has_payloads(type):
        return f"{size}s", _records(types, parts, size, items)
    by_variant: dict[int, list[tuple[int, Any]]] = {}
    for item in items:
        by_variant.setdefault(item.number, []).append((item.number, item.payloads))
    packed = {
        number: iter(_records(types, (parts[layout.VARIANT], parts[layout.FIRST_PAYLOADS + number]), size, rows))
        for number, rows in by_variant.items()
    }
    return f"{size}s", [next(packed[item.number]) for item in items]


def _records(types: TypeTable, parts: Sequence[Part], size: int, rows: Sequence[Any]) -> list[bytes]:
    """Each row has a value for each of the parts."""
    if not parts:
        return [bytes(size)] * len(rows)
    codes, columns, end = "<", [], 0
    for index, part in enumerate(parts):
        code, column = _column(types, part.type, [row[index] for row in rows])
        codes += f"{part.offset - end}x{code}"
        columns.append(column)
        end = part.offset + types.layout(part.type).size
    return list(map(struct.Struct(f"{codes}{size - end}x").pack, *columns))
