"""Strings: sequences of code points, so that an index is found at once and a `char&` can name one."""

from collections.abc import Callable
from functools import partial

from xero_core.codegen import values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import TRUE, Value, i64
from xero_core.codegen.types import numbers, sequence
from xero_core.sema.layout import DATA, LENGTH
from xero_core.sema.model.types import CHAR, I64

_LONGEST_COMPARED_IN_LINE = 6


class String(sequence.Sequence):
    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        length = code.get(left, LENGTH)
        is_long = code.compare("sgt", length, i64(_LONGEST_COMPARED_IN_LINE))
        with code.when(code.binary("and", is_long, code.compare("eq", length, code.get(right, LENGTH)))):
            order = code.runtime("memcmp", code.get(left, DATA), code.get(right, DATA), code.size_of(CHAR, length))
            code.end_block(f"ret {code.compare('eq', order, Value('i32', '0'))}")
        return super().equal(code, left, right)

    def print(self, code: FunctionBuilder, value: Address) -> None:
        code.runtime("xero.print_string", code.get(value, DATA), code.get(value, LENGTH))


def _compare(method: str, code: FunctionBuilder, left: Address, right: Address) -> Value:
    if method in ("@eq", "@neq"):
        is_equal = values.equal(code, left, right)
        return is_equal if method == "@eq" else code.binary("xor", is_equal, TRUE)
    return numbers.compare(method, code, I64, order(code, left, right), i64(0))


def order(code: FunctionBuilder, left: Address, right: Address) -> Value:
    """A number that is negative if `left` sorts first, zero if the two are equal, and otherwise positive."""
    return values.outlined(code, "order", [left, right], _order, "i64")


def _order(code: FunctionBuilder, left: Address, right: Address) -> Value:
    lengths = code.get(left, LENGTH), code.get(right, LENGTH)
    with code.counting(code.call("i64", "@llvm.smin.i64", *lengths)) as index:
        one, other = code.load(sequence.at(code, left, index)), code.load(sequence.at(code, right, index))
        with code.when(code.compare("ne", one, other)):
            code.end_block(f"ret {code.cast('sext', code.binary('sub', one, other), 'i64')}")
    return code.binary("sub", *lengths)


OPERATIONS: dict[str, Callable[..., Value | None]] = {
    "string.clear": sequence.clear,
    **{
        f"{owner}.{method}": partial(_compare, method)
        for owner in ("string", "stringview")
        for method in numbers.COMPARISONS
    },
}
