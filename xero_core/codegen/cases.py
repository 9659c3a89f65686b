"""Code that depends on a number: an enum's variant, or the type of a trait value's content."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from xero_core.codegen.function_builder import FunctionBuilder
from xero_core.codegen.ir import Value

_Case = TypeVar("_Case")


def each(code: FunctionBuilder, number: Value, cases: Mapping[int, _Case]) -> Iterator[_Case]:
    """What the body of the loop over this writes runs only for that case. The optimiser makes one table of them."""
    end = code.fresh("end")
    for wanted, case in cases.items():
        with code.when(code.compare("eq", number, Value(number.type, str(wanted)))):
            yield case
            code.jump(end)
    code.place(end)
