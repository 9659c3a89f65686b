"""The kinds of token. A keyword's or punctuation's kind is its own spelling."""

from typing import Final

from xero_core.diagnostics.record import Problem
from xero_core.records import record

NAME: Final = "name"
INTEGER: Final = "integer"
FLOAT: Final = "float"
CHAR: Final = "char"
STRING: Final = "string"
INVALID: Final = "invalid"
"""Stray characters, or a malformed word or literal. The lexer has reported it."""
END: Final = "end"

KEYWORDS: Final = frozenset(
    {"use", "fn", "struct", "enum", "const", "if", "elif", "else", "match", "for", "in", "while"}
    | {"break", "continue", "return", "true", "false"}
)
DECLARATION_KEYWORDS: Final = frozenset({"use", "fn", "struct", "enum", "const"})
OPENERS: Final = frozenset({"(", "[", "[=", "{"})
CLOSERS: Final = frozenset({")", "]", "=]", "}"})
ASSIGNMENTS: Final = frozenset({"=", "+=", "-=", "*=", "/=", "%=", "%%="})
BINARY_PRECEDENCE: Final = {
    **dict.fromkeys(("*", "/", "%", "%%"), 5),
    **dict.fromkeys(("+", "-"), 4),
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), 3),
    "&&": 2,
    "||": 1,
}
"""A higher number binds tighter. Ranges bind looser than all of these."""
PUNCTUATION: Final = frozenset(
    {*OPENERS, *CLOSERS, *ASSIGNMENTS, *BINARY_PRECEDENCE}
    | {",", ";", ":", "::", ".", "..", "..=", "...", "->", "=>", "&", "!"}
)


@record
class Tokens:
    """Parallel lists, which are far quicker to build than an object for each token. The last token is `END`."""

    start: int
    """Where lexing began."""
    kinds: list[str]
    texts: list[str]
    starts: list[int]
    ends: list[int]
    problems: list[Problem]
    """In order, with offsets into the whole text, as `starts` and `ends` have."""
