"""The built-in operators and numeric conversions at compile time, with the results that they give at run time."""

import math
import operator
from array import array
from collections.abc import Callable
from typing import Any, Final

from xero_core.sema.model.types import F32, IntegerType, Type
from xero_core.sema.model.values import Value, VariantValue
from xero_core.syntax.nodes import FloatLiteral

_DOUBLE_PRECISION: Final = 53


def _equal(left: Any, right: Any) -> bool:
    # A tuple's own `==` would find a NaN equal to itself.
    if isinstance(left, VariantValue):
        return bool(left.number == right.number) and _equal(left.payloads, right.payloads)
    if isinstance(left, tuple):
        return len(left) == len(right) and all(_equal(one, other) for one, other in zip(left, right, strict=True))
    return bool(left == right)


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: compare(_order(left, right), 0) if isinstance(left, tuple) else compare(left, right)


def _order(left: Any, right: Any) -> int:
    """Negative if `left` sorts first, and positive if `right` does. A NaN decides nothing."""
    if isinstance(left, tuple):
        return next(filter(None, [_order(one, other) for one, other in zip(left, right, strict=True)]), 0)
    return int(right < left) - int(left < right)


def _negate(value: Any) -> Any:
    return value[::-1] if isinstance(value, (str, tuple)) else -value


def _divide(left: Any, right: Any) -> Any:
    if isinstance(left, int):
        return None if right == 0 else abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
    return left / right if right != 0 else left * math.copysign(math.inf, right)


def _truncated_remainder(left: Any, right: Any) -> Any:
    if isinstance(left, int):
        return None if right == 0 else left - _divide(left, right) * right
    return math.nan if right == 0 or math.isinf(left) else math.fmod(left, right)


def _floored_remainder(left: Any, right: Any) -> Any:
    remainder = _truncated_remainder(left, right)
    return remainder + right if remainder and (remainder < 0) != (right < 0) else remainder


OPERATIONS: Final[dict[str, Callable[..., "Value | None"]]] = {
    "@plus": operator.add,
    "@minus": operator.sub,
    "@star": operator.mul,
    "@slash": _divide,
    "@modt": _truncated_remainder,
    "@modf": _floored_remainder,
    "@shl": operator.lshift,
    "@shr": operator.rshift,
    "@bitand": operator.and_,
    "@bitxor": operator.xor,
    "@bitor": operator.or_,
    "@bitnot": operator.invert,
    "@neg": _negate,
    "@not": operator.not_,
    "@and": operator.and_,
    "@or": operator.or_,
    "@eq": _equal,
    "@neq": lambda left, right: not _equal(left, right),
    "@lt": _ordering(operator.lt),
    "@le": _ordering(operator.le),
    "@gt": _ordering(operator.gt),
    "@ge": _ordering(operator.ge),
}
"""Each gives the exact result, which `to_number` then wraps or rounds; None for a fault."""


def to_number(value: int | float, type: Type) -> int | float:
    if isinstance(type, IntegerType):
        if isinstance(value, int):
            return type.wrap(value)
        if math.isfinite(value):
            # Compared with a float, compiled code would round the type's maximum.
            return max(type.minimum, min(type.maximum, int(value)))
        return 0 if math.isnan(value) else type.maximum if value > 0 else type.minimum
    if type is not F32:
        return float(value)
    if isinstance(value, int) and (surplus := value.bit_length() - _DOUBLE_PRECISION) > 0:
        # Going through a double would round twice; keep a trace of the dropped bits instead.
        value = (value >> surplus | bool(value & ((1 << surplus) - 1))) << surplus
    return array("f", [float(value)])[0]


def literal_as_f32(literal: FloatLiteral) -> float:
    """The `f32` nearest to the digits. The nearest `f64` may lie halfway between two where the digits do not."""
    size = abs(literal.value)
    below, above = math.nextafter(size, 0), math.nextafter(size, math.inf)
    if to_number(below, F32) != to_number(above, F32) and size / math.ulp(size) % 2 == 0:
        # Imported late, since hardly any literal comes this close.
        from decimal import Decimal

        written, nearest = Decimal(literal.digits), Decimal(size)
        size = below if written < nearest else above if written > nearest else size
    return to_number(math.copysign(size, literal.value), F32)
