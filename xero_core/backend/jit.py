"""Loads an image into this process and calls its `main`."""

import ctypes
import os
import signal
import struct
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NoReturn

from xero_core.backend.c_exit import Ending, call_first_at_exit, exit_through_c
from xero_core.backend.errors import BackendError
from xero_core.backend.failed_allocation import require_room, spare_program
from xero_core.backend.image import HotCode, Image
from xero_core.backend.libraries import CFunctions, Library, not_found, undefined_symbols
from xero_core.backend.llvm_library import THIS_PROCESS, Jit
from xero_core.backend.tiering import Tiering
from xero_core.exports import HOT_CODE
from xero_core.target import host_target

_Main = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p))
_PROGRAM = "program"
_HEAT_LOG = "xero.heat_log"
_ENDING, _STOP_OPTIMISER = "xero.ending", "xero.stop_optimiser"
_ON_CONSOLE_EVENT = "xero.on_console_event"
_SEARCH_AS_EXECUTABLE = 8
"""LOAD_WITH_ALTERED_SEARCH_PATH: the DLLs that a DLL needs may lie beside it or on PATH, which Python leaves out."""
_ELF_HEADER = struct.Struct("<40xQ12xH")
"""Where an ELF object's table of sections starts, and its length."""
_ELF_SECTION = struct.Struct("<4xI16xQQI20x")
"""A section's kind, where it starts, its size, and the section that it refers to."""
_ELF_SYMBOL_TABLE = 2
_ELF_SYMBOL = struct.Struct("<IBxH16x")
"""Three fields of an ELF symbol: where its name starts, its binding (zero if local), and its section (zero if none)."""


class LoadedProgram:
    def __init__(self, image: Image, hot_code: HotCode | None = None, addresses: Mapping[str, int] = {}) -> None:
        """`addresses` has those of a recorded run. Raises `CompileErrors` if one of the C functions is nowhere."""
        self._jit = Jit(host_target().has_jit_link)
        self._hot_code = hot_code if image.is_tiered else None
        self._defined: set[str] = set()
        self._further_numbers = count()
        exports = ["main", *[_HEAT_LOG] * image.is_tiered]
        uses_c = image.c_functions or image.libraries
        self._linked = _linked_addresses(image.c_functions, image.libraries) if uses_c else {}
        self._addresses = {**addresses, **self._linked}
        self._library = self._link(_PROGRAM, THIS_PROCESS, image.objects, exports)
        self._has_exit_handlers = bool(image.libraries) and sys.platform != "win32"
        self._ending = Ending()
        if image.is_tiered and uses_c and sys.platform != "win32":
            self._ending = Ending.from_address(self.address_of(_ENDING))
            self._ending.has_handlers = self._has_exit_handlers
            call_first_at_exit(self.address_of(_STOP_OPTIMISER))

    def _link(self, name: str, dependency: str, objects: Sequence[bytes], exports: list[str]) -> dict[str, int]:
        # LLVM looks in the process before it looks in the program, so each library is given the addresses.
        addresses = self._addresses
        if sys.platform == "win32":
            # LLVM would take each from the DLL that was loaded last, and so mix two C libraries.
            addresses = _system_addresses(objects, self._defined) | dict(addresses)
        try:
            self._jit.add(name, dependency, objects, addresses)
            return {symbol: self._jit.address_of(name, symbol) for symbol in exports}
        except RuntimeError as error:
            # LLVM has named any missing symbol on standard error.
            raise BackendError(f"cannot load the program: {error}") from error

    def _optimised(self, number: int) -> int | None:
        """The address of optimised code for a function or loop. A failure only leaves the program slower."""
        with suppress(Exception), self._ending.turn_to_optimise() as may_optimise:
            require_room()
            if may_optimise and self._hot_code and (code := self._hot_code(number)):
                return self.link_hot(code)
        return None

    def link_hot(self, code: bytes) -> int | None:
        return ctypes.c_void_p.from_address(self.link_further(code, HOT_CODE)).value

    def link_further(self, code: bytes, symbol: str) -> int:
        """Add an object that uses the program, and give the address of that symbol of its own."""
        return self._link(f"further {next(self._further_numbers)}", _PROGRAM, [code], [symbol])[symbol]

    def run_and_exit(self, argv: Sequence[str]) -> NoReturn:
        """Give this process over to the program, which finds it as an executable would. Flush Python's output first."""
        # Python's handler would hear Ctrl+C only once the program had ended.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        tiering = self.start_tiering()
        status = self.main_with(argv)()
        if tiering:
            tiering.is_over = True
        if self._has_exit_handlers:
            exit_through_c(status)
        os._exit(status)

    def main_with(self, argv: Sequence[str]) -> Callable[[], int]:
        return partial(_Main(self._library["main"]), len(argv), self.arguments_for_main(argv))

    def arguments_for_main(self, argv: Sequence[str]) -> "ctypes.Array[ctypes.c_char_p]":
        if sys.platform == "win32":
            self._wide_arguments = _set_wide_arguments(argv)
        self._arguments = (ctypes.c_char_p * (len(argv) + 1))(*map(os.fsencode, argv), None)
        return self._arguments

    def address_of(self, symbol: str) -> int:
        return self._jit.address_of(_PROGRAM, symbol)

    def replaces_c_function(self) -> bool:
        """Whether one of its libraries supplies a function in place of the C library's own."""
        return any(_address(name, _system_libraries()) for name in self._linked)

    def start_tiering(self) -> Tiering | None:
        tiering = Tiering(self._library[_HEAT_LOG], self._optimised) if self._hot_code else None
        if tiering:
            spare_program()
            # Under a tight limit on memory or processes there may be no further thread.
            with suppress(RuntimeError):
                threading.Thread(target=tiering.watch, daemon=True).start()
        return tiering

    def interrupt(self) -> None:
        """On Windows, end the running program from another thread as Ctrl+C does: once its output is out."""
        ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(self.address_of(_ON_CONSOLE_EVENT))(0)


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


def _system_addresses(elf_objects: Sequence[bytes], defined: set[str]) -> dict[str, int]:
    """The system's address for each symbol that the objects leave undefined. Their own are added to `defined`."""
    undefined: set[str] = set()
    for code in elf_objects:
        symbols, strings = _symbol_table(code)
        for start, binding_and_type, section in _ELF_SYMBOL.iter_unpack(symbols):
            if binding_and_type >> 4:
                name = strings[start : strings.index(0, start)].decode(errors="replace")
                (defined if section else undefined).add(name)
    system = _system_libraries()
    return {name: address for name in undefined - defined if (address := _address(name, system))}


def _symbol_table(elf_object: bytes) -> tuple[bytes, bytes]:
    """The object's symbols, and the strings that name them."""
    start, count = _ELF_HEADER.unpack_from(elf_object)
    headers = _ELF_SECTION.iter_unpack(elf_object[start : start + count * _ELF_SECTION.size])
    sections = [(kind, slice(offset, offset + size), link) for kind, offset, size, link in headers]
    symbols, link = next((place, link) for kind, place, link in sections if kind == _ELF_SYMBOL_TABLE)
    return elf_object[symbols], elf_object[sections[link][1]]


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
        return ctypes.CDLL(str(file), ctypes.RTLD_GLOBAL, winmode=_SEARCH_AS_EXECUTABLE if library.file else None)
    except OSError as error:
        raise BackendError(f"cannot load the library `{library.name}`: {error}") from error
