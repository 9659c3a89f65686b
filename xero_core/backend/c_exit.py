"""C's `exit` in a process that has both a program and LLVM, on Linux and macOS.

It runs the handlers with which a library may save its data, but also LLVM's destructors. Windows needs none of this:
however a process exits there, its other threads end first, and then each DLL's handlers run.
"""

import ctypes
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Ending(ctypes.Structure):
    """See `codegen/runtime/tiered_exit.ll`."""

    _fields_ = (("is_optimising", ctypes.c_int64), ("is_stopped", ctypes.c_int64), ("has_handlers", ctypes.c_int64))

    @contextmanager
    def turn_to_optimise(self) -> Iterator[bool]:
        """Gives whether LLVM may still be used. If so, `exit` waits until the block ends."""
        self.is_optimising = True
        try:
            time.sleep(0)  # A call of the system keeps the processor from reading below before it has written above.
            yield not self.is_stopped
        finally:
            self.is_optimising = False


def call_first_at_exit(address: int) -> None:
    """Have `exit` call that function. Call this on the thread that will run the program."""
    c_library, function = ctypes.CDLL(None), ctypes.c_void_p(address)
    # A thread's own destructors run ahead of every handler, even of those that LLVM has yet to register.
    with suppress(AttributeError):
        c_library["_tlv_atexit" if sys.platform == "darwin" else "__cxa_thread_atexit_impl"](function, None, function)
    # This is for an `exit` on a thread that a library has started.
    c_library["__cxa_atexit"](function, None, None)


def exit_through_c(status: int) -> None:
    ctypes.CDLL(None).exit(status)
