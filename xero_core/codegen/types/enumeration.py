"""Enums: the variant's number in 32 bits."""

from xero_core.codegen.code import Code
from xero_core.codegen.ir import Value
from xero_core.codegen.types.kind import Kind
from xero_core.sema import members
from xero_core.sema.types import EnumType, Type


class Enumeration(Kind):
    def print_scalar(self, code: Code, type: Type, value: Value) -> None:
        assert isinstance(type, EnumType)

        def write_name(code: Code, parameters: list[Value]) -> None:
            names = code.output.data.c_strings([variant.full_name for variant in members.variants_of(type)])
            entry = code.value("ptr", f"getelementptr inbounds ptr, {names}, {parameters[0]}")
            code.runtime("xero.write_c_string", code.value("ptr", f"load ptr, {entry}"))

        code.call("void", code.output.helper("print", type, "void", [value.type], write_name), value, code.site)
