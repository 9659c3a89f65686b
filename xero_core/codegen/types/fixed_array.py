"""Arrays of a fixed size, whose elements lie in the value's own bytes and are handled first to last."""

from collections.abc import Callable
from typing import Final

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, TRUE, Value
from xero_core.codegen.types import Kind, array, sequence


class FixedArray(Kind):
    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        with sequence.elements(code, source) as (index, element):
            values.copy(code, sequence.at(code, target, index), element, is_snapshot)

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        with sequence.elements(code, value) as (_, element):
            values.release(code, element, is_snapshot)

    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        with sequence.elements(code, left) as (index, element):
            differs = values.unequal(code, element, sequence.at(code, right, index))
            with code.when(differs):
                code.end_block(f"ret {FALSE}")
        return TRUE

    def print(self, code: FunctionBuilder, value: Address) -> None:
        array.print_elements(code, value)


OPERATIONS: Final[dict[str, Callable[..., Value | None]]] = {
    f"fixed_array.{name}": array.OPERATIONS[f"array.{name}"] for name in ("@eq", "@neq")
}
