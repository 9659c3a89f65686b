"""Tuples, which are copied, released and found equal as structs are, and are ordered part by part."""

from collections.abc import Callable
from functools import partial

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types import numbers, string, struct
from xero_core.mir.type_facts import Special
from xero_core.sema.model.operator_names import EQUALITIES, ORDERINGS
from xero_core.sema.model.types import I64, STRING, TupleType


class Tuple(struct.Struct):
    def print(self, code: FunctionBuilder, value: Address) -> None:
        code.write_text("(")
        for index, part in enumerate(_parts(code, value)):
            code.write_text(", " if index else "")
            values.print_value(code, part.type, part)
        code.write_text(")")


def _parts(code: FunctionBuilder, value: Address) -> list[Address]:
    return [code.part(value, index) for index in range(len(value.type.parts))]


def _compare(method: str, code: FunctionBuilder, left: Address, right: Address) -> Value:
    return numbers.compare(method, code, I64, _order(code, left, right), i64(0))


def _order(code: FunctionBuilder, left: Address, right: Address) -> Value:
    """A number that is negative if `left` sorts first, positive if `right` does, and otherwise zero."""
    if left.type is STRING:
        return string.order(code, left, right)
    body = _order_of_parts if isinstance(left.type, TupleType) else _order_by_less
    return values.outlined(code, "order", [left, right], body, "i64", "inlinehint")


def _order_of_parts(code: FunctionBuilder, left: Address, right: Address) -> Value:
    for one, other in zip(_parts(code, left), _parts(code, right), strict=True):
        order = _order(code, one, other)
        with code.when(code.compare("ne", order, i64(0))):
            code.end_block(f"ret {order}")
    return i64(0)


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


OPERATIONS: dict[str, Callable[..., Value]] = {
    **{f"tuple.{method}": struct.OPERATIONS[f"structure.{method}"] for method in sorted(EQUALITIES)},
    **{f"tuple.{method}": partial(_compare, method) for method in sorted(ORDERINGS)},
}
