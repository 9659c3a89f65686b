"""Lines and indentation. Only recovery asks about them, so they never change the parse of a valid program."""

import re
from bisect import bisect_left, bisect_right
from typing import Final

from xero_core.source import LINE_END
from xero_core.syntax.lexer import BLANK
from xero_core.syntax.tokens import CLOSERS, OPENERS, Tokens

_BLANKS: Final = re.compile(f"{BLANK}*")
_TAB_WIDTH: Final = 4
_LONGEST_GLANCE: Final = 200
"""The most tokens to look through. It keeps recovery linear when a whole file stands on one line."""


class Layout:
    """Tokens are given by index. The first token and `END` count as starting a line."""

    def __init__(self, text: str, tokens: Tokens) -> None:
        self._text = text
        self._tokens = tokens
        self._indents: dict[int, int] = {}
        self._found_heads: list[int] = []
        self._bracket_ends: dict[int, int] | None = None
        self.furthest_glance = 0
        """The last of the tokens given to `glance_at`."""

    def starts_line(self, token: int) -> bool:
        return self.line_head(token) == token

    def line_head(self, token: int) -> int:
        """The first token on the line of `token`."""
        return self._heads[bisect_right(self._heads, token) - 1]

    def next_line_head(self, token: int) -> int:
        return self._heads[min(bisect_right(self._heads, token), len(self._heads) - 1)]

    def rest_of_line(self, token: int) -> list[str]:
        """The kinds of the tokens from `token` to the end of its line."""
        return self._tokens.kinds[token : min(self.next_line_head(token), token + _LONGEST_GLANCE)]

    def indent(self, token: int) -> int:
        """The indentation of the line of `token`."""
        head = self.line_head(token)
        if head not in self._indents:
            before = self._text[self._tokens.ends[head - 1] if head else self._tokens.start : self._tokens.starts[head]]
            line = before[_last_line_end(before) + 1 :]
            self._indents[head] = len(line[: _blanks_end(line, 0)].expandtabs(_TAB_WIDTH))
        return self._indents[head]

    def gap_end(self, token: int) -> int:
        """Where the blanks after `token` end, leaving whole the line on which the next token or comment stands."""
        start = self._tokens.ends[token]
        end = _blanks_end(self._text, start)
        if end == len(self._text):
            return end
        line_ends = [line_end.start() for line_end in LINE_END.finditer(self._text, start, end)]
        return line_ends[-1] if line_ends else end

    def after_bracket(self, opener: int) -> int:
        """The token after the one that closes this bracket; `END` if none does."""
        return self.glance_at(self._ends_of_brackets().get(opener, len(self._tokens.kinds) - 1))

    def is_closed(self, opener: int) -> bool:
        return opener in self._ends_of_brackets()

    def glance_at(self, token: int) -> int:
        """Note that the parse depends on `token`, which may be lines ahead, and give it back."""
        self.furthest_glance = max(self.furthest_glance, token)
        return token

    def _ends_of_brackets(self) -> dict[int, int]:
        if self._bracket_ends is None:
            self._bracket_ends = self._pair_brackets()
        return self._bracket_ends

    def _pair_brackets(self) -> dict[int, int]:
        """Braces pair off among themselves, so a parenthesis that is left open hides no `}`."""
        ends = {}
        open_braces: list[int] = []
        open_others: list[int] = []
        for token, kind in enumerate(self._tokens.kinds):
            pending = open_braces if kind in ("{", "}") else open_others
            if kind in OPENERS:
                pending.append(token)
            elif kind in CLOSERS and pending:
                ends[pending.pop()] = token + 1
        return ends

    @property
    def _heads(self) -> list[int]:
        if not self._found_heads:
            self._found_heads = self._find_heads()
        return self._found_heads

    def _find_heads(self) -> list[int]:
        starts = self._tokens.starts
        line_ends = LINE_END.finditer(self._text, starts[0], starts[-1])
        return sorted({0, len(starts) - 1, *[bisect_left(starts, line_end.end()) for line_end in line_ends]})


def is_in_first_column(text: str, offset: int) -> bool:
    return offset == 0 or text[offset - 1] in "\r\n"


def _blanks_end(text: str, start: int) -> int:
    blanks = _BLANKS.match(text, start)
    assert blanks is not None
    return blanks.end()


def _last_line_end(text: str) -> int:
    return max(text.rfind("\n"), text.rfind("\r"))
