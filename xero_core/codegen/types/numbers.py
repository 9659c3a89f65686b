"""Integers and floats, the maths intrinsics, and the comparison of any two scalars."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value, float_text
from xero_core.codegen.types.kind import Kind
from xero_core.mir.instructions import Primitive
from xero_core.sema.model.types import Type

_FLOAT_SUFFIXES = {"float": "f32", "double": "f64"}
_BITS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "float": 32, "double": 64}

COMPARISONS = {
    "@eq": ("eq", "oeq"),
    "@neq": ("ne", "une"),
    "@lt": ("slt", "olt"),
    "@le": ("sle", "ole"),
    "@gt": ("sgt", "ogt"),
    "@ge": ("sge", "oge"),
}
"""The predicates for integers and for floats."""

_INTRINSICS = {
    **{name: name for name in ("trunc", "floor", "ceil", "round", "sqrt", "exp", "log2", "log10", "sin", "cos", "tan")},
    "abs": "fabs",
    "ln": "log",
    "min": "minnum",
    "max": "maxnum",
    "pow": "pow",
}


class Number(Kind):
    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        if _is_float(value):
            code.runtime("xero.print_float", code.cast("fpext", value, "double"))
        else:
            code.runtime("xero.print_integer", code.cast("sext", value, "i64"))


def compare(method: str, code: FunctionBuilder, left: Value, right: Value) -> Value:
    return code.compare(COMPARISONS[method][_is_float(left)], left, right)


def convert(code: FunctionBuilder, value: Value, type: str) -> Value:
    if value.type == type:
        return value
    is_wider = _BITS[type] > _BITS[value.type]
    if type in _FLOAT_SUFFIXES:
        return code.cast(("fpext" if is_wider else "fptrunc") if _is_float(value) else "sitofp", value, type)
    if _is_float(value):
        return code.call(type, f"@llvm.fptosi.sat.{type}.{_FLOAT_SUFFIXES[value.type]}", value)
    return code.cast(("zext" if value.type == "i1" else "sext") if is_wider else "trunc", value, type)


def _is_float(value: Value) -> bool:
    return value.type in _FLOAT_SUFFIXES


def _zero_like(value: Value) -> Value:
    return Value(value.type, "zeroinitializer")


def _arithmetic(on_integers: str, on_floats: str, code: FunctionBuilder, left: Value, right: Value) -> Value:
    return code.binary(on_floats if _is_float(left) else on_integers, left, right)


def _negate(code: FunctionBuilder, value: Value) -> Value:
    return code.value(value.type, f"fneg {value}") if _is_float(value) else code.binary("sub", _zero_like(value), value)


def _divide(code: FunctionBuilder, dividend: Value, divisor: Value) -> Value:
    if _is_float(dividend):
        return code.binary("fdiv", dividend, divisor)
    is_minus_one, safe_divisor = _avoid_overflow(code, divisor)
    quotient = code.binary("sdiv", dividend, safe_divisor)
    return code.select(is_minus_one, _negate(code, dividend), quotient) if is_minus_one else quotient


def _remainder(code: FunctionBuilder, dividend: Value, divisor: Value) -> Value:
    if _is_float(dividend):
        return code.binary("frem", dividend, divisor)
    return code.binary("srem", dividend, _avoid_overflow(code, divisor)[1])


def _avoid_overflow(code: FunctionBuilder, divisor: Value) -> tuple[Value | None, Value]:
    """Dividing the minimum by -1 traps, so 1 stands in for -1. Gives whether it does, and the divisor to use."""
    if divisor.text.isdigit():
        return None, divisor
    is_minus_one = code.compare("eq", divisor, Value(divisor.type, "-1"))
    return is_minus_one, code.select(is_minus_one, Value(divisor.type, "1"), divisor)


def _floored_remainder(code: FunctionBuilder, dividend: Value, divisor: Value) -> Value:
    remainder, zero = _remainder(code, dividend, divisor), _zero_like(divisor)
    is_opposed = code.select(
        compare("@lt", code, divisor, zero),
        compare("@gt", code, remainder, zero),
        compare("@lt", code, remainder, zero),
    )
    return code.select(is_opposed, _arithmetic("add", "fadd", code, remainder, divisor), remainder)


def _sum_overflows(code: FunctionBuilder, left: Value, right: Value) -> Value:
    if _is_float(left):
        magnitude = _intrinsic("fabs", code, code.binary("fadd", left, right))
        return code.compare("ueq", magnitude, Value(left.type, float_text(float("inf"))))
    pair = code.call(f"{{ {left.type}, i1 }}", f"@llvm.sadd.with.overflow.{left.type}", left, right)
    return code.value("i1", f"extractvalue {pair}, 1")


def _shift(operation: str, code: FunctionBuilder, value: Value, count: Value) -> Value:
    within_width = code.binary("and", count, Value(count.type, str(_BITS[value.type] - 1)))
    return code.binary(operation, value, convert(code, within_width, value.type))


def _intrinsic(name: str, code: FunctionBuilder, *arguments: Value) -> Value:
    type = arguments[0].type
    return code.call(type, f"@llvm.{name}.{_FLOAT_SUFFIXES[type]}", *arguments)


OPERATIONS: dict[str, Callable[..., Value]] = {
    "number.@plus": partial(_arithmetic, "add", "fadd"),
    "number.@minus": partial(_arithmetic, "sub", "fsub"),
    "number.@star": partial(_arithmetic, "mul", "fmul"),
    "number.@slash": _divide,
    "number.@modt": _remainder,
    "number.@modf": _floored_remainder,
    "number.@neg": _negate,
    "integer.@bitnot": lambda code, value: code.binary("xor", value, Value(value.type, "-1")),
    "integer.@bitand": lambda code, left, right: code.binary("and", left, right),
    "integer.@bitxor": lambda code, left, right: code.binary("xor", left, right),
    "integer.@bitor": lambda code, left, right: code.binary("or", left, right),
    "integer.@shl": partial(_shift, "shl"),
    "integer.@shr": partial(_shift, "ashr"),
    **{f"{owner}.{method}": partial(compare, method) for owner in ("number", "char") for method in COMPARISONS},
    **{f"bool.{method}": partial(compare, method) for method in ("@eq", "@neq")},
    **{f"__{name}": partial(_intrinsic, intrinsic) for name, intrinsic in _INTRINSICS.items()},
    Primitive.BELOW: lambda code, value, limit: code.compare("ult", value, limit),
    Primitive.AT_MOST: lambda code, value, limit: code.compare("ule", value, limit),
    Primitive.EXACT_SUM: partial(_arithmetic, "add nsw", "fadd"),
    Primitive.SUM_OVERFLOWS: _sum_overflows,
}
