"""Reads and writes the characters of a string, which is *narrow* or *wide*.

A narrow string holds only ASCII, a byte for each character, so it is its own UTF-8. A wide one has four bytes for each,
whatever they are. Its `SHIFT` is 0 or 2, and turns a number of characters into one of bytes.

Widening moves the characters. So the `Address` of one is its string's, with a position, and each use looks it up.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from xero_core.codegen.ir import Value, i64
from xero_core.sema.layout import CAPACITY, DATA, LENGTH, SHIFT
from xero_core.sema.model.types import CHAR

if TYPE_CHECKING:
    from xero_core.codegen.function_builder import Address, FunctionBuilder

NARROW, WIDE = i64(0), i64(2)
_LAST_NARROW: Final = Value("i32", "127")


def is_narrow(code: FunctionBuilder, string: Address) -> Value:
    return code.compare("eq", code.get(string, SHIFT), NARROW)


def is_wide_char(code: FunctionBuilder, char: Value) -> Value:
    return code.compare("ugt", char, _LAST_NARROW)


def load(code: FunctionBuilder, string: Address, index: Value) -> Value:
    data, shift = code.get(string, DATA), code.get(string, SHIFT)
    if not code.is_optimised:
        return code.runtime("xero.char_at", data, shift, index)
    char = code.scratch(CHAR)
    for width in _each_width(code, shift):
        with _as_characters(code, data, index, width) as pointer:
            stored = code.value(width, f"load {width}, {pointer}")
        code.store(char, code.cast("zext nneg", stored, "i32"))
    return code.load(char)


def store(code: FunctionBuilder, string: Address, index: Value, char: Value) -> None:
    if not code.is_optimised:
        code.runtime("xero.set_char", string.pointer, index, char, code.site)
        return
    admit(code, string, char)
    put(code, string, index, char)


def admit(code: FunctionBuilder, string: Address, char: Value) -> None:
    """Widen the string if it could not hold `char`."""
    with code.when(is_wide_char(code, char)):
        widen(code, string)


def put(code: FunctionBuilder, string: Address, index: Value, char: Value) -> None:
    """Store a character that the string can hold."""
    data = code.get(string, DATA)
    for width in _each_width(code, code.get(string, SHIFT)):
        stored = code.cast("trunc", char, width)
        with _as_characters(code, data, index, width) as pointer:
            code.do(f"store {stored}, {pointer}")


def widen(code: FunctionBuilder, string: Address) -> None:
    with code.when(code.unlikely(is_narrow(code, string))):
        # The parts go and come back in registers, as for growing.
        parts = [code.get(string, index) for index in (DATA, LENGTH, CAPACITY)]
        widened = code.runtime("xero.widened", *parts, code.site)
        code.set(string, DATA, code.value("ptr", f"extractvalue {widened}, 0"))
        code.set(string, CAPACITY, code.value("i64", f"extractvalue {widened}, 1"))
        code.set(string, SHIFT, WIDE)


def parts(code: FunctionBuilder, string: Address) -> tuple[Value, Value, Value]:
    """What the run time takes for a string that it only reads."""
    return code.get(string, DATA), code.get(string, SHIFT), code.get(string, LENGTH)


def _each_width(code: FunctionBuilder, shift: Value) -> Iterator[str]:
    """Give the LLVM type of a character for each width. What the caller writes meanwhile runs only for that width."""
    wide, end = code.fresh("wide"), code.fresh("end")
    code.jump_unless(code.compare("eq", shift, NARROW), wide)
    yield "i8"
    code.jump(end)
    code.place(wide)
    yield "i32"
    code.place(end)


@contextmanager
def _as_characters(code: FunctionBuilder, data: Value, index: Value, width: str) -> Iterator[Value]:
    """The address of a character. The access written meanwhile has the alias tag of a `char`, at either width."""
    pointer = code.value("ptr", f"getelementptr inbounds {width}, {data}, {index}")
    with code.touching_only(code.element_at(pointer, CHAR)):
        yield pointer
