"""Ranges: a left bound, a step, a right bound, and whether that is included."""

from collections.abc import Callable
from typing import Final

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, TRUE, Value
from xero_core.codegen.types import Kind, numbers
from xero_core.mir.instructions import Primitive
from xero_core.sema import layout
from xero_core.sema.model.types import Type


class Range(Kind):
    def print(self, code: FunctionBuilder, value: Address) -> None:
        for before, index in (("[", layout.LEFT), (" : ", layout.STEP), (" : ", layout.RIGHT)):
            code.write_text(before)
            values.print_value(code, value.type.parts[0], code.part(value, index))
        closed, half_open = (Value("i8", str(ord(bracket))) for bracket in "])")
        code.runtime("xero.write_byte", code.select(code.get(value, layout.IS_CLOSED), closed, half_open))


def _is_within(code: FunctionBuilder, type: Type, value: Value, step: Value, right: Value, is_closed: Value) -> Value:
    if step.text.lstrip("-").isdigit() and int(step.text) and is_closed in (TRUE, FALSE):
        rising, falling = ("@le", "@ge") if is_closed == TRUE else ("@lt", "@gt")
        return numbers.compare(rising if int(step.text) > 0 else falling, code, type, value, right)
    is_rising = numbers.compare("@gt", code, type, step, Value(step.type, "zeroinitializer"))
    is_falling = numbers.compare("@lt", code, type, step, Value(step.type, "zeroinitializer"))
    below = code.binary("and", is_rising, numbers.compare("@lt", code, type, value, right))
    above = code.binary("and", is_falling, numbers.compare("@gt", code, type, value, right))
    at_end = code.binary("and", is_closed, numbers.compare("@eq", code, type, value, right))
    return code.binary("or", code.binary("or", below, above), at_end)


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {Primitive.IS_WITHIN: _is_within}
