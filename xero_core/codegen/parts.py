"""Divides a program's definitions into parts, which LLVM compiles apart, and which the cache keeps by their content.

Whether a part ends after a definition depends on that definition alone, so an edit changes only its own part.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from functools import cached_property
from zlib import crc32

from xero_core.codegen.definitions import Definition, Sharing, digest_of

# In characters of IR.
_USUAL_PART = 60_000
_USUAL_OPTIMISED_PART = 150_000
_LARGEST_UNDIVIDED = 600_000
"""The optimiser does best on a whole program, and takes about two seconds for this much."""
_USUAL_LISTED_PART = 30_000
_LARGEST_UNDIVIDED_LISTING = 150_000
_MOST_LISTED_COPIES = 50_000
"""Of the module's own functions, in one part. A `main` that calls them all would be optimised again after any edit."""

Lookup = Callable[[str], Definition]


class Part:
    def __init__(
        self, frame: str, own: list[Definition], lookup: Lookup, is_copied: Callable[[Definition], bool]
    ) -> None:
        """Of what its `own` definitions mention, it has a copy of each that `is_copied`, and declares the rest."""
        self.own = own
        self.defined = list(own)
        self.declared: list[Definition] = []
        self.shared: Container[str] = ()
        """The symbols that other parts may declare."""
        self._frame = frame
        seen = {definition.symbol for definition in own}
        for definition in self.defined:
            for symbol in definition.mentions:
                if symbol not in seen:
                    seen.add(symbol)
                    mentioned = lookup(symbol)
                    (self.defined if is_copied(mentioned) else self.declared).append(mentioned)

    @cached_property
    def key(self) -> str:
        """Equal for two parts with the same text."""
        pieces = [self._frame, *[one.digest for one in self.defined], *[one.declaration for one in self.declared]]
        return digest_of("\n".join([*pieces, *sorted(self._visible)]), 20)

    def size(self) -> int:
        return sum([len(definition.tail) for definition in self.defined])

    def text(self) -> str:
        defined = [definition.text(definition.symbol not in self._visible) for definition in self.defined]
        return "\n".join([self._frame, *defined, *[definition.declaration for definition in self.declared], ""])

    @cached_property
    def _visible(self) -> set[str]:
        return {one.symbol for one in self.own if one.is_exported or one.symbol in self.shared}


def whole(frame: str, reached: dict[str, Definition]) -> Part:
    return Part(frame, list(reached.values()), reached.__getitem__, lambda _: True)


def unoptimised_parts(frame: str, reached: dict[str, Definition], last: Container[str]) -> list[Part]:
    """The `last` symbols, which change with every edit, get a part of their own."""
    owned = [reached[symbol] for symbol in sorted(reached) if reached[symbol].sharing is not Sharing.COPIED]
    # Programs have much of the run time in common, and its symbols alone have no quotes.
    groups = [
        *_groups([one for one in owned if one.symbol not in last and one.symbol[1] == '"'], _USUAL_PART),
        *_groups([one for one in owned if one.symbol not in last and one.symbol[1] != '"'], _USUAL_PART),
        [one for one in owned if one.symbol in last],
    ]
    parts = [Part(frame, group, reached.__getitem__, lambda one: one.sharing is Sharing.COPIED) for group in groups]
    for part in parts:
        part.shared = reached
    return parts


def optimised_parts(frame: str, reached: dict[str, Definition], last: Container[str]) -> list[Part]:
    """A part has functions that call each other, as far as it can."""
    changing = [one for one in reached.values() if one.symbol in last]
    if sum([len(one.tail) for one in reached.values() if one.symbol not in last]) <= _LARGEST_UNDIVIDED:
        return [whole(frame, reached)]
    owned = [one for one in _depth_first(reached, last) if one.sharing is Sharing.ONCE and one.symbol not in last]
    groups = [*_groups(owned, _USUAL_OPTIMISED_PART), changing]
    parts = [Part(frame, group, reached.__getitem__, lambda one: one.sharing is not Sharing.ONCE) for group in groups]
    declared = {one.symbol for part in parts for one in part.declared}
    for part in parts:
        part.shared = declared
    return parts


def listed_parts(frame: str, reached: dict[str, Definition], first: list[str], optimize: bool) -> list[Part]:
    """Small parts, for a listing that follows each key. The `first` symbols come first, in their order."""
    leading = {symbol: reached[symbol] for symbol in first}
    if sum([len(one.tail) for one in reached.values()]) <= _LARGEST_UNDIVIDED_LISTING:
        return [whole(frame, leading | reached)]

    def is_copied(definition: Definition) -> bool:
        return definition.sharing is not Sharing.ONCE if optimize else definition.sharing is Sharing.COPIED

    def part_of(group: list[Definition]) -> Part:
        room = _MOST_LISTED_COPIES

        def is_copied_here(definition: Definition) -> bool:
            nonlocal room
            if not (definition.is_exported and is_copied(definition)):
                return is_copied(definition)
            room -= len(definition.tail)
            return room >= 0

        part = Part(frame, group, reached.__getitem__, is_copied_here)
        part.shared = reached
        return part

    rest = [reached[symbol] for symbol in sorted(reached) if symbol not in leading]
    groups = [
        group
        for definitions in (leading.values(), rest)
        for group in _groups([one for one in definitions if one.is_exported or not is_copied(one)], _USUAL_LISTED_PART)
    ]
    return list(map(part_of, groups))


def _groups(definitions: Iterable[Definition], usual_size: int) -> list[list[Definition]]:
    groups: list[list[Definition]] = [[]]
    for definition in definitions:
        groups[-1].append(definition)
        if crc32(definition.symbol.encode()) % usual_size < len(definition.tail):
            groups.append([])
    return [group for group in groups if group]


def _depth_first(reached: dict[str, Definition], first: Container[str]) -> list[Definition]:
    found: dict[str, Definition] = {}
    waiting = sorted(reached, key=first.__contains__)
    while waiting:
        if (symbol := waiting.pop()) not in found:
            found[symbol] = reached[symbol]
            waiting += reversed(found[symbol].mentions)
    return list(found.values())
