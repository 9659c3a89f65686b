"""Which braces have no partner."""

from collections.abc import Iterable
from itertools import compress
from typing import Final

from xero_core.syntax.tokens import Tokens

Brace = tuple[int, str]
"""A brace: its offset in the file, and `{` or `}`."""

_BRACES: Final = frozenset("{}")


def braces_of(tokens: Tokens, first: int, last: int) -> list[Brace]:
    """The braces from token `first` up to token `last`."""
    found = compress(range(first, last), map(_BRACES.__contains__, tokens.kinds[first:last]))
    return [(tokens.starts[index], tokens.kinds[index]) for index in found]


def unmatched(braces: Iterable[Brace]) -> list[Brace]:
    left: list[Brace] = []
    for brace in braces:
        if brace[1] == "}" and left and left[-1][1] == "{":
            left.pop()
        else:
            left.append(brace)
    return left


def unclosed(braces: Iterable[Brace]) -> list[int]:
    """The offset of each `{` that no later `}` closes."""
    return [offset for offset, kind in unmatched(braces) if kind == "{"]
