"""The specifier of a hole: `*^8.2` is a fill, an alignment, a width and a precision."""

from __future__ import annotations

import re
from typing import Final, NamedTuple

from xero_core.syntax.literals import unescaped

_MOST_DIGITS: Final = 18
_SPECIFIER: Final = re.compile(
    r"""
    (?: (?P<fill> (?> \\u\{\w*\} | \\?+ . ) )? (?P<align> [<>^] ) )?
    (?P<zero> 0 )? (?P<width> [0-9]+ )? (?: \. (?P<precision> [0-9]+ ) )? (?P<base> [xbe?] )?
    """,
    re.VERBOSE | re.DOTALL,
)


class Specifier(NamedTuple):
    """The fields of a `FormatSpecifier`."""

    fill: str | None
    align: str | None
    is_zero_padded: bool
    width: int | None
    precision: int | None
    base: str | None


def read_specifier(written: str) -> Specifier | None:
    """The parts of the specifier, or None if it is malformed."""
    parts = _SPECIFIER.fullmatch(written)
    if parts is None:
        return None
    width, precision = [_count(digits) if digits else None for digits in parts.group("width", "precision")]
    fill = unescaped(parts["fill"]) if parts["fill"] else None
    return Specifier(fill, parts["align"], bool(parts["zero"]), width, precision, parts["base"])


def _count(digits: str) -> int:
    """A width or precision. One too large for any memory is cut down, since `int` refuses thousands of digits."""
    significant = digits.lstrip("0") or "0"
    return int(significant) if len(significant) <= _MOST_DIGITS else int(10**_MOST_DIGITS)
