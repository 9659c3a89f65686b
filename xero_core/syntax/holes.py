"""Cuts a format string, which is one token, into text and holes. Offsets are within the token."""

import re
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax.literals import ESCAPE_PATTERN, unescaped
from xero_core.syntax.specifiers import read_specifier

_CHAR: Final = rf"'(?:[^'\\\r\n]|{ESCAPE_PATTERN})'"
# In `{n::>4}` the second colon is a fill.
_IN_VALUE: Final = rf'{_CHAR}|::(?![<>^])|\\"|[^"{{}}:\r\n]'
_SPECIFIER: Final = rf'(?::(?:[^"\\{{}}\r\n]|{ESCAPE_PATTERN})*+)?'
_TEXT: Final = rf'(?:[^"\\{{}}\r\n]++|{ESCAPE_PATTERN}|\{{\{{|\}}\}})++'
# A string in a hole is a mistake, but is taken in so that it does not end the token.
_CLOSED_VALUE: Final = rf'(?:{_IN_VALUE}|"[^"{{}}\r\n]*")*+(?={_SPECIFIER}\}})'
_VALUE: Final = rf"(?>{_CLOSED_VALUE}|(?:{_IN_VALUE})*+)"

CLOSED_FORMAT_PATTERN: Final = rf'f"(?:{_TEXT}|\{{{_VALUE}{_SPECIFIER}\}}?|\}})*+"'
_PIECE_PATTERN: Final = rf"{_TEXT}|\{{({_VALUE}){_SPECIFIER}(\}}?)|\}}"


class Text(NamedTuple):
    start: int
    end: int


class Hole(NamedTuple):
    """Its value starts after the `{`. The specifier, if it has one, starts after the `:` at `value_end`."""

    start: int
    end: int
    value_end: int
    specifier: str | None
    is_closed: bool


def is_closed_format(literal: str) -> bool:
    return re.fullmatch(CLOSED_FORMAT_PATTERN, literal) is not None


def pieces(literal: str) -> list[Text | Hole]:
    """The text and the holes of a format string, in order. A lone `}` is a `Text` of its own."""
    found: list[Text | Hole] = []
    for piece in re.compile(_PIECE_PATTERN).finditer(literal, 2):
        if piece[1] is None:
            found.append(Text(*piece.span()))
        else:
            specifier = literal[piece.end(1) : piece.start(2)]
            found.append(Hole(*piece.span(), piece.end(1), specifier[1:] if specifier else None, bool(piece[2])))
    return found


def text_value(written: str) -> str:
    return re.sub(rf"{ESCAPE_PATTERN}|\{{\{{|\}}\}}", _decoded, written)


def shape_problem(literal: str, piece: Text | Hole) -> Problem | None:
    """What is wrong with a piece, apart from its escapes and the expression in it."""
    if isinstance(piece, Text):
        is_lone_brace = literal[piece.start : piece.end] == "}"
        return _problem(*piece, "this `}` closes no hole", "write `}}` for a brace") if is_lone_brace else None
    value = literal[piece.start + 1 : piece.value_end]
    if not piece.is_closed:
        advice = 'close it with `}` before any `{` or `"`, or write `{{` for a brace'
        return _problem(piece.start, piece.end, "this hole is not closed", advice)
    if not value.strip():
        advice = "write a value in it, as in `{count}`, or `{{` and `}}` for braces"
        return _problem(piece.start, piece.end, "this hole is empty", advice)
    if marks := set(re.sub(_CHAR, "", value)) & {'"', "#"}:
        found, advice = ("string", "put it in a variable first") if '"' in marks else ("comment", "move it out")
        return _problem(piece.start, piece.end, f"a hole cannot hold a {found}", advice)
    if piece.specifier is not None and read_specifier(piece.specifier) is None:
        advice = "write `[[fill]align][0][width][.precision][x|b|e|?]`, as in `>8`, `.2`, `04x` or `?`"
        return _problem(piece.value_end + 1, piece.end - 1, "this is not a format specifier", advice)
    return None


def _decoded(written: re.Match[str]) -> str:
    return unescaped(written[0]) if written[0][0] == "\\" else written[0][0]


def _problem(start: int, end: int, message: str, advice: str) -> Problem:
    return Problem(Code.INVALID_FORMAT, start, end, message, help=advice)
