"""The variables of a loaded program and of its run time, as `codegen/harness.py` lists them."""

import ctypes
from itertools import count, takewhile

from xero_core.backend.jit import LoadedProgram
from xero_core.exports import STATE


class ProgramState:
    def __init__(self, program: LoadedProgram) -> None:
        table = ctypes.cast(program.address_of(STATE), ctypes.POINTER(ctypes.c_uint64))
        rows = self._rows = list(takewhile(any, ((table[row], table[row + 1]) for row in count(0, 2))))
        self._pieces = [memoryview((ctypes.c_char * size).from_address(address)).cast("B") for address, size in rows]

    def holds(self, address: int) -> bool:
        return any(start <= address < start + size for start, size in self._rows)

    def save(self) -> list[bytes]:
        return list(map(bytes, self._pieces))

    def restore(self, saved: list[bytes]) -> None:
        for piece, content in zip(self._pieces, saved, strict=True):
            piece[:] = content
