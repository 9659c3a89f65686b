"""The kinds of token. A keyword's or punctuation's kind is its own spelling."""

from typing import Final

from xero_core.diagnostics.record import Problem

NAME: Final = "name"
INTEGER: Final = "integer"
FLOAT: Final = "float"
CHAR: Final = "char"
STRING: Final = "string"
FORMAT: Final = "format"
"""A whole format string, holes included. It keeps this kind when it is malformed."""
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
ASSIGNMENTS: Final = frozenset({"=", "+=", "-=", "*=", "/=", "%=", "%%=", "<<=", ">>=", "&=", "^=", "|="})
COMPARISON_PRECEDENCE: Final = 3
"""The precedence of comparisons, and of `is`, which the lexer gives as a name."""
BINARY_PRECEDENCE: Final = {
    **dict.fromkeys(("*", "/", "%", "%%"), 9),
    **dict.fromkeys(("+", "-"), 8),
    **dict.fromkeys(("<<", ">>"), 7),
    "&": 6,
    "^": 5,
    "|": 4,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARISON_PRECEDENCE),
    "&&": 2,
    "||": 1,
}
"""A higher number binds tighter. Ranges bind looser than all of these."""
PUNCTUATION: Final = frozenset(
    {*OPENERS, *CLOSERS, *ASSIGNMENTS, *BINARY_PRECEDENCE}
    | {",", ";", ":", "::", ":=", ".", "..", "..=", "...", "->", "=>", "!", "~", "?"}
)


class Tokens:
    """Parallel lists, which are far quicker to build than an object for each token. The last token is `END`."""

    def __init__(
        self,
        start: int,
        kinds: list[str],
        texts: list[str],
        starts: list[int],
        ends: list[int],
        problems: list[Problem],
    ) -> None:
        self.start = start
        """Where lexing began."""
        self.kinds = kinds
        self.texts = texts
        self.starts = starts
        self.ends = ends
        self.problems = problems
        """The lexical errors in order, with offsets into the whole text, as `starts` and `ends` have."""
