"""Divides a part's IR into its functions, data and so on, so that a listing can begin with the user's functions."""

import re
from collections.abc import Container
from enum import IntEnum, auto

from xero_core.backend.listing.fragments import Fragment, Name, PartText, symbol_name
from xero_core.backend.listing.results import Listing


class _Rank(IntEnum):
    HEADER = auto()
    OWN_FUNCTION = auto()
    FUNCTION = auto()
    DATA = auto()
    EXTERNAL_DATA = auto()
    DECLARATION = auto()
    ATTRIBUTES = auto()
    METADATA = auto()


_SYMBOL = r'"[^"]*"|[-\w.$]+'
_NAMED = re.compile(f"@({_SYMBOL})")
# A quoted text that follows no `@` is the user's. It is found with the character before it, and so equals no symbol.
_TOKEN = re.compile(rf'((?<=@)(?:{_SYMBOL})|[^@"]"[^"]*"|[#!]\d+)')
_LOCAL = re.compile(rf"(?:define|@(?:{_SYMBOL}) =) (?:internal|private) ")
_EXTERNAL = re.compile(rf"@(?:{_SYMBOL}) = extern")


def ir_part(listing: Listing, own: Container[str]) -> PartText:
    """`own` has the symbols of the shown file's functions."""
    lines, fragments, names = listing.text.split("\n"), [], dict[str, Name]()
    start = 0
    while start < len(lines):
        line, end = lines[start], start + 1
        if line and not line.startswith(";"):
            if line.startswith("define "):
                end = lines.index("}", start) + 1
            rank, token, subject = _described(line, own)
            names[token] = subject
            fragments.append(Fragment(Listing("\n".join(lines[start:end]), listing.lines[start:end]), rank, subject))
        start = end
    return PartText(fragments, _TOKEN, names.get)


def _described(line: str, own: Container[str]) -> tuple[_Rank, str, Name]:
    """The rank of the fragment that begins with `line`, what the part calls its subject, and the name of that."""
    left, _, right = line.partition(" = ")
    if line.startswith("attributes "):
        return _Rank.ATTRIBUTES, left.removeprefix("attributes "), Name(right, "#", False, True)
    if line.startswith("!"):
        return _Rank.METADATA, left, Name(left, "!", True, True)
    named = _NAMED.search(line)
    if not named or line.startswith("target "):
        return _Rank.HEADER, "", Name(line, "", False, False)
    if line.startswith("define "):
        rank = _Rank.OWN_FUNCTION if named[0] in own else _Rank.FUNCTION
    elif line.startswith("declare "):
        rank = _Rank.DECLARATION
    else:
        rank = _Rank.EXTERNAL_DATA if _EXTERNAL.match(line) else _Rank.DATA
    return rank, named[1], symbol_name(named[1], bool(_LOCAL.match(line)))
