"""`ptr[=T=]`: an address."""

from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import Value, i64
from xero_core.codegen.types.kind import Kind
from xero_core.sema.model.types import Type


class RawPointer(Kind):
    def print_scalar(self, code: FunctionBuilder, type: Type, value: Value) -> None:
        code.write_text("0x")
        code.runtime("xero.print_in_base", code.cast("ptrtoint", value, "i64"), i64(4))


def pointee(code: FunctionBuilder, pointer: Value, type: Type, index: Value) -> Address:
    return Address(code.value("ptr", f"getelementptr [{code.layout(type).size} x i8], {pointer}, {index}"), type)
