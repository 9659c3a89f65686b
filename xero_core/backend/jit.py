"""Loads an object file into this process and calls its `main`."""

import ctypes
import os
import signal
import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from llvmlite import binding

from xero_core.backend.errors import BackendError
from xero_core.backend.libraries import CFunctions, Library, not_found, undefined_symbols
from xero_core.target import host_target

_Main = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p))
_ON_CONSOLE_EVENT = "xero.on_console_event"
_ELF_SYMBOL = struct.Struct("<I2xH16x")
"""Reads two fields of an ELF symbol: where its name starts, and its section, which is zero if it is undefined."""


class LoadedProgram:
    def __init__(
        self, object_code: bytes, functions: CFunctions | None = None, libraries: Sequence[Library] = ()
    ) -> None:
        """Raises `CompileErrors` if one of the C `functions` is nowhere."""
        has_jit_link = host_target().has_jit_link
        self._jit = binding.create_lljit_compiler(use_jit_link=has_jit_link)
        builder = binding.JITLibraryBuilder().add_object_img(object_code).add_current_process().export_symbol("main")
        addresses = _linked_addresses(functions or {}, libraries) if functions or libraries else {}
        if sys.platform == "win32":
            builder.export_symbol(_ON_CONSOLE_EVENT)
            # LLVM would take each from the DLL that was loaded last, and so mix two C libraries.
            addresses = _system_addresses(object_code) | addresses
        for name, address in addresses.items():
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
        if sys.platform == "win32":
            self._wide_arguments = _set_wide_arguments(argv)
        pointers = (ctypes.c_char_p * (len(argv) + 1))(*map(os.fsencode, argv), None)
        os._exit(_Main(self._library["main"])(len(argv), pointers))

    def interrupt(self) -> None:
        """On Windows, end the running program from another thread as Ctrl+C does: once its output is out."""
        ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(self._library[_ON_CONSOLE_EVENT])(0)


def _set_wide_arguments(argv: Sequence[str]) -> object:
    """Put the arguments where Windows' C library keeps an executable's. The result must outlive the program."""
    c_library = _system_libraries()[0]
    c_library.__p___argc.restype = ctypes.POINTER(ctypes.c_int)
    c_library.__p___wargv.restype = ctypes.POINTER(ctypes.c_void_p)
    pointers = (ctypes.c_wchar_p * (len(argv) + 1))(*argv, None)
    c_library.__p___argc()[0] = len(argv)
    c_library.__p___wargv()[0] = ctypes.addressof(pointers)
    return pointers


def _system_libraries() -> list[ctypes.CDLL]:
    return [ctypes.CDLL(name) for name in host_target().system_libraries]


def _system_addresses(elf_object: bytes) -> dict[str, int]:
    """The address of each symbol that the object leaves undefined and the system's libraries have."""
    sections = binding.ObjectFileRef.from_data(elf_object).sections()
    tables = {part.name(): part.data() for part in sections if part.name() in (b".symtab", b".strtab")}
    strings = tables[b".strtab"]
    starts = [start for start, section in _ELF_SYMBOL.iter_unpack(tables[b".symtab"]) if start and not section]
    names = [strings[start : strings.index(0, start)].decode() for start in starts]
    system = _system_libraries()
    return {name: address for name in names if (address := _address(name, system))}


def _linked_addresses(functions: CFunctions, libraries: Sequence[Library]) -> dict[str, int]:
    """The addresses of the C functions that come from the named `libraries`. Raises `CompileErrors` for one that
    neither they nor the system's have, even if Python itself has loaded it."""
    # As for a linker, a library comes before those that it needs.
    linked = [_load(library) for library in reversed(libraries)][::-1]
    system = _system_libraries()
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
