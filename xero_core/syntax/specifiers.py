"""The specifier of a hole: `*^8.2` is a fill, an alignment, a width and a precision."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from xero_core.syntax.literals import unescaped

if TYPE_CHECKING:
    from parsimonious import Grammar

_MOST_DIGITS = 18
_RULES = r"""
specifier = ((fill align) / align)? zero? width? ("." precision)? base?
fill      = ~r"\\u\{\w*\}|\\?."s
align     = ~"[<>^]"
zero      = "0"
width     = ~"[0-9]+"
precision = ~"[0-9]+"
base      = ~"[xbe?]"
"""


class Specifier(NamedTuple):
    """The fields of a `FormatSpecifier`."""

    fill: str | None
    align: str | None
    is_zero_padded: bool
    width: int | None
    precision: int | None
    base: str | None


@lru_cache(maxsize=256)
def read_specifier(written: str) -> Specifier | None:
    """The parts of the specifier, or None if it is malformed."""
    from parsimonious import ParseError

    try:
        pending = [_grammar().parse(written)]
    except ParseError:
        return None
    parts: dict[str, str] = {}
    while pending:
        match = pending.pop()
        parts[match.expr_name] = match.text
        pending += match.children
    width, precision = [_count(parts[name]) if name in parts else None for name in ("width", "precision")]
    fill = unescaped(parts["fill"]) if "fill" in parts else None
    return Specifier(fill, parts.get("align"), "zero" in parts, width, precision, parts.get("base"))


def _count(digits: str) -> int:
    """A width or precision. One too large for any memory is cut down, since `int` refuses thousands of digits."""
    significant = digits.lstrip("0") or "0"
    return int(significant) if len(significant) <= _MOST_DIGITS else int(10**_MOST_DIGITS)


@cache
def _grammar() -> Grammar:
    """Only a file that has a specifier pays for importing parsimonious."""
    from parsimonious import Grammar

    return Grammar(_RULES)
