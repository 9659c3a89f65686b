"""A value as `{value:?}` writes it, but cut short, and without running a `@print`."""

from __future__ import annotations

import math
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import assert_never

from xero_core.debugger.memory import Unreadable
from xero_core.debugger.values import Reader, Shape, Stale, Value, shape_of
from xero_core.sema import layout
from xero_core.sema.model import types

_CUT = "..."
_ESCAPES = {code: f"\\u{{{code:x}}}" for code in (*range(0x20), 0x7F)}
_ESCAPES |= str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "\0": "\\0"})
_F32 = struct.Struct("=f")


class _Full(Exception):
    pass


def debug_form(reader: Reader, value: Value, most: int) -> str:
    """Of at most `most` characters."""
    writer = _Writer(reader, most)
    with suppress(_Full):
        writer.write(value)
    text = "".join(writer.pieces)
    return text if len(text) <= most else text[: most - len(_CUT)] + _CUT


class _Writer:
    def __init__(self, reader: Reader, room: int) -> None:
        self.pieces: list[str] = []
        self._reader = reader
        self._room = room

    def write(self, value: Value) -> None:
        count, room = len(self.pieces), self._room
        try:
            self._write(value)
        except Unreadable as error:
            self.pieces[count:], self._room = [], room
            self._add("<stale view>" if isinstance(error, Stale) else "<unreadable>")

    def _write(self, value: Value) -> None:
        reader, type = self._reader, value.type
        match shape := shape_of(type):
            case Shape.SCALAR:
                self._add(_scalar(reader.number(value), type))
            case Shape.TEXT:
                self._add(_quoted(reader.text(value, self._room), '"'))
            case Shape.ELEMENTS:
                self._list("[", (("", reader.element(value, index)) for index in range(reader.length(value))), "]")
            case Shape.ENTRIES:
                self._entries(value)
            case Shape.STRUCT:
                assert isinstance(type, types.StructType)
                fields = [(f"{name} = ", field) for name, field in value.parts()]
                self._list(f"{type.symbol.name} {{{' ' * bool(fields)}", fields, f"{' ' * bool(fields)}}}")
            case Shape.TUPLE:
                self._list("(", [("", part) for _, part in value.parts()], ")")
            case Shape.RANGE:
                bounds = [_scalar(reader.number(value.part(index)), type.parts[0]) for index in range(layout.IS_CLOSED)]
                self._add(f"[{' : '.join(bounds)}{']' if reader.number(value.part(layout.IS_CLOSED)) else ')'}")
            case Shape.VARIANT:
                variant, payloads = reader.variant(value)
                self._add(variant.full_name)
                if payloads:
                    self._list("(", [("", payload) for payload in payloads], ")")
            case Shape.TRAIT:
                if content := reader.content(value):
                    self.write(content)
                else:
                    self._add("none")
            case Shape.FUNCTION:
                self._add(type.full_name.removeprefix("fn"))
            case _:
                assert_never(shape)

    def _list(self, opening: str, items: Iterable[tuple[str, Value]], closing: str) -> None:
        self._add(opening)
        for index, (label, item) in enumerate(items):
            self._add(f", {label}" if index else label)
            self.write(item)
        self._add(closing)

    def _entries(self, map: Value) -> None:
        self._add("{")
        for index, (_, entry) in enumerate(self._reader.entries(map)):
            self._add(", " if index else "")
            self.write(entry.part(layout.KEY))
            if types.is_map(map.type):
                self._add(": ")
                self.write(entry.part(layout.VALUE))
        self._add("}")

    def _add(self, text: str) -> None:
        self.pieces.append(text)
        self._room -= len(text)
        if self._room < 0:
            raise _Full


def _scalar(number: int | float, type: types.Type) -> str:
    if isinstance(number, float):
        return repr(_shortest_f32(number) if type is types.F32 and math.isfinite(number) else number)
    if type is types.BOOL:
        return "true" if number else "false"
    if type is types.CHAR:
        if number > sys.maxunicode:
            raise Unreadable
        return _quoted(chr(number), "'")
    return hex(number) if types.is_pointer(type) else str(number)


def _quoted(text: str, quote: str) -> str:
    return quote + text.translate(_ESCAPES).replace(quote, "\\" + quote) + quote


def _shortest_f32(number: float) -> float:
    """At a power of two, the decimal above may read back as the number where the nearest one does not."""
    for decimals in range(9):
        digits, exponent = f"{abs(number):.{decimals}e}".replace(".", "").split("e")
        for candidate in (int(digits), int(digits) + 1):
            decimal = math.copysign(float(f"{candidate}e{int(exponent) - decimals}"), number)
            with suppress(OverflowError):
                if _F32.unpack(_F32.pack(decimal))[0] == number:
                    return decimal
    return number
