"""Puts a tiered program's optimised code in place from the start, so that no test depends on timing."""

import ctypes
import re

_ALLOWANCE = 40
"""Enough for a round or two of a small loop."""


def hot_objects(compiler, chooses):
    """The optimised code for each function and loop of the compiler's last image that `chooses` wants."""
    tiers = compiler._generated.tiers.items()
    codes = [(number, symbol, compiler.hot_code(number)) for number, (symbol, tier) in tiers if chooses(tier)]
    return [(number, _name(symbol), code) for number, symbol, code in codes if code]


def install(loaded, objects):
    for _, name, code in objects:
        record = loaded._jit.address_of("program", name)
        (ctypes.c_int64 * 2).from_address(record)[:] = loaded.link_hot(code), _ALLOWANCE
    return loaded


def _name(symbol):
    return re.sub(rb"\\(..)", lambda escape: bytes.fromhex(escape[1].decode()), symbol[2:-1].encode()).decode()
