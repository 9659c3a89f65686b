"""Ranges: a left bound, a step, a right bound, and whether that is included."""

from xero_core.codegen import values
from xero_core.codegen.code import Address, Code
from xero_core.codegen.ir import Value
from xero_core.codegen.types.kind import Kind
from xero_core.mir import layout


class Range(Kind):
    def print(self, code: Code, value: Address) -> None:
        for before, index in (("[", layout.LEFT), (" : ", layout.STEP), (" : ", layout.RIGHT)):
            code.write_text(before)
            values.print_value(code, value.type.parts[0], code.part(value, index))
        closed, half_open = (Value("i8", str(ord(bracket))) for bracket in "])")
        code.runtime("xero.write_byte", code.select(code.get(value, layout.IS_CLOSED), closed, half_open))
