"""Recognising that memory has run out, which Python reports through several kinds of exception."""

import errno
import mmap
from contextlib import AbstractContextManager

OUT_OF_MEMORY = "the compiler ran out of memory"

_RESERVE_BYTES = 4 << 20
_SYSTEM_MESSAGES = (
    "failed to map segment",  # Of a shared library.
    "cannot map zero-fill pages",
    "can't start new thread",
    "error return without exception set",  # There was no room for a call's frame.
    "returned NULL without setting an exception",
)


def memory_in_reserve() -> AbstractContextManager[object]:
    """Holds some address space until the block ends, which leaves enough to report that memory has run out."""
    return mmap.mmap(-1, _RESERVE_BYTES)


def is_lack_of_memory(error: BaseException | None) -> bool:
    while error is not None:
        if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
            return True
        is_from_system = isinstance(error, ImportError | OSError | RuntimeError | SystemError)
        if is_from_system and any(message in str(error) for message in _SYSTEM_MESSAGES):
            return True
        error = error.__context__
    return False
