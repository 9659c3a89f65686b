"""The values of literals."""

import re
from typing import Final

ESCAPES: Final = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
ESCAPE: Final = re.compile(r"\\(.)")

_I64_LIMIT = 2**63
_I64_DIGITS = len(str(_I64_LIMIT))


def integer_value(digits: str, is_negative: bool) -> int | None:
    """None if it does not fit `i64`."""
    significant = digits.lstrip("0") or "0"
    if len(significant) > _I64_DIGITS:  # `int` refuses thousands of digits.
        return None
    value = -int(significant) if is_negative else int(significant)
    return value if -_I64_LIMIT <= value < _I64_LIMIT else None


def quoted_value(literal: str) -> str:
    """The text between the quotes of a char or string literal whose escapes are valid."""
    content = literal[1:-1]
    return ESCAPE.sub(lambda escape: ESCAPES[escape[1]], content) if "\\" in content else content
