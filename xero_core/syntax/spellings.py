"""The kind of token that a spelling is, and what is wrong with it."""

import re
import unicodedata

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.syntax.literals import ESCAPE, ESCAPES, quoted_value
from xero_core.syntax.look_alikes import ASCII_OF, as_ascii
from xero_core.syntax.tokens import CHAR, END, FLOAT, INTEGER, INVALID, KEYWORDS, NAME, PUNCTUATION, STRING

_FIXED_KINDS = {"": END} | {spelling: spelling for spelling in KEYWORDS | PUNCTUATION}
_CLOSED_LITERAL = re.compile(r"""(["'])(?:[^\\]|\\.)*\1""")
_CHARACTER_HELP = {
    "|": "write `||` for a logical or",
    "`": 'write text between `"` quotes',
    "?": "choose between values with `if` and `else`",
    "^": "raise to a power with `__pow`",
    "\\": "a statement may go on over several lines without any mark",
}


class Spellings(dict[str, str]):
    """Maps a token's text to its kind, working each out on first use. Problems have offsets within the token."""

    def __init__(self) -> None:
        super().__init__(_FIXED_KINDS)
        self.problems: dict[str, list[Problem]] = {}

    def __missing__(self, spelling: str) -> str:
        kind, problems = _classify(spelling)
        self[spelling] = kind
        if problems:
            self.problems[spelling] = problems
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
        return FLOAT if "." in spelling else INTEGER, []
    if first in "\"'":
        problems = _literal_problems(spelling)
        return INVALID if problems else STRING if first == '"' else CHAR, problems
    if spelling.isascii() and spelling.isidentifier():
        return NAME, []
    index = first_non_name_character(spelling)
    if index is None:
        return NAME, []
    if (meant := as_ascii(spelling)) in PUNCTUATION:
        return _FIXED_KINDS[meant], [_look_alike(spelling, meant, 0)]
    return INVALID, [_invalid_character(spelling, index)]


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
        return [_unclosed_literal(literal)]
    if problems := [_invalid_escape(escape) for escape in ESCAPE.finditer(literal) if escape[1] not in ESCAPES]:
        return problems
    if surrogate := re.search(r"[\ud800-\udfff]", literal):
        message = f"{_shown(surrogate[0])} is half of a surrogate pair, not a character"
        return [Problem(Code.INVALID_CHARACTER, *surrogate.span(), message, help="remove it")]
    if literal[0] == "'" and (count := len(quoted_value(literal))) != 1:
        label = f"expected 1 code point, found {count}"
        advice = 'write a string between `"` quotes'
        return [Problem(Code.INVALID_CHAR_LITERAL, 0, len(literal), "a char holds one code point", label, advice)]
    return []


def _unclosed_literal(literal: str) -> Problem:
    quote = literal[0]
    advice = f"add `{quote}` before the end of the line"
    if curly := [character for character in literal if ASCII_OF.get(character) == quote]:
        advice = f"{_shown(curly[-1])} does not close it; write `{quote}`"
    elif f"\\{quote}" in literal:
        advice = f"`\\{quote}` does not close it; write `\\\\` for a backslash"
    if quote == "'":
        return Problem(Code.INVALID_CHAR_LITERAL, 0, len(literal), "this char is never closed", help=advice)
    return Problem(Code.UNCLOSED_STRING, 0, len(literal), "this string is not closed on its line", help=advice)


def _invalid_escape(escape: re.Match[str]) -> Problem:
    written = f"`{escape[0]}`" if escape[1].isprintable() else f"`\\` before {_shown(escape[1])}"
    known = " ".join([f"`\\{letter}`" for letter in ESCAPES])
    advice = f"write `\\\\` for a backslash; the escapes are {known}"
    return Problem(Code.INVALID_ESCAPE, *escape.span(), f"{written} is not an escape", help=advice)
