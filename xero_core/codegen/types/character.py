"""`char`: a code point in 32 bits."""

from xero_core.codegen.code import Code
from xero_core.codegen.ir import Value
from xero_core.codegen.types.kind import Kind
from xero_core.sema.types import Type


class Character(Kind):
    def print_scalar(self, code: Code, type: Type, value: Value) -> None:
        code.runtime("xero.print_char", value)
