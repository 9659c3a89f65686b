"""Loads an object file into this process and calls its `main`."""

import ctypes
import os
import signal
from collections.abc import Sequence
from typing import NoReturn

from llvmlite import binding

from xero_core.backend.errors import BackendError

_Main = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p))


class LoadedProgram:
    def __init__(self, object_code: bytes) -> None:
        self._jit = binding.create_lljit_compiler(use_jit_link=True)
        builder = binding.JITLibraryBuilder().add_object_img(object_code).add_current_process().export_symbol("main")
        try:
            self._library = builder.link(self._jit, "program")
        except RuntimeError as error:
            # LLVM has named any missing symbol on standard error.
            raise BackendError(f"cannot load the program: {error}") from error

    def run_and_exit(self, argv: Sequence[str]) -> NoReturn:
        """Give this process over to the program, which finds it as an executable would. Flush Python's output first."""
        # Python's handler would hear Ctrl+C only once the program had ended.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        pointers = (ctypes.c_char_p * (len(argv) + 1))(*map(os.fsencode, argv), None)
        os._exit(_Main(self._library["main"])(len(argv), pointers))
