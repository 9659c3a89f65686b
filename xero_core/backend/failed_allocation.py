"""Gives a message when LLVM runs out of memory. It is C++ that cannot unwind, so it would otherwise abort."""

import ctypes
import mmap
import os
import sys
import threading
import time
from contextlib import suppress

from xero_core.backend.llvm_library import LIBRARY
from xero_core.lack_of_memory import OUT_OF_MEMORY

_SET_NEW_HANDLER = "_ZSt15set_new_handlerPFvvE"
"""`std::set_new_handler`, as GCC and Clang name it."""
_MESSAGE = f"error: {OUT_OF_MEMORY}\n".encode()
_ROOM_BYTES = 200 << 20
"""The address space that a compilation takes, most of it for a new thread's stack and heap."""

_thread = threading.local()
_ending = threading.Lock()
_is_program_running = False


def end_on_failed_allocation(should_end: bool) -> None:
    """Set or remove the handler. Remove it after compiling, since the program may call C++ of its own."""
    _thread.is_compiling = should_end
    # Where the C++ name differs, as with MSVC, nothing is set, and LLVM aborts without our message.
    with suppress(AttributeError):
        getattr(LIBRARY, _SET_NEW_HANDLER)(_HANDLER if should_end else None)


def spare_program() -> None:
    """From now on this process is a program's, and a failed allocation halts only the thread that was compiling."""
    global _is_program_running
    _is_program_running = True


def require_room() -> None:
    """Raise `OSError` if a limit leaves too little to compile in. Some of LLVM's allocations bypass the handler."""
    if sys.platform != "win32":
        mmap.mmap(-1, _ROOM_BYTES, mmap.MAP_PRIVATE).close()


def _on_failure() -> None:
    if not _is_program_running:
        _end()
    while getattr(_thread, "is_compiling", False):
        time.sleep(3600)
    # The allocation is the program's own. C++ tries it again, and then throws.
    end_on_failed_allocation(False)


def _end() -> None:
    try:
        _ending.acquire()  # Several threads may fail at once.
        os.write(2, _MESSAGE)
    finally:
        os._exit(1)


_HANDLER = ctypes.CFUNCTYPE(None)(_on_failure)
