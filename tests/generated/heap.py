"""Runs a compiled program on a heap that notices leaks, double frees and writes outside a live block.

New and freed memory is filled with junk and never used again, so that reading either changes the output or crashes.
"""

import ctypes
import os
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_size_t, c_void_p

from xero_core.backend.jit import LoadedProgram

_JUNK = b"\xa5"
_MARGIN = 16
_FAILED = 71


class AuditedProgram(LoadedProgram):
    """What is wrong with the heap goes to standard error."""

    def __init__(self, image):
        self.live, self.freed = {}, {}
        """The memory of each block, with a margin on both sides, by its address."""
        self._functions = {
            "malloc": CFUNCTYPE(c_void_p, c_size_t)(self._allocate),
            "realloc": CFUNCTYPE(c_void_p, c_void_p, c_size_t)(self._reallocate),
            "free": CFUNCTYPE(None, c_void_p)(self._free),
            "calloc": CFUNCTYPE(c_void_p, c_size_t, c_size_t)(self._allocate_zeros),
        }
        super().__init__(image, None, {name: ctypes.cast(one, c_void_p).value for name, one in self._functions.items()})

    def run_and_exit(self, argv):
        os.environ["XERO_MALLOC"] = "1"
        main = CFUNCTYPE(c_int, c_int, POINTER(c_char_p))(self._library["main"])
        status = main(len(argv), (c_char_p * (len(argv) + 1))(*map(os.fsencode, argv), None))
        if self.live:
            _fail(f"leaked blocks: {len(self.live)}")
        if any(memory.raw.strip(_JUNK) for memory in self.freed.values()):
            _fail("a freed block was written to")
        os._exit(status)

    def _allocate(self, size):
        memory = ctypes.create_string_buffer(_JUNK * (size + 2 * _MARGIN), size + 2 * _MARGIN)
        address = ctypes.addressof(memory) + _MARGIN
        self.live[address] = memory
        return address

    def _allocate_zeros(self, count, size):
        return ctypes.memset(self._allocate(count * size), 0, count * size)

    def _reallocate(self, address, size):
        moved = self._allocate(size)
        if address in self.live:
            ctypes.memmove(moved, address, min(size, len(self.live[address]) - 2 * _MARGIN))
        self._free(address)
        return moved

    def _free(self, address):
        if address is None:
            return
        if address not in self.live:
            _fail("a block was freed twice" if address in self.freed else "what was freed is no block")
        memory = self.freed[address] = self.live.pop(address)
        if (memory[:_MARGIN] + memory[-_MARGIN:]).strip(_JUNK):
            _fail("a write went past a block")
        memory.raw = _JUNK * len(memory)


def _fail(message):
    os.write(2, message.encode())
    os._exit(_FAILED)
