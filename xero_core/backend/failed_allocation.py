"""Gives a message when LLVM runs out of memory. It is C++ that cannot unwind, so it would otherwise abort."""

import ctypes
import os
from contextlib import suppress

from xero_core.backend.llvm_library import LIBRARY
from xero_core.lack_of_memory import OUT_OF_MEMORY

_SET_NEW_HANDLER = "_ZSt15set_new_handlerPFvvE"
"""`std::set_new_handler`, as GCC and Clang name it."""
_MESSAGE = f"error: {OUT_OF_MEMORY}\n".encode()


def end_on_failed_allocation(should_end: bool) -> None:
    """Set or remove the handler. Remove it after compiling, since the program may call C++ of its own."""
    # Where the C++ name differs, as with MSVC, nothing is set, and LLVM aborts without our message.
    with suppress(AttributeError):
        getattr(LIBRARY, _SET_NEW_HANDLER)(_HANDLER if should_end else None)


def _end() -> None:
    try:
        os.write(2, _MESSAGE)
    finally:
        os._exit(1)


_HANDLER = ctypes.CFUNCTYPE(None)(_end)
