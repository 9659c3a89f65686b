"""Runs inside gdb, and prints values in their debug form. `gdb_script.py` puts this text into the executable.

It reads a value's bytes by its *shape*, and trusts none of them: a variable may have no value yet.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from typing import Any

Shape = dict[str, Any]
"""A type's `kind` and `size`, the offset of each of its run-time fields, and the numbers of the shapes within it."""

_MOST_WHEN_UNLIMITED = 100_000
_DEEPEST = 20
_LONGEST = 1 << 40
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r", "\0": "\\0"}


class Printer:
    """Writes one value, with at most as many elements in all as gdb's `print elements` allows."""

    def __init__(self, gdb: Any, shapes: list[Shape], number: int, address: int) -> None:
        self._gdb = gdb
        self._shapes = shapes
        self._root = number, address
        self._limit = self._left = gdb.parameter("print elements") or _MOST_WHEN_UNLIMITED
        self._depth = 0

    def to_string(self) -> str:
        self._left = self._limit
        charset = self._gdb.host_charset()
        return "".join([one if one.encode(charset, "ignore") else _by_code(one) for one in self._value(*self._root)])

    def _value(self, number: int, address: int) -> str:
        if self._depth > _DEEPEST:
            return "..."
        shape = self._shapes[number]
        self._depth += 1
        try:
            return str(getattr(self, f"_{shape['kind']}")(shape, address))
        except (self._gdb.error, ValueError, LookupError, OverflowError):
            return "<invalid>"
        finally:
            self._depth -= 1

    def _bytes(self, address: int, size: int) -> bytes:
        return bytes(self._gdb.selected_inferior().read_memory(address, size)) if size else b""

    def _word(self, address: int, size: int = 8) -> int:
        return int.from_bytes(self._bytes(address, size), "little")

    def _length(self, address: int) -> int:
        if (length := self._word(address)) > _LONGEST:
            raise ValueError
        return length

    def _joined(self, items: Iterable[str]) -> str:
        shown: list[str] = []
        for item in items:
            if self._left <= 0:
                return ", ".join([*shown, "..."])
            self._left -= 1
            shown.append(item)
        return ", ".join(shown)

    def _run(self, element: int, start: int, count: int) -> str:
        size = self._shapes[element]["size"]
        self._bytes(start, min(count, 1))
        return f"[{self._joined(self._value(element, start + index * size) for index in range(count))}]"

    # One method for each kind

    def _integer(self, shape: Shape, address: int) -> int:
        return int.from_bytes(self._bytes(address, shape["size"]), "little", signed=shape["is_signed"])

    def _float(self, shape: Shape, address: int) -> str:
        form, stored = "<f" if shape["size"] == 4 else "<d", self._bytes(address, shape["size"])
        (exact,) = struct.unpack(form, stored)
        for digits in range(1, 10) if form == "<f" else ():
            rounded = float(f"{exact:.{digits}g}")
            if abs(rounded) < 3.4028236e38 and struct.pack(form, rounded) == stored:
                return repr(rounded)
        return repr(exact)

    def _bool(self, shape: Shape, address: int) -> str:
        return ("false", "true")[self._word(address, 1)]

    def _char(self, shape: Shape, address: int) -> str:
        return _literal(chr(self._word(address, 4)), "'")

    def _pointer(self, shape: Shape, address: int) -> str:
        return hex(self._word(address))

    def _label(self, shape: Shape, address: int) -> Any:
        return shape["text"]

    def _string(self, shape: Shape, address: int, window: tuple[int, int] | None = None) -> str:
        offset, length = window or (0, self._length(address + shape["length"]))
        width, encoding = {0: (1, "ascii"), 2: (4, "utf-32-le")}[self._word(address + shape["shift"])]
        stored = self._bytes(self._word(address + shape["data"]) + offset * width, min(length, self._limit) * width)
        return _literal(stored.decode(encoding), '"') + ("..." if length > self._limit else "")

    def _array(self, shape: Shape, address: int, window: tuple[int, int] | None = None) -> str:
        offset, length = window or (0, self._length(address + shape["length"]))
        start = self._word(address + shape["data"]) + offset * self._shapes[shape["element"]]["size"]
        return self._run(shape["element"], start, length)

    def _fixed_array(self, shape: Shape, address: int) -> str:
        return self._run(shape["element"], address, shape["count"])

    def _view(self, shape: Shape, address: int) -> str:
        owner = self._shapes[shape["viewed"]]
        window = self._length(address + shape["offset"]), self._length(address + shape["length"])
        show = self._string if owner["kind"] == "string" else self._array
        return show(owner, self._word(address + shape["owner"]), window)

    def _map(self, shape: Shape, address: int) -> str:
        start, used = self._word(address + shape["entries"]), self._length(address + shape["used"])
        if not self._word(address + shape["length"]) <= used <= self._word(address + shape["capacity"]):
            raise ValueError
        size = self._shapes[shape["entry"]]["size"]

        def entries() -> Iterator[str]:
            for entry in range(start, start + used * size, size):
                if self._word(entry + shape["link"], 4) != shape["removed"]:
                    yield self._value(shape["entry"], entry)

        return f"{{{self._joined(entries())}}}"

    def _record(self, shape: Shape, address: int) -> str:
        parts = [before + self._value(number, address + offset) for before, number, offset in shape["parts"]]
        return "".join([*parts, shape["end"]])

    def _box(self, shape: Shape, address: int) -> str:
        self._left -= 1
        return self._value(shape["content"], self._word(address)) if self._left >= 0 else "(...)"

    def _enum(self, shape: Shape, address: int) -> str:
        name, payloads, offset = shape["variants"][self._word(address, 4)]
        return str(name) + ("" if payloads is None else self._value(payloads, address + offset))

    def _range(self, shape: Shape, address: int) -> str:
        left, step, right = [self._value(shape["bound"], address + shape[one]) for one in ("left", "step", "right")]
        return f"[{left} : {step} : {right}{']' if self._word(address + shape['closed'], 1) else ')'}"

    def _trait(self, shape: Shape, address: int) -> str:
        number = self._word(address + shape["type"])
        return self._value(shape["contents"][number], self._word(address + shape["content"])) if number else "none"


