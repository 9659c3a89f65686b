"""A debugged program's standard streams. However often it is replayed, its output is shown once."""

from __future__ import annotations

import codecs
import ctypes
import os
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from tempfile import mkstemp
from typing import Literal

from xero_core.debugger.machine import Machine

Channel = Literal["stdout", "stderr", "console"]
"""The debugger's own remarks go to the console."""
OutputHandler = Callable[[Channel, str], None]

_CHANNELS: dict[int, Channel] = {1: "stdout", 2: "stderr"}
_LONGEST_PIECE = 1 << 20
_BUFFER_WORDS = ("buffered", "capture", "capture_start")


class _Spool:
    """A temporary file behind a descriptor. It is opened twice, or on Windows reading would move the place to write."""

    def __init__(self, descriptor: int) -> None:
        created, name = mkstemp()
        os.close(created)
        flags = getattr(os, "O_TEMPORARY", 0) | getattr(os, "O_BINARY", 0)
        self._reading = os.open(name, os.O_RDONLY | flags)
        self._writing = os.open(name, os.O_WRONLY | os.O_APPEND | flags)
        if sys.platform != "win32":
            os.unlink(name)
        os.dup2(self._writing, descriptor)
        self._taken = 0

    def take(self) -> bytes:
        is_more = os.fstat(self._reading).st_size > self._taken
        piece = os.read(self._reading, _LONGEST_PIECE) if is_more else b""
        self._taken += len(piece)
        return piece

    def empty_if_long(self) -> None:
        """All must have been taken."""
        if self._taken > _LONGEST_PIECE:
            os.ftruncate(self._writing, 0)
            os.lseek(self._writing, 0, os.SEEK_SET)
            self._taken = os.lseek(self._reading, 0, os.SEEK_SET)


class Output:
    """It takes over this process's descriptors 1 and 2, which C writes to."""

    def __init__(self, machine: Machine, on_output: OutputHandler) -> None:
        self._saved = machine.saved
        self._on_output = on_output
        self._shown = 0
        self._decoders = {number: codecs.getincrementaldecoder("utf-8")("replace") for number in _CHANNELS}
        address_of = machine.loaded.address_of
        self._buffer = address_of("xero.buffer")
        self._words = [ctypes.c_int64.from_address(address_of(f"xero.{name}")) for name in _BUFFER_WORDS]
        self._stream = ctypes.c_int32.from_address(address_of("xero.stream"))
        self._lock = threading.Lock()
        self._spools = {number: _Spool(number) for number in _CHANNELS}

    def show_flushed(self) -> None:
        """The program is emptying its buffer."""
        self._saved.output_position += self.show_pending()

    def show_pending(self) -> int:
        """Show what C has written, and then what is new in the buffer. Gives the length of the buffer's output."""
        self.show_output_of_c()
        pending, position = self.pending(), self._saved.output_position
        if position + len(pending) > self._shown:
            with self._lock:
                self._show(self._stream.value, pending[max(0, self._shown - position) :])
            self._shown = position + len(pending)
        return len(pending)

    def pending(self) -> bytes:
        """The output in the buffer, without what a format string is capturing."""
        buffered, capture, capture_start = self._words
        return ctypes.string_at(self._buffer, capture_start.value if capture.value else buffered.value)

    def set_aside(self) -> Callable[[], None]:
        """Empty the buffer for an expression, and give what fills it again."""
        values = [word.value for word in (*self._words, self._stream)]
        content = ctypes.string_at(self._buffer, values[0])
        self._words[0].value = self._words[1].value = 0
        self._stream.value = 1

        def put_back() -> None:
            ctypes.memmove(self._buffer, content, len(content))
            for word, value in zip((*self._words, self._stream), values, strict=True):
                word.value = value

        return put_back

    def forget_future(self) -> None:
        """What the program writes from now on is new."""
        self._shown = self._saved.output_position + len(self.pending())

    def show_output_of_c(self, may_empty: bool = True) -> None:
        """Another thread may call this while C is at work, but then the files must not be emptied."""
        with self._lock:
            for number, spool in self._spools.items():
                while piece := spool.take():
                    self._show(number, piece)
                if may_empty:
                    spool.empty_if_long()

    def _show(self, stream: int, data: bytes) -> None:
        if text := self._decoders[stream].decode(data):
            self._on_output(_CHANNELS[stream], text)


class Input:
    """It takes over this process's descriptor 0. Any thread may add to it."""

    def __init__(self, machine: Machine) -> None:
        self._host, self._saved = machine.host, machine.saved
        self._given = ctypes.create_string_buffer(1)
        self._typed = SimpleQueue[bytes]()
        """An empty piece is the end."""
        self._has_ended = False
        # C cannot be replayed, so where it may read the input, it gets all of that, and the program a line at a time.
        self._is_shared = machine.program.has_c_with_state
        self._next_of_c = ctypes.CFUNCTYPE(ctypes.c_int)(machine.loaded.address_of("xero.next_input_of_c"))
        if self._is_shared:
            reading, writing = os.pipe()
            os.dup2(reading, 0)
            threading.Thread(target=self._feed, args=(writing,), daemon=True).start()

    def add(self, text: str) -> None:
        if text:
            self._typed.put(text.encode(errors="replace"))

    def end(self) -> None:
        self._typed.put(b"")

    def refill(self) -> bool | None:
        """Whether there is more for the program to read. None if that is not known yet."""
        if self._saved.input_position < self._host.input_length:
            return True
        if not self._has_ended:
            if not self._is_shared and self._typed.empty():
                return None
            piece = self._line_of_c() if self._is_shared else self._typed.get()
            self._has_ended = not piece
            self._append(piece)
        return not self._has_ended

    def _line_of_c(self) -> bytes:
        line = bytearray()
        while not line.endswith(b"\n") and (byte := self._next_of_c()) >= 0:
            line.append(byte)
        return bytes(line)

    def _append(self, piece: bytes) -> None:
        length = self._host.input_length
        if length + len(piece) > len(self._given):
            self._given = ctypes.create_string_buffer(self._given[:length], 2 * length + len(piece))  # type: ignore[arg-type]
        self._host.input, self._host.input_length = ctypes.addressof(self._given), length + len(piece)
        ctypes.memmove(self._host.input + length, piece, len(piece))

    def _feed(self, descriptor: int) -> None:
        with open(descriptor, "wb") as pipe:
            while piece := self._typed.get():
                pipe.write(piece)
                pipe.flush()
