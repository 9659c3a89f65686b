"""The scalars that are not numbers or enums: `bool`, `char` and `ptr`."""

from collections.abc import Callable
from typing import Final

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import TRUE, Value, i64
from xero_core.codegen.types import Kind
from xero_core.sema.model.types import Type


class Boolean(Kind):
    """One bit in a register, and a byte in memory."""

    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        text = code.output.data.c_string
        code.runtime("xero.write_c_string", code.select(value, text("true"), text("false")))


class Character(Kind):
    """A code point in 32 bits."""

    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        code.runtime("xero.print_char", value)


class RawPointer(Kind):
    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        code.write_text("0x")
        code.runtime("xero.print_unsigned_in_base", code.cast("ptrtoint", value, "i64"), i64(4))


def pointee(code: FunctionBuilder, pointer: Value, type: Type, index: Value) -> Address:
    return Address(code.value("ptr", f"getelementptr [{code.layout(type).size} x i8], {pointer}, {index}"), type)


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {
    "bool.@not": lambda code, value: code.binary("xor", value, TRUE),
    "bool.@and": lambda code, left, right: code.binary("and", left, right),
    "bool.@or": lambda code, left, right: code.binary("or", left, right),
}
