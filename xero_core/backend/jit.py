"""Loads an object file into this process and calls its `main`."""

import ctypes
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from llvmlite import binding

from xero_core.backend.errors import BackendError
from xero_core.backend.libraries import CFunctions, Library, not_found, undefined_symbols
from xero_core.target import host_target

_Main = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p))


class LoadedProgram:
    def __init__(
        self, object_code: bytes, functions: CFunctions | None = None, libraries: Sequence[Library] = ()
    ) -> None:
        """Raises `CompileErrors` if one of the C `functions` is nowhere."""
        self._jit = binding.create_lljit_compiler(use_jit_link=True)
        builder = binding.JITLibraryBuilder().add_object_img(object_code).add_current_process().export_symbol("main")
        if functions or libraries:
            for name, address in _linked_addresses(functions or {}, libraries).items():
                builder.import_symbol(name, address)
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


def _linked_addresses(functions: CFunctions, libraries: Sequence[Library]) -> dict[str, int]:
    """Those that the C and maths libraries do not supply. What only Python has loaded does not count."""
    # As for a linker, a library comes before those that it needs.
    linked = [_load(library) for library in reversed(libraries)][::-1]
    system = [ctypes.CDLL(name) for name in host_target().system_libraries]
    addresses = {name: _address(name, [*linked, *system]) for name in functions}
    if missing := [name for name, address in addresses.items() if not address]:
        raise undefined_symbols(missing, functions, libraries)
    return {name: address for name, address in addresses.items() if address and address != _address(name, system)}


def _address(name: str, libraries: list[ctypes.CDLL]) -> int | None:
    for library in libraries:
        with suppress(AttributeError):
            return ctypes.cast(library[name], ctypes.c_void_p).value
    return None


def _load(library: Library) -> ctypes.CDLL:
    from ctypes.util import find_library

    if library.is_static:
        raise BackendError(f"`{library.file}` is not a shared library, so only `xero build` can link it")
    file = library.file or (library.name if library.is_file_name else find_library(library.name))
    if file is None:
        raise not_found(library)
    try:
        return ctypes.CDLL(str(file), ctypes.RTLD_GLOBAL)
    except OSError as error:
        raise BackendError(f"cannot load the library `{library.name}`: {error}") from error