def _by_code(char: str) -> str:
    return f"\\u{{{ord(char):x}}}"


def _literal(text: str, quote: str) -> str:
    escapes = {**_ESCAPES, quote: f"\\{quote}"}
    return quote + "".join([escapes.get(c) or (_by_code(c) if c < " " or c == "\x7f" else c) for c in text]) + quote


def register(gdb: Any, shapes: list[Shape], numbers: dict[str, int]) -> None:
    """Have gdb use a `Printer` for values whose type has one of these names, and go up to a fault's line."""

    def find(value: Any) -> Printer | None:
        is_reference = value.type.code == gdb.TYPE_CODE_REF
        number = numbers.get((value.type.target() if is_reference else value.type).name)
        if number is None or value.is_optimized_out:
            return None
        address = (value.referenced_value() if is_reference else value).address
        return None if address is None else Printer(gdb, shapes, number, int(address))

    def select_faulting_frame(event: Any) -> None:
        frame, is_fault = gdb.newest_frame(), False
        for _ in range(_DEEPEST):
            if frame is None:
                return
            is_fault = is_fault or frame.name() == "xero.stop_in_debugger"
            if is_fault and frame.find_sal().symtab:
                frame.select()
                gdb.execute("frame")
                return
            frame = frame.older()

    gdb.current_objfile().pretty_printers.append(find)
    # gdb runs the script anew for each executable that it loads, and one handler serves them all.
    if not hasattr(gdb, "xero_on_stop"):
        gdb.xero_on_stop = select_faulting_frame
        gdb.events.stop.connect(select_faulting_frame)
