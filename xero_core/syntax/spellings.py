"""The kind of token that a spelling is, and what is wrong with it."""

import re
import unicodedata
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax.holes import Text, is_closed_format, pieces, shape_problem
from xero_core.syntax.literals import ESCAPE, ESCAPES, escaped_character, quoted_value
from xero_core.syntax.look_alikes import ASCII_OF, as_ascii
from xero_core.syntax.tokens import CHAR, END, FLOAT, FORMAT, INTEGER, INVALID, KEYWORDS, NAME, PUNCTUATION, STRING

_FIXED_KINDS: Final = {"": END} | {spelling: spelling for spelling in KEYWORDS | PUNCTUATION}
_CLOSED_LITERAL: Final = re.compile(r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'""")
_DIGITS: Final = r"[0-9]+(?:_[0-9]+)*"
_INTEGER: Final = rf"{_DIGITS}|0[xX](?:_?[0-9A-Fa-f])+|0[bB](?:_?[01])+"
_FLOAT: Final = rf"{_DIGITS}(?:\.{_DIGITS})?(?:[eE][-+]?{_DIGITS})?"
_CHARACTER_HELP: Final = {
    "`": 'write text between `"` quotes',
    "\\": "a statement may go on over several lines without any mark",
}


class Spellings(dict[str, str]):
    """Maps a token's text to its kind, working each out on first use. Problems have offsets within the token."""

    def __init__(self) -> None:
        super().__init__(_FIXED_KINDS)
        self.problems: dict[str, list[Problem]] = {}

    def __missing__(self, spelling: str) -> str:
        kind = NAME
        if not (spelling.isascii() and spelling.isidentifier()):
            kind, problems = _classify(spelling)
            if problems:
                self.problems[spelling] = problems
        self[spelling] = kind
        return kind


def first_non_name_character(word: str) -> int | None:
    """Python's `\\w` takes more than letters and digits, such as `²`."""
    for index, character in enumerate(word):
        if not (character.isalpha() or character in "_@" or (index and character.isdecimal())):
            return index
    return None


def _classify(spelling: str) -> tuple[str, list[Problem]]:
    first = spelling[0]
    if "0" <= first <= "9":
        return _number(spelling)
    if spelling.startswith('f"'):
        return FORMAT, _format_problems(spelling)
    if first in "\"'":
        problems = _literal_problems(spelling)
        return INVALID if problems else STRING if first == '"' else CHAR, problems
    index = first_non_name_character(spelling)
    if index is None:
        return NAME, []
    if (meant := as_ascii(spelling)) in PUNCTUATION:
        return _FIXED_KINDS[meant], [_look_alike(spelling, meant, 0)]
    return INVALID, [_invalid_character(spelling, index)]


def _number(spelling: str) -> tuple[str, list[Problem]]:
    if spelling.isdecimal() or re.fullmatch(_INTEGER, spelling):
        return INTEGER, []
    if re.fullmatch(_FLOAT, spelling):
        return FLOAT, []
    advice = "numbers are written as in `1_000`, `0xFF`, `0b101`, `2.5` and `1e-3`"
    return INVALID, [Problem(Code.SYNTAX, 0, len(spelling), "this is neither a number nor a name", help=advice)]


def _invalid_character(spelling: str, index: int) -> Problem:
    character = spelling[index]
    if meant := ASCII_OF.get(character):
        return _look_alike(character, meant, index)
    end = index + 1 if character.isalnum() else len(spelling)
    message = f"the character {_shown(character)} cannot stand outside a string or comment"
    return Problem(Code.INVALID_CHARACTER, index, end, message, help=_CHARACTER_HELP.get(character, "remove it"))


def _look_alike(written: str, meant: str, start: int) -> Problem:
    message = f"{_shown(written)} looks like `{meant}`, but is a different character"
    advice = f"write `{meant}` at both ends" if meant in "\"'" else f"write `{meant}`"
    return Problem(Code.INVALID_CHARACTER, start, start + len(written), message, f"expected `{meant}`", advice)


def _shown(written: str) -> str:
    code_points = " ".join([f"U+{ord(character):04X}" for character in written])
    if not written.isprintable() or unicodedata.category(written[0]).startswith("M"):
        name = unicodedata.name(written[0], "").lower()
        return f"{code_points} ({name})" if name else code_points
    return f"`{written}`" if written.isascii() else f"`{written}` ({code_points})"


def _literal_problems(literal: str) -> list[Problem]:
    if not _CLOSED_LITERAL.fullmatch(literal):
        return [_unclosed_literal(literal, literal[0])]
    if problems := _text_problems(literal, 0, len(literal)):
        return problems
    if literal[0] == "'" and (count := len(quoted_value(literal))) != 1:
        label = f"expected 1 code point, found {count}"
        advice = 'write a string between `"` quotes'
        return [Problem(Code.INVALID_CHAR_LITERAL, 0, len(literal), "a char holds one code point", label, advice)]
    return []


def _format_problems(literal: str) -> list[Problem]:
    """The format string's first problem only, since one stray brace upsets the pieces after it."""
    if not is_closed_format(literal):
        return [_unclosed_literal(literal, '"')]
    for piece in pieces(literal):
        text_start = piece.start if isinstance(piece, Text) else piece.value_end
        if problems := _text_problems(literal, text_start, piece.end):
            return problems[:1]
        if problem := shape_problem(literal, piece):
            return [problem]
    return []


def _text_problems(literal: str, start: int, end: int) -> list[Problem]:
    if literal.isascii() and "\\" not in literal:
        return []
    escapes = ESCAPE.finditer(literal, start, end)
    if problems := [_invalid_escape(escape) for escape in escapes if escaped_character(escape[0]) is None]:
        return problems
    if surrogate := re.compile(r"[\ud800-\udfff]").search(literal, start, end):
        message = f"{_shown(surrogate[0])} is half of a surrogate pair, not a character"
        return [Problem(Code.INVALID_CHARACTER, *surrogate.span(), message, help="remove it")]
    return []


def _unclosed_literal(literal: str, quote: str) -> Problem:
    advice = f"add `{quote}` before the end of the line"
    if curly := [character for character in literal if ASCII_OF.get(character) == quote]:
        advice = f"{_shown(curly[-1])} does not close it; write `{quote}`"
    elif f"\\{quote}" in literal:
        advice = f"`\\{quote}` does not close it; write `\\\\` for a backslash"
    if quote == "'":
        return Problem(Code.INVALID_CHAR_LITERAL, 0, len(literal), "this char is never closed", help=advice)
    return Problem(Code.UNCLOSED_STRING, 0, len(literal), "this string is not closed on its line", help=advice)


def _invalid_escape(escape: re.Match[str]) -> Problem:
    after = escape[0][1:]
    if after[0] == "u":
        advice = "write up to six hexadecimal digits, as in `\\u{1F600}`: at most 10FFFF, and not D800 to DFFF"
        return Problem(Code.INVALID_ESCAPE, *escape.span(), "this escape names no character", help=advice)
    written = f"`{escape[0]}`" if after.isprintable() else f"`\\` before {_shown(after)}"
    known = " ".join([f"`\\{letter}`" for letter in ESCAPES])
    advice = f"write `\\\\` for a backslash; the escapes are {known} `\\u{{1F600}}`"
    if after in "{}" and escape.string[0] == "f":
        advice = f"write `{after * 2}` for a brace"
    return Problem(Code.INVALID_ESCAPE, *escape.span(), f"{written} is not an escape", help=advice)
