"""Integer arithmetic that can be done while compiling."""

from __future__ import annotations

import operator
from collections.abc import Callable, MutableMapping
from typing import Final

from xero_core.mir.instructions import Compute, Load, Primitive
from xero_core.mir.operands import Constant, Operand, Scalar
from xero_core.sema.model.types import BOOL, I64, IntegerType, Type

PLUS, MINUS, TIMES, OVER = "number.@plus", "number.@minus", "number.@star", "number.@slash"
LESS, AT_MOST = "number.@lt", "number.@le"

_FOLDS: Final[dict[str, Callable[..., int]]] = {
    PLUS: operator.add,
    MINUS: operator.sub,
    TIMES: operator.mul,
    LESS: operator.lt,
    AT_MOST: operator.le,
    "number.@eq": operator.eq,
    "number.@neq": operator.ne,
    Primitive.BELOW: lambda value, limit: 0 <= value < limit,
    Primitive.CONVERT: int,
}


def i64(value: int) -> Constant:
    return Constant(I64, value)


def known(scalar: Operand) -> int | None:
    """The value of a constant integer."""
    if isinstance(scalar, Constant) and isinstance(scalar.type, IntegerType) and isinstance(scalar.value, int):
        return scalar.value
    return None


def note_result(instruction: Load | Compute, values: MutableMapping[Operand, Operand]) -> None:
    """Add its result to the `values` of places and registers, if it follows from them."""
    if isinstance(instruction, Load):
        result = values.get(instruction.source)
    else:
        operands = tuple([values.get(operand, operand) for operand in instruction.operands])
        result = folded(instruction.result.type, instruction.operation, operands)
    if result is not None:
        values[instruction.result] = result


def folded(type: Type, operation: str, operands: tuple[Operand, ...]) -> Scalar | None:
    values = [known(operand) for operand in operands]
    if operation in _FOLDS and None not in values and (type is BOOL or isinstance(type, IntegerType)):
        value = _FOLDS[operation](*values)
        return Constant(type, type.wrap(value) if isinstance(type, IntegerType) else value)
    if not isinstance(type, IntegerType) or len(operands) != 2:
        return None
    if operation == TIMES and 0 in values:
        return Constant(type, 0)
    neutral = {PLUS: 0, MINUS: 0, TIMES: 1, OVER: 1}.get(operation)
    for side in (1, 0) if operation in (PLUS, TIMES) else (1,):
        other = operands[1 - side]
        if neutral is not None and values[side] == neutral and isinstance(other, Scalar):
            return other
    return None
