"""`bool`: one bit in a register, a byte in memory."""

from collections.abc import Callable

from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import TRUE, Value
from xero_core.codegen.types.kind import Kind
from xero_core.sema.model.types import Type


class Boolean(Kind):
    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        text = code.output.data.c_string
        code.runtime("xero.write_c_string", code.select(value, text("true"), text("false")))


OPERATIONS: dict[str, Callable[..., Value]] = {
    "bool.@not": lambda code, value: code.binary("xor", value, TRUE),
    "bool.@and": lambda code, left, right: code.binary("and", left, right),
    "bool.@or": lambda code, left, right: code.binary("or", left, right),
}
