"""Tuples, which are copied, released and found equal as structs are, and are ordered part by part."""

from collections.abc import Callable
from functools import partial
from typing import Final

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import numbers, string, struct
from xero_core.mir.type_facts import Special
from xero_core.sema.model.operator_names import EQUALITIES
from xero_core.sema.model.types import I64, STRING, TupleType

_Judge = Callable[[FunctionBuilder, Address, Address], Value]


class Tuple(struct.Struct):
    def print(self, code: FunctionBuilder, value: Address) -> None:
        code.write_text("(")
        for index, part in enumerate(_parts(code, value)):
            code.write_text(", " if index else "")
            values.print_value(code, part.type, part)
        code.write_text(")")


def _parts(code: FunctionBuilder, value: Address) -> list[Address]:
    return [code.part(value, index) for index in range(len(value.type.parts))]


def _compare(method: str, code: FunctionBuilder, *operands: Address) -> Value:
    """The operands are two tuples, or the parts of one and then those of the other."""
    half = len(operands) // 2
    judge = _difference if method in EQUALITIES else _order
    verdict = _first_verdict(code, judge, list(operands[:half]), list(operands[half:]))
    return numbers.compare(method, code, I64, verdict, i64(0))


def _first_verdict(code: FunctionBuilder, judge: _Judge, left: list[Address], right: list[Address]) -> Value:
    """The first answer of `judge` that is not zero, going through the pairs in order; or else zero."""
    verdict, decided = code.scratch(I64), code.fresh("decided")
    code.store(verdict, i64(0))
    for one, other in zip(left, right, strict=True):
        code.store(verdict, judge(code, one, other))
        code.jump_unless(code.compare("eq", code.load(verdict), i64(0)), decided)
    code.place(decided)
    return code.load(verdict)


def _difference(code: FunctionBuilder, left: Address, right: Address) -> Value:
    return code.cast("zext", values.unequal(code, left, right), "i64")


def _order(code: FunctionBuilder, left: Address, right: Address) -> Value:
    """A number that is negative if `left` sorts first, positive if `right` does, and otherwise zero."""
    if left.type is STRING:
        return string.order(code, left, right)
    body = _order_of_parts if isinstance(left.type, TupleType) else _order_by_less
    return values.outlined(code, "order", [left, right], body, "i64", "inlinehint")


def _order_of_parts(code: FunctionBuilder, left: Address, right: Address) -> Value:
    return _first_verdict(code, _order, _parts(code, left), _parts(code, right))


def _order_by_less(code: FunctionBuilder, left: Address, right: Address) -> Value:
    method = code.output.program.specials.get((Special.LESS, left.type))
    for one, other, order in ((left, right, -1), (right, left, 1)):
        if method:
            is_less = values.call_comparison(code, method, one, other)
        else:
            is_less = numbers.compare("@lt", code, left.type, code.load(one), code.load(other))
        with code.when(is_less):
            code.end_block(f"ret {i64(order)}")
    return i64(0)


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {
    f"tuple.{method}": partial(_compare, method) for method in numbers.COMPARISONS
}
