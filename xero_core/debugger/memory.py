"""The stretches of memory that a debugged program lives in, and reading them without any risk of a crash."""

from __future__ import annotations

import ctypes
import mmap
import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

WORD = struct.Struct("=q")
_SMALLEST_RESERVATION = 1 << 25
_PIPEFUL = 4096

if sys.platform == "win32":
    _SYSTEM = ctypes.WinDLL("kernel32")
    _SYSTEM.VirtualAlloc.restype = ctypes.c_void_p
else:
    _SYSTEM = ctypes.CDLL(None)
    _NO_RESERVE = 0x4000 if sys.platform == "linux" else 0


class Unreadable(Exception):
    """There is no memory at an address, or it holds what no value can."""


class Reservation:
    """Addresses that are set aside: as many as were asked for, or under a limit, fewer."""

    def __init__(self, size: int) -> None:
        while not (start := self._reserve(size)):
            size //= 2
            if size < _SMALLEST_RESERVATION:
                raise MemoryError
        self.start, self.end = start, start + size

    def commit(self, start: int, end: int) -> bool:
        """Make these addresses usable, if there is the memory. Only Windows needs to be told."""
        if not self.start <= start <= end <= self.end:
            return False
        if sys.platform == "win32":
            # MEM_COMMIT, PAGE_READWRITE
            return bool(_SYSTEM.VirtualAlloc(ctypes.c_void_p(start), ctypes.c_size_t(end - start), 0x1000, 4))
        return True

    def guard(self, size: int) -> None:
        """Have any access to its first bytes crash."""
        if sys.platform != "win32":
            _SYSTEM.mprotect(ctypes.c_void_p(self.start), ctypes.c_size_t(size), 0)

    def grow_as_stack_below(self, address: int) -> None:
        """Have Windows commit the pages below as they are reached, while the thread has this as its stack."""
        if sys.platform == "win32":
            # MEM_COMMIT, PAGE_READWRITE | PAGE_GUARD
            _SYSTEM.VirtualAlloc(ctypes.c_void_p(address - mmap.PAGESIZE), ctypes.c_size_t(1), 0x1000, 0x104)

    def _reserve(self, size: int) -> int | None:
        if sys.platform == "win32":
            # MEM_RESERVE, PAGE_READWRITE
            address: int | None = _SYSTEM.VirtualAlloc(None, ctypes.c_size_t(size), 0x2000, 4)
            return address
        try:
            self._mapping = mmap.mmap(-1, size, mmap.MAP_PRIVATE | _NO_RESERVE)
        except OSError:
            return None
        return address_of(self._mapping)


def physical_memory() -> int:
    """How large a heap may grow. Windows has a limit of its own, on what is committed."""
    if sys.platform == "win32":
        return 1 << 38
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def address_of(buffer: mmap.mmap | bytearray) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def word_at(address: int) -> int:
    """For an address that is known to be good."""
    return ctypes.c_int64.from_address(address).value


class Reading(NamedTuple):
    address: int
    content: bytes


class Bound(NamedTuple):
    """The finding that the number at an address is above a limit, or is not."""

    address: int
    limit: int
    is_above: bool


class Memory:
    """Reads at any address. One that is not known to be the program's is read by the system, which checks it."""

    def __init__(self) -> None:
        self.known: dict[object, range] = {}
        self._noted: list[Reading | Bound] | None = None
        if sys.platform != "win32":
            self._pipe = os.pipe()

    def read(self, address: int, size: int) -> bytes:
        is_known = any(address in known and address + size <= known.stop for known in self.known.values())
        content = ctypes.string_at(address, size) if is_known or not size else self._read_by_system(address, size)
        if self._noted is not None and size:
            self._noted.append(Reading(address, content))
        return content

    def word(self, address: int) -> int:
        number: int = WORD.unpack(self.read(address, WORD.size))[0]
        return number

    def is_above(self, address: int, limit: int) -> bool:
        with self.noting(None):
            is_above = self.word(address) > limit
        if self._noted is not None:
            self._noted.append(Bound(address, limit, is_above))
        return is_above

    @contextmanager
    def noting(self, noted: list[Reading | Bound] | None) -> Iterator[None]:
        """Add to `noted` all that is read in the block. While that stays the same, so does what was made of it."""
        outer, self._noted = self._noted, noted
        try:
            yield
        finally:
            self._noted = outer

    def _read_by_system(self, address: int, size: int) -> bytes:
        pieces = []
        for start in range(address, address + size, _PIPEFUL):
            count = min(_PIPEFUL, address + size - start)
            pieces.append(self._read_piece(ctypes.c_void_p(start), count) if 0 < start < 1 << 63 else b"")
            if len(pieces[-1]) != count:
                raise Unreadable
        return b"".join(pieces)

    def _read_piece(self, start: ctypes.c_void_p, count: int) -> bytes:
        if sys.platform == "win32":
            piece, this_process = ctypes.create_string_buffer(count), ctypes.c_void_p(-1)
            is_read = _SYSTEM.ReadProcessMemory(this_process, start, piece, ctypes.c_size_t(count), None)
            return piece.raw if is_read else b""
        written = _SYSTEM.write(self._pipe[1], start, ctypes.c_size_t(count))
        return os.read(self._pipe[0], written) if written > 0 else b""
