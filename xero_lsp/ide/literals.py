"""A compile-time value, written as it would be in Xero."""

import math
import struct
from collections.abc import Iterable, Iterator
from decimal import Decimal

from xero_core.sema.members import field_type, fields_of, variants_of
from xero_core.sema.types import CHAR, F32, EnumType, StructType, Type
from xero_core.sema.values import RangeValue, Value

_LONGEST = 400
_F32_DIGITS = 9
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def literal_of(value: Value, type: Type) -> str:
    """A long one is cut short, and costs no more than the part that is shown."""
    text = ""
    for piece in _pieces(value, type):
        text += piece
        if len(text) > _LONGEST:
            return f"{text[:_LONGEST]}..."
    return text


def _pieces(value: Value, type: Type) -> Iterator[str]:
    if isinstance(value, RangeValue):
        left, step, right = (literal_of(bound, type.parts[0]) for bound in (value.left, value.step, value.right))
        yield f"{left}{'' if value.step == 1 else f'..{step}'}{'..=' if value.is_closed else '..'}{right}"
    elif isinstance(value, tuple) and isinstance(type, StructType):
        fields = zip(fields_of(type), value, strict=True)
        yield from _listed(f"{type} {{ ", ((f"{f.name} = ", part, field_type(f)) for f, part in fields), " }")
    elif isinstance(value, tuple):
        yield from _listed("[", (("", element, type.parts[0]) for element in value), "]")
    else:
        yield _scalar(value, type)


def _listed(opening: str, entries: Iterable[tuple[str, Value, Type]], closing: str) -> Iterator[str]:
    yield opening
    for index, (label, value, type) in enumerate(entries):
        yield f", {label}" if index else label
        yield from _pieces(value, type)
    yield closing


def _scalar(value: bool | int | float | str, type: Type) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        quote = "'" if type is CHAR else '"'
        return quote + value.translate(str.maketrans({**_ESCAPES, quote: f"\\{quote}"})) + quote
    if isinstance(value, float):
        return _float(value, type)
    return f"{type}::{variants_of(type)[value].name}" if isinstance(type, EnumType) else str(value)


def _float(value: float, type: Type) -> str:
    """The fewest digits that give the value back, with no exponent, since Xero has none."""
    if not math.isfinite(value):
        return str(value)
    shortest = repr(value)
    if type is F32:
        attempts = (f"{value:.{digits}g}" for digits in range(1, _F32_DIGITS + 1))
        shortest = next((text for text in attempts if _as_f32(float(text)) == value), shortest)
    digits = f"{Decimal(shortest):f}"
    return digits if "." in digits else f"{digits}.0"


def _as_f32(value: float) -> float:
    rounded: float = struct.unpack("f", struct.pack("f", value))[0]
    return rounded
