"""Integers and floats, the maths intrinsics, and the comparison of any two scalars.

LLVM's integers have no sign, so each operation is given the Xero type of its first operand. Every choice between a
signed and an unsigned instruction asks `is_unsigned`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from xero_core.codegen.function_builder import FunctionBuilder, register_type
from xero_core.codegen.ir import Value, float_text, i64
from xero_core.codegen.types import Kind
from xero_core.mir.instructions import Primitive
from xero_core.sema.model.types import BOOL, F64, I64, FloatType, IntegerType, Type

_FLOAT_SUFFIXES: Final = {"float": "f32", "double": "f64"}
_BITS: Final = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "float": 32, "double": 64}

COMPARISONS: Final[dict[str, tuple[str, str, str]]] = {
    "@eq": ("eq", "eq", "oeq"),
    "@neq": ("ne", "ne", "une"),
    "@lt": ("slt", "ult", "olt"),
    "@le": ("sle", "ule", "ole"),
    "@gt": ("sgt", "ugt", "ogt"),
    "@ge": ("sge", "uge", "oge"),
}
"""The predicates for signed integers, unsigned integers and floats."""

_INTRINSICS: Final = {
    **{name: name for name in ("trunc", "floor", "ceil", "round", "sqrt", "exp", "log2", "log10", "sin", "cos", "tan")},
    "abs": "fabs",
    "ln": "log",
    "min": "minnum",
    "max": "maxnum",
    "pow": "pow",
}


class Number(Kind):
    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        if isinstance(type, FloatType):
            code.runtime("xero.print_float", convert(code, type, value, F64))
        elif is_unsigned(type):
            code.runtime("xero.print_digits", convert(code, type, value, I64), i64(1))
        else:
            code.runtime("xero.print_integer", convert(code, type, value, I64))


def is_unsigned(type: Type) -> bool:
    return isinstance(type, IntegerType) and not type.is_signed


def compare(method: str, code: FunctionBuilder, type: Type, left: Value, right: Value) -> Value:
    return code.compare(_choose(type, *COMPARISONS[method]), left, right)


def convert(code: FunctionBuilder, type: Type, value: Value, wanted: Type) -> Value:
    held = register_type(wanted)
    if value.type == held:
        return value
    is_wider = _BITS[held] > _BITS[value.type]
    if isinstance(wanted, FloatType):
        return code.cast(_choose(type, "sitofp", "uitofp", "fpext" if is_wider else "fptrunc"), value, held)
    if isinstance(type, FloatType):
        saturate = "fptoui" if is_unsigned(wanted) else "fptosi"
        return code.call(held, f"@llvm.{saturate}.sat.{held}.{_FLOAT_SUFFIXES[value.type]}", value)
    return code.cast(("zext" if widens_with_zeros(type) else "sext") if is_wider else "trunc", value, held)


def widens_with_zeros(type: Type) -> bool:
    return type is BOOL or is_unsigned(type)


def _choose(type: Type, signed: str, unsigned: str, floating: str) -> str:
    """The instruction or predicate for `type`. A `char` or an enum's number never sets its sign bit."""
    return floating if isinstance(type, FloatType) else unsigned if is_unsigned(type) else signed


def _zero_like(value: Value) -> Value:
    return Value(value.type, "zeroinitializer")


def _binary(signed: str, unsigned: str, floating: str) -> Callable[[FunctionBuilder, Type, Value, Value], Value]:
    return lambda code, type, left, right: code.binary(_choose(type, signed, unsigned, floating), left, right)


_add = _binary("add", "add", "fadd")


def _negate(code: FunctionBuilder, type: Type, value: Value) -> Value:
    if isinstance(type, FloatType):
        return code.value(value.type, f"fneg {value}")
    return code.binary("sub", _zero_like(value), value)


def _divide(code: FunctionBuilder, type: Type, dividend: Value, divisor: Value) -> Value:
    is_minus_one, safe_divisor = _avoid_overflow(code, type, divisor)
    quotient = code.binary(_choose(type, "sdiv", "udiv", "fdiv"), dividend, safe_divisor)
    return code.select(is_minus_one, _negate(code, type, dividend), quotient) if is_minus_one else quotient


