"""The values of literals."""

import re
from typing import Final

from xero_core.syntax.code_points import character_numbered

ESCAPES: Final = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", "'": "'", '"': '"'}
ESCAPE_PATTERN: Final = r"\\(?:u\{\w*\}|[^\r\n])"
"""Matches one escape, whether it is valid or not."""
ESCAPE: Final = re.compile(ESCAPE_PATTERN)

_I64_LIMIT: Final = 2**63
_I64_BITS: Final = 64
_DIGITS_THAT_FIT: Final = 18
_BASES: Final = {"0x": 16, "0b": 2}


def integer_value(literal: str, is_negative: bool) -> int | None:
    """The literal's value, or None if it fits neither `i64` nor `u64`."""
    if len(literal) <= _DIGITS_THAT_FIT and literal.isdecimal():
        return -int(literal) if is_negative else int(literal)
    base = 10
    if not literal.isdecimal():
        base = _BASES.get(literal[:2].lower(), 10)
        literal = literal[0 if base == 10 else 2 :].replace("_", "")
    significant = literal.lstrip("0") or "0"
    if len(significant) > _I64_BITS:  # `int` refuses thousands of digits.
        return None
    value = -int(significant, base) if is_negative else int(significant, base)
    return value if -_I64_LIMIT <= value < 2 * _I64_LIMIT else None


def escaped_character(escape: str) -> str | None:
    """The character that the escape stands for, or None if it is not valid."""
    if not re.fullmatch(r"\\u\{[0-9A-Fa-f]{1,6}\}", escape):
        return ESCAPES.get(escape[1:])
    return character_numbered(int(escape[3:-1], 16))


def unescaped(text: str) -> str:
    """The text with its escapes decoded. An invalid escape is left out."""
    return ESCAPE.sub(lambda escape: escaped_character(escape[0]) or "", text) if "\\" in text else text


def quoted_value(literal: str) -> str:
    """The text between the quotes of a char or string literal."""
    return unescaped(literal[1:-1])
