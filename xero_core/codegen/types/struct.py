"""Structs, the blocks that hold captures, and the entries of maps: field by field."""

from collections.abc import Callable
from typing import Final

from xero_core.codegen import conventions, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, TRUE, Value
from xero_core.codegen.types import Kind
from xero_core.mir.type_facts import Special
from xero_core.sema.model.types import StructType


class Struct(Kind):
    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        for index in range(len(code.layout(source.type).parts)):
            values.copy(code, code.part(target, index), code.part(source, index), is_snapshot)
            code.split_if_long()

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        if not is_snapshot and (method := values.special_method(code, Special.RELEASE, value.type)):
            conventions.call(code, method, None, [value])
        for index, part in reversed(list(enumerate(code.layout(value.type).parts))):
            if not code.facts(part.type).is_plain:
                values.release(code, code.part(value, index), is_snapshot)

    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        for index in range(len(code.layout(left.type).parts)):
            with code.when(values.unequal(code, code.part(left, index), code.part(right, index))):
                code.end_block(f"ret {FALSE}")
        return TRUE

    def print(self, code: FunctionBuilder, value: Address) -> None:
        parts = code.layout(value.type).parts
        assert isinstance(value.type, StructType)
        name = value.type.symbol.name
        for index, part in enumerate(parts):
            code.write_text(f", {part.name} = " if index else f"{name} {{ {part.name} = ")
            values.print_value(code, part.type, code.part(value, index))
        code.write_text(" }" if parts else f"{name} {{}}")


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {
    "structure.@eq": lambda code, left, right: values.equal(code, left, right),
    "structure.@neq": lambda code, left, right: values.unequal(code, left, right),
}