def _remainder(code: FunctionBuilder, type: Type, dividend: Value, divisor: Value) -> Value:
    _, safe_divisor = _avoid_overflow(code, type, divisor)
    return code.binary(_choose(type, "srem", "urem", "frem"), dividend, safe_divisor)


def _avoid_overflow(code: FunctionBuilder, type: Type, divisor: Value) -> tuple[Value | None, Value]:
    """Whether the divisor is -1, if it could be, and the divisor to use: 1 for -1, as the minimum over -1 traps."""
    if isinstance(type, FloatType) or is_unsigned(type) or divisor.text.isdigit():
        return None, divisor
    is_minus_one = code.compare("eq", divisor, Value(divisor.type, "-1"))
    return is_minus_one, code.select(is_minus_one, Value(divisor.type, "1"), divisor)


def _floored_remainder(code: FunctionBuilder, type: Type, dividend: Value, divisor: Value) -> Value:
    remainder, zero = _remainder(code, type, dividend, divisor), _zero_like(divisor)
    is_opposed = code.select(
        compare("@lt", code, type, divisor, zero),
        compare("@gt", code, type, remainder, zero),
        compare("@lt", code, type, remainder, zero),
    )
    return code.select(is_opposed, _add(code, type, remainder, divisor), remainder)


def _sum_overflows(code: FunctionBuilder, type: Type, left: Value, right: Value) -> Value:
    if isinstance(type, FloatType):
        magnitude = _intrinsic("fabs", code, type, code.binary("fadd", left, right))
        return code.compare("ueq", magnitude, Value(left.type, float_text(float("inf"))))
    add = "uadd" if is_unsigned(type) else "sadd"
    pair = code.call(f"{{ {left.type}, i1 }}", f"@llvm.{add}.with.overflow.{left.type}", left, right)
    return code.value("i1", f"extractvalue {pair}, 1")


def _shift(signed: str, unsigned: str, code: FunctionBuilder, type: Type, value: Value, count: Value) -> Value:
    # The masked count is small and not negative, so the sign of its own type does not matter.
    masked = code.binary("and", count, Value(count.type, str(_BITS[value.type] - 1)))
    resized = code.cast("sext" if _BITS[value.type] > _BITS[count.type] else "trunc", masked, value.type)
    return code.binary(unsigned if is_unsigned(type) else signed, value, resized)


def _intrinsic(name: str, code: FunctionBuilder, type: Type, *arguments: Value) -> Value:
    held = register_type(type)
    return code.call(held, f"@llvm.{name}.{_FLOAT_SUFFIXES[held]}", *arguments)


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {
    "number.@plus": _add,
    "number.@minus": _binary("sub", "sub", "fsub"),
    "number.@star": _binary("mul", "mul", "fmul"),
    "number.@slash": _divide,
    "number.@modt": _remainder,
    "number.@modf": _floored_remainder,
    "signed.@neg": _negate,
    "integer.@bitnot": lambda code, _, value: code.binary("xor", value, Value(value.type, "-1")),
    "integer.@bitand": lambda code, _, left, right: code.binary("and", left, right),
    "integer.@bitxor": lambda code, _, left, right: code.binary("xor", left, right),
    "integer.@bitor": lambda code, _, left, right: code.binary("or", left, right),
    "integer.@shl": partial(_shift, "shl", "shl"),
    "integer.@shr": partial(_shift, "ashr", "lshr"),
    **{f"{owner}.{method}": partial(compare, method) for owner in ("number", "char") for method in COMPARISONS},
    **{f"bool.{method}": partial(compare, method) for method in ("@eq", "@neq")},
    **{f"__{name}": partial(_intrinsic, intrinsic) for name, intrinsic in _INTRINSICS.items()},
    Primitive.BELOW: lambda code, _, value, limit: code.compare("ult", value, limit),
    Primitive.AT_MOST: lambda code, _, value, limit: code.compare("ule", value, limit),
    Primitive.EXACT_SUM: _binary("add nsw", "add nuw", "fadd"),
    Primitive.SUM_OVERFLOWS: _sum_overflows,
}
"""Each takes the `FunctionBuilder`, the Xero type of its first operand, and the operands."""
