"""The few functions of llvmlite's shared library that it takes to load compiled code, called through `ctypes`.

Importing `llvmlite.binding` would add a third to a run from the cache. These names are llvmlite's own C interface,
which is why `pyproject.toml` holds it to one release. This file can go once llvmlite imports its parts lazily.
"""

import ctypes
import os
from collections.abc import Mapping, Sequence
from ctypes import byref, c_char_p, c_size_t, c_void_p
from functools import cache
from typing import NamedTuple

from llvmlite import utils

_OBJECT, _DEPENDENCY = 2, 3
THIS_PROCESS = ""
"""As a dependency, all that the process has loaded."""

LIBRARY = ctypes.CDLL(os.path.join(os.path.dirname(utils.__file__), "binding", utils.get_library_name()))
LIBRARY.LLVMPY_InitializeNativeTarget()

VERSION: int = LIBRARY.LLVMPY_GetVersionInfo()


class Cpu(NamedTuple):
    name: str
    features: str


@cache
def host_cpu() -> Cpu:
    name, features = c_char_p(), c_char_p()
    LIBRARY.LLVMPY_GetHostCPUName(byref(name))
    LIBRARY.LLVMPY_GetHostCPUFeatures(byref(features))
    return Cpu(_text(name), ",".join(sorted(_text(features).split(","))))


class _Input(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_uint8), ("bytes", c_char_p), ("length", c_size_t))


class _Symbol(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("address", ctypes.c_uint64))


class Jit:
    """LLVM's ORC. What it has linked stays for as long as the process does. A failure is a `RuntimeError`."""

    def __init__(self, uses_jit_link: bool) -> None:
        self._jit = _call("LLVMPY_CreateLLJITCompiler", None, False, uses_jit_link)

    def add(self, library: str, dependency: str, objects: Sequence[bytes], given: Mapping[str, int]) -> None:
        """Make the objects a library, in which the `given` symbols have those addresses."""
        listed = [(_DEPENDENCY, dependency.encode()), *[(_OBJECT, code) for code in objects]]
        inputs = (_Input * len(listed))(*[_Input(kind, data, len(data)) for kind, data in listed])
        imports = (_Symbol * len(given))(*[_Symbol(symbol.encode(), address) for symbol, address in given.items()])
        arrays = inputs, c_size_t(len(inputs)), imports, c_size_t(len(imports)), None, c_size_t(0)
        _call("LLVMPY_LLJIT_Link", self._jit, library.encode(), *arrays)

    def address_of(self, library: str, symbol: str) -> int:
        """The first call links what the symbol needs."""
        address = ctypes.c_uint64()
        _call("LLVMPY_LLJITLookup", self._jit, library.encode(), symbol.encode(), byref(address))
        return address.value


def _call(name: str, *arguments: object) -> c_void_p:
    """Call a function that gives a handle, or else null and a message."""
    function, message = LIBRARY[name], c_char_p()
    function.restype = c_void_p
    if handle := function(*arguments, byref(message)):
        return c_void_p(handle)
    raise RuntimeError(_text(message))


def _text(pointer: c_char_p) -> str:
    return (pointer.value or b"").decode(errors="replace")
