"""`char`: a code point in 32 bits."""

from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value
from xero_core.codegen.types.kind import Kind
from xero_core.sema.model.types import Type


class Character(Kind):
    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        code.runtime("xero.print_char", value)
