"""Strings: sequences of code points, so that an index is found at once. `characters.py` has their two widths."""

from collections.abc import Callable
from functools import partial
from typing import Final

from xero_core.codegen import characters, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, Value, i64
from xero_core.codegen.types import numbers, sequence
from xero_core.mir.instructions import Primitive
from xero_core.sema.layout import DATA, LENGTH, SHIFT
from xero_core.sema.model.types import I64


class String(sequence.Sequence):
    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        length = code.get(right, LENGTH)
        with code.when(code.compare("ne", code.get(left, LENGTH), length)):
            code.end_block(f"ret {FALSE}")
        return code.runtime("xero.are_same_chars", *_both(code, left, right), length)

    def print(self, code: FunctionBuilder, value: Address) -> None:
        code.runtime("xero.print_string", *characters.parts(code, value))


def _both(code: FunctionBuilder, left: Address, right: Address) -> list[Value]:
    return [code.get(string, index) for string in (left, right) for index in (DATA, SHIFT)]


def _compare(method: str, code: FunctionBuilder, left: Address, right: Address) -> Value:
    if method in ("@eq", "@neq"):
        return values.equal(code, left, right) if method == "@eq" else values.unequal(code, left, right)
    return numbers.compare(method, code, I64, order(code, left, right), i64(0))


def order(code: FunctionBuilder, left: Address, right: Address) -> Value:
    """A number that is negative if `left` sorts first, zero if the two are equal, and otherwise positive."""
    return values.outlined(code, "order", [left, right], _order, "i64")


def _order(code: FunctionBuilder, left: Address, right: Address) -> Value:
    lengths = code.get(left, LENGTH), code.get(right, LENGTH)
    found = code.runtime("xero.order_chars", *_both(code, left, right), code.call("i64", "@llvm.smin.i64", *lengths))
    is_tied = code.compare("eq", found, Value("i32", "0"))
    return code.select(is_tied, code.binary("sub", *lengths), code.cast("sext", found, "i64"))


def _allocate(code: FunctionBuilder, string: Address, length: Value, char: Value) -> None:
    shift = code.select(characters.is_wide_char(code, char), characters.WIDE, characters.NARROW)
    sequence.allocate(code, string, length, shift)


def _widen(code: FunctionBuilder, string: Address, character: Address) -> None:
    values.outlined(code, "widen", [string], characters.widen, attributes="inlinehint")


def _clear(code: FunctionBuilder, string: Address) -> None:
    """It becomes narrow again. It keeps its block, but claims no more of it: widening again would multiply that."""
    code.set(string, SHIFT, characters.NARROW)
    sequence.clear(code, string)


def _push_back(code: FunctionBuilder, string: Address, char: Value) -> None:
    characters.admit(code, string, char)
    characters.put(code, string, sequence.lengthen(code, string, i64(1)), char)


def _append_copied(code: FunctionBuilder, string: Address, added: Address) -> None:
    with code.when(code.compare("ugt", code.get(added, SHIFT), code.get(string, SHIFT))):
        characters.widen(code, string)
    room = sequence.at(code, string, sequence.lengthen(code, string, code.get(added, LENGTH)))
    code.runtime("xero.copy_chars", room.pointer, code.get(string, SHIFT), *characters.parts(code, added))


def _append_moved(code: FunctionBuilder, string: Address, added: Address) -> None:
    CHANGES[Primitive.APPEND_COPIED](code, string, added)
    sequence.clear(code, added)


def _reverse(code: FunctionBuilder, string: Address) -> None:
    for low, high in sequence.mirrored(code, string):
        first, second = characters.load(code, string, low), characters.load(code, string, high)
        characters.put(code, string, low, second)
        characters.put(code, string, high, first)


def _splice(code: FunctionBuilder, string: Address, offset: Value, count: Value, given: Address) -> None:
    with code.when(code.compare("ne", code.get(string, SHIFT), code.get(given, SHIFT))):
        characters.widen(code, string)
        characters.widen(code, given)
    sequence.splice(code, string, offset, count, given)


CHANGES: Final[dict[str, Callable[..., Value | None]]] = {
    "array.push_back": sequence.changing("push_back", _push_back, "inlinehint"),
    Primitive.ALLOCATE: sequence.changing("allocate", _allocate, "inlinehint"),
    Primitive.APPEND_COPIED: sequence.changing("append_copied", _append_copied),
    Primitive.APPEND_MOVED: _append_moved,
    Primitive.REVERSE: sequence.changing("reverse", _reverse),
    Primitive.SPLICE: sequence.changing("splice", _splice),
}
"""The changes that a string makes in another way than an array."""

OPERATIONS: Final[dict[str, Callable[..., Value | None]]] = {
    "string.clear": _clear,
    Primitive.WIDEN: _widen,
    **{
        f"{owner}.{method}": partial(_compare, method)
        for owner in ("string", "stringview")
        for method in numbers.COMPARISONS
    },
}
