"""What functions and variables are called in the IR. A name follows from the thing itself, so it outlasts edits."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from typing import Final
from zlib import crc32

from xero_core.codegen.definitions import digest_of
from xero_core.codegen.ir import encoded, quoted
from xero_core.mir.instructions import Function, Program
from xero_core.mir.operands import Static
from xero_core.mir.spans import Anchor
from xero_core.sema.model.types import BaseType, InternalType

# A dot could make a name one of LLVM's own, and it gives control characters meanings too.
_UNSAFE_IN_NAME: Final = re.compile(r"[\x00-\x1f.]")
_FIRST_FUNCTION_NUMBER: Final = 1 << 19
"""Smaller numbers are those of the top level's anchors. All fit the 20 bits that `runtime/borrows.ll` has for one."""


class Symbols:
    def __init__(self, program: Program) -> None:
        self.of: dict[Function | Static, str] = {}
        self._entry = program.entry
        self._numbers: dict[tuple[Function, int], int] = {}
        counts, taken = Counter[str](), set[int]()
        named: list[tuple[Function | Static, str]] = [(one, f"variable {one.name}") for one in program.variables]
        # A function's symbol has `::` in it, so it cannot clash with one of the C library or the run time.
        named += [(one, one.full_name if "::" in one.full_name else f"::{one.full_name}") for one in program.functions]
        for thing, written in named:
            name = _UNSAFE_IN_NAME.sub("_", written)
            counts[name] += 1
            self.of[thing] = symbol = global_name(name if counts[name] == 1 else f"{name} {counts[name]}")
            if isinstance(thing, Function) and not thing.is_library and thing is not self._entry:
                number = crc32(symbol.encode()) % _FIRST_FUNCTION_NUMBER
                for anchor in range(1 + len(thing.anchors)):
                    while number in taken:
                        number = (number + 1) % _FIRST_FUNCTION_NUMBER
                    taken.add(number)
                    self._numbers[thing, anchor] = _FIRST_FUNCTION_NUMBER + number

    def number_of(self, anchor: Anchor) -> int:
        """What a site calls the anchor. It is never zero."""
        if anchor.function is self._entry:
            return anchor.number + 1
        return self._numbers.get((anchor.function, anchor.number), 1)


def global_name(name: str) -> str:
    return "@" + quoted(encoded(name))


def suffixed(symbol: str, suffix: str) -> str:
    """The symbol of something that belongs to what `symbol` names."""
    return f'{symbol[:-1]}.{suffix}"'


def helper_name(name: str, key: Hashable) -> str:
    """The digest tells apart keys that read alike, such as two modules' types of one name."""
    shown = f" {key}" if isinstance(key, BaseType) else ""
    return global_name(f"xero.{name}{shown} {digest_of(spelt(key), 6)}")


def spelt(key: object) -> str:
    """Equal only for keys whose types are laid out and printed alike."""
    if isinstance(key, InternalType):
        return key.full_name + spelt(key.parts)
    if isinstance(key, BaseType):
        return key.full_name
    if isinstance(key, frozenset):
        return f"{{{', '.join(sorted(map(spelt, key)))}}}"
    return f"({', '.join(map(spelt, key))})" if isinstance(key, tuple) else repr(key)
