"""The debug form of the types in which it differs from what `print` writes. Any other type only passes it on."""

from xero_core.codegen import characters
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, TRUE, Value
from xero_core.sema.model.types import CHAR, F32, F64, STRING, Type


def differs_for(type: Type) -> bool:
    return type in (STRING, CHAR, F32, F64)


def write(code: FunctionBuilder, type: Type, value: Value | Address) -> None:
    if isinstance(value, Address):
        if type is STRING:
            code.runtime("xero.quote_string", *characters.parts(code, value))
            return
        value = code.load(value)
    if type is CHAR:
        code.runtime("xero.quote_char", value)
    elif type is F32:
        code.runtime("xero.print_shortest", code.cast("fpext", value, "double"), TRUE)
    else:
        code.runtime("xero.print_shortest", value, FALSE)
