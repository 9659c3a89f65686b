"""Joins what LLVM makes of each part into one valid text, with names that a person can read.

Parts number their labels and metadata alike, and each may have its own copy of a helper. Data and helpers have digests
in their names. So a part's text is kept with holes where the names go, and those are chosen when all parts are known.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from xero_core.backend.listing.results import Listing

_DATA = re.compile(r'"(_?data) [0-9a-f]{20}.*"')
_HELPER = re.compile(r'("_?xero\..*) [0-9a-f]{12}((?:\.\w+)*")')


class Name(NamedTuple):
    identity: str
    """Equal for names of the same thing."""
    wanted: str
    is_local: bool
    """Whether another part means something else by it."""
    is_numbered: bool
    """Whether `wanted` is only a prefix, for a running number."""


def symbol_name(symbol: str, is_local: bool) -> Name:
    if data := _DATA.fullmatch(symbol):
        return Name(symbol, f"{data[1]}.", is_local, True)
    helper = _HELPER.fullmatch(symbol)
    return Name(symbol, helper[1] + helper[2] if helper else symbol, is_local, False)


class Fragment:
    """Some whole lines of a part's text."""

    def __init__(self, listing: Listing, rank: int, subject: Name | None = None) -> None:
        self.text = listing.text
        self.marks = listing.lines
        self.rank = rank
        """Fragments are shown in the order of their ranks."""
        self.subject = subject
        """What it defines or declares. Only the first fragment about a thing is shown."""
        self.has_marks = any(listing.lines)


class PartText:
    def __init__(self, fragments: list[Fragment], tokens: re.Pattern[str], name: Callable[[str], Name | None]) -> None:
        """The one group of `tokens` finds what may be a name, and `name` tells which it is."""
        self.fragments = fragments
        self._pieces = [tokens.split(fragment.text) for fragment in fragments]
        found = dict.fromkeys([token for pieces in self._pieces for token in pieces[1::2]])
        self.names = {token: one for token in found if (one := name(token))}
        self._spellings: dict[str, str] | None = None
        self._texts: list[str] = []

    def spelt(self, spellings: dict[str, str]) -> list[str]:
        """The text of each fragment, given the spelling of each token that is a name."""
        if spellings != self._spellings:
            self._spellings, self._texts = spellings, []
            for pieces in map(list, self._pieces):
                pieces[1::2] = map(spellings.get, pieces[1::2], pieces[1::2])
                self._texts.append("".join(pieces))
        return self._texts


def joined(parts: Sequence[PartText], lines: Mapping[int, int]) -> Listing:
    """`lines` gives the source line for each mark."""
    namer = _Namer()
    # What other parts can see has the first choice.
    for part in parts:
        for name in part.names.values():
            if not name.is_local and not name.is_numbered:
                namer.spelling(name)
    found: list[tuple[Fragment, str]] = []
    for part in parts:
        spellings = {token: namer.spelling(name) for token, name in part.names.items()}
        found += zip(part.fragments, part.spelt(spellings), strict=True)
    texts: list[str] = []
    mapped: list[int | None] = []
    shown: set[Name] = set()
    rank = None
    for fragment, text in sorted(found, key=lambda pair: pair[0].rank):
        if fragment.subject and not fragment.subject.is_local:
            if fragment.subject in shown:
                continue
            shown.add(fragment.subject)
        if texts and (fragment.rank != rank or len(fragment.marks) > 1):
            texts.append("")
            mapped.append(None)
        rank = fragment.rank
        texts.append(text)
        mapped += [lines[mark] if mark else None for mark in fragment.marks] if fragment.has_marks else fragment.marks
    return Listing("\n".join([*texts, ""]), [*mapped, None])


class _Namer:
    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self._counts = Counter[str]()

    def spelling(self, name: Name) -> str:
        """Ask only once for each part about a local name."""
        if not name.is_local and name.identity in self._spellings:
            return self._spellings[name.identity]
        wanted, count = name.wanted, self._counts[name.wanted]
        self._counts[wanted] = count + 1
        if name.is_numbered:
            spelling = f"{wanted}{count}"
        elif count:
            # LLVM's own suffixes are a dot and a number.
            spelling = f'{wanted[:-1]}.v{count + 1}"' if wanted.endswith('"') else f"{wanted}.v{count + 1}"
        else:
            spelling = wanted
        if not name.is_local:
            self._spellings[name.identity] = spelling
        return spelling
