"""Data breakpoints. Each watches a path, such as `rows[2].name`.

Reading the path's value notes the memory that it looked at. The program compares that memory at each step, and stops if
any has changed. Only then is the path read again, which may find that the value has merely moved.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple, assert_never

from xero_core.codegen.debugged import ENTRY_CLOCK
from xero_core.debugger.children import child_named
from xero_core.debugger.errors import Refused
from xero_core.debugger.frames import Frame, Frames, Life
from xero_core.debugger.machine import NEVER, Machine
from xero_core.debugger.memory import WORD, Bound, Reading, Unreadable
from xero_core.debugger.values import Reader, Shape, Value, shape_of
from xero_core.sema import layout

_MOST_READINGS = 20_000
_WAS_ABOVE, _WAS_NOT_ABOVE = -1, -2
"""In place of the size of a guard: see `xero.has_guard_changed` in `codegen/runtime/debugger.ll`."""


class Path(NamedTuple):
    life: Life
    """For a local variable, the path is only that of one call."""
    names: tuple[str, ...] = ()


class Watchpoint:
    def __init__(self, path: Path, sees_creation: bool = False) -> None:
        self.path = path
        self.sees_creation = sees_creation
        """Whether it counts as a change that the path comes to exist."""
        self.content: Hashable = None
        """Equal for equal values. None while the path does not exist."""
        self.readings: list[Reading | Bound] = []
        self.positions = [0] * len(path.names)


class Watchpoints:
    def __init__(self, machine: Machine, frames: Frames, reader: Reader) -> None:
        self.all: Sequence[Watchpoint] = ()
        self.wake_clock = NEVER
        """When a call begins that one of them waits for."""
        self.address = 0
        """That of the guards, or zero if there are none."""
        self._machine = machine
        self._frames = frames
        self._reader = reader

    def require_small(self, path: Path) -> None:
        """Raises `Refused` for a value that would slow each step too much."""
        self._read(Watchpoint(path), _MOST_READINGS)

    def look(self) -> list[Watchpoint]:
        """Give those whose values have changed since the last look, and guard what they are now."""
        changed, self.wake_clock = [], NEVER
        for one in self.all:
            before = one.content
            self._read(one, sys.maxsize)
            if one.content is not None and one.content != before and (before is not None or one.sees_creation):
                changed.append(one)
        words: list[int] = []
        for reading in [reading for one in self.all for reading in one.readings]:
            if isinstance(reading, Bound):
                words += [reading.address, _WAS_ABOVE if reading.is_above else _WAS_NOT_ABOVE, reading.limit]
            else:
                content = ctypes.cast(ctypes.c_char_p(reading.content), ctypes.c_void_p).value or 0
                words += [reading.address, len(reading.content), content]
        self._guards = (ctypes.c_int64 * (len(words) + 1))(*words)
        self.address = ctypes.addressof(self._guards) if words else 0
        return changed

    def _read(self, watchpoint: Watchpoint, most: int) -> None:
        watchpoint.readings, watchpoint.content = [], None
        try:
            with self._reader.memory.noting(watchpoint.readings):
                if value := self._find(watchpoint):
                    watchpoint.content = self._content(value, watchpoint.readings, most)
        except Unreadable:
            pass
        # C may free what lies behind a `ptr`, and the program compares without a check. So only the first
        # readings are kept, which tell whether the variable is alive.
        if self._machine.program.mir.reads_raw_memory and not all(map(self._is_own, watchpoint.readings)):
            watchpoint.readings, watchpoint.content = watchpoint.readings[:2], None

    def _is_own(self, reading: Reading | Bound) -> bool:
        return self._machine.holds(reading.address)

    def _find(self, watchpoint: Watchpoint) -> Value | None:
        (variable, frame, holder), names = watchpoint.path
        memory = self._reader.memory
        if frame and not self._is_under_way(frame):
            if self._machine.saved.clock <= frame.entry_clock:
                self.wake_clock = min(self.wake_clock, frame.entry_clock + 1)
            return None
        if frame:
            memory.word(frame.address + ENTRY_CLOCK * WORD.size)
        if not (address := memory.word(holder)):
            return None
        value = Value(variable.place.type, address, self._machine.program.mir.types)
        for depth, name in enumerate(names):
            child = child_named(self._reader, value, name, watchpoint.positions[depth])
            if child is None:
                return None
            value, watchpoint.positions[depth] = child.value, child.position
        return value

    def _is_under_way(self, frame: Frame) -> bool:
        found = next((one for one in self._frames if one.address >= frame.address), None)
        return bool(
            found
            and (found.address, found.function, found.entry_clock) == (frame.address, frame.function, frame.entry_clock)
        )

    def _content(self, whole: Value, readings: list[Reading | Bound], most: int) -> Hashable:
        content, pending = list[Hashable]([whole.type]), [whole]
        while pending:
            own, parts = self._taken_apart(pending.pop())
            content.append(own)
            pending += islice(parts, most)
            if len(readings) + len(pending) > most:
                raise Refused("this value has too many parts to watch; choose one of them")
        return tuple(content)

    def _taken_apart(self, value: Value) -> tuple[Hashable, Iterable[Value]]:
        reader = self._reader
        match shape := shape_of(value.type):
            case Shape.SCALAR | Shape.FUNCTION:
                return reader.memory.read(value.address, value.size), []
            case Shape.TEXT:
                return reader.text(value, sys.maxsize), []
            case Shape.ELEMENTS:
                if not (length := reader.length(value)):
                    return 0, []
                last = reader.element(value, length - 1)
                size, start = last.size, last.address - (length - 1) * last.size
                if layout.is_scalar(last.type):
                    return reader.memory.read(start, length * size), []
                return length, (last._replace(address=start + index * size) for index in range(length))
            case Shape.ENTRIES:
                parts = (part for _, entry in reader.entries(value) for _, part in entry.parts()[layout.KEY :])
                return reader.length(value), parts
            case Shape.STRUCT | Shape.TUPLE | Shape.RANGE:
                return None, [part for _, part in value.parts()]
            case Shape.VARIANT:
                return reader.variant(value)
            case Shape.TRAIT:
                content = reader.content(value)
                return (content.type, [content]) if content else (None, [])
            case _:
                assert_never(shape)
