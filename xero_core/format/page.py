"""The formatted file in the making. It starts as one endless line, and is broken up from left to right."""

from itertools import accumulate
from operator import add
from typing import Final

from xero_core.format.gaps import LineBreak, broken_gap, ends_in_open_comment, inline_gap, opening_gap
from xero_core.format.outline import Outline
from xero_core.format.spacing import spaces
from xero_core.interruption import with_rare_checkpoints
from xero_core.source import line_end_of
from xero_core.syntax.tokens import CLOSERS, END

WIDTH: Final = 120
INDENTATION: Final = "    "

_DEEPEST_INDENTATION: Final = 64
"""Indentation stops here, or a chain of `if (c) if (c) ...` would grow with the square of its length."""


class Page:
    """Depths count levels of indentation. Calls must name their tokens in order."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._kinds = kinds = outline.tokens.kinds
        self.gaps = spaces(outline)
        """The new text before each token."""
        for token, gap in enumerate(with_rare_checkpoints(outline.gaps)):
            if "#" in gap:
                self.gaps[token] = inline_gap(gap, kinds[token - 1], kinds[token])
        widths = map(add, map(len, self.gaps), map(len, outline.tokens.texts))
        self._ends = list(accumulate(with_rare_checkpoints(widths)))
        """Where each token ends on the endless line."""
        self._splits = list(accumulate(with_rare_checkpoints(outline.is_split)))
        self._waiting_comment_breaks = outline.comment_breaks[::-1]
        self._line_end = line_end_of(outline.text)
        self._chosen_depth = 0
        """The depth of the last line that was not begun merely because of a comment."""
        self._depth = self._line_start = self._margin = 0
        self._start_line(0, 0, opening_gap(outline.gaps[0], self._line_break(0, 0, allows_blank_line=False)))

    def fits(self, first: int, after: int) -> bool:
        """Whether these tokens can stay on the current line, with whatever cannot be parted from them."""
        self._pass_comment_breaks(first)
        if self._splits[after - 1] != self._splits[first]:
            return False
        next_break = self.outline.may_break.find(True, after, after + WIDTH)
        return next_break >= 0 and self._ends[next_break - 1] - self._margin <= WIDTH

    def depth_at(self, token: int) -> int:
        """The depth of the line that holds `token`."""
        self._pass_comment_breaks(token)
        return self._depth

    def starts_line(self, token: int) -> bool:
        return token == self._line_start

    def break_before(self, token: int, depth: int, allows_blank_line: bool = False) -> None:
        self._pass_comment_breaks(token - 1)
        self._chosen_depth = depth
        self._break(token, depth, allows_blank_line)

    def break_at_comment(self, token: int, depth: int) -> None:
        """Choose the depth of `token`, should a comment push it onto a new line."""
        if self.outline.has_comment_break(token):
            self.break_before(token, depth, allows_blank_line=True)

    def break_unless_fitting(self, first: int, after: int, depth: int) -> None:
        if self.outline.has_comment_break(first) or not self.fits(first, after):
            self.break_before(first, depth)

    def finish(self) -> None:
        end = len(self.gaps) - 1
        if end > 0:
            self.break_before(end, 0, allows_blank_line=True)
        if ends_in_open_comment(self.outline.gaps[end]):
            self.gaps[end] = self.gaps[end].removesuffix(self._line_end)

    def _pass_comment_breaks(self, last: int) -> None:
        """Break the line at each comment up to the token `last` for which no depth has been chosen."""
        waiting = self._waiting_comment_breaks
        while waiting and waiting[-1] <= last:
            token = waiting.pop()
            if token > self._line_start:
                hang = 0 if self._kinds[token] in CLOSERS else 1
                self._break(token, self._chosen_depth + hang, allows_blank_line=False)

    def _break(self, token: int, depth: int, allows_blank_line: bool) -> None:
        style = self._line_break(token, depth, allows_blank_line)
        self._start_line(token, depth, broken_gap(self.outline.gaps[token], style))

    def _line_break(self, token: int, depth: int, allows_blank_line: bool) -> LineBreak:
        kind, indentation = self._kinds[token], INDENTATION * min(depth, _DEEPEST_INDENTATION)
        comment_indentation = indentation + INDENTATION if kind in CLOSERS else indentation
        is_closing = kind in CLOSERS or kind == END
        return LineBreak(indentation, comment_indentation, self._line_end, allows_blank_line, is_closing)

    def _start_line(self, token: int, depth: int, gap: str) -> None:
        self.gaps[token] = gap
        self._depth, self._line_start = depth, token
        column = len(gap) - 1 - max(gap.rfind("\n"), gap.rfind("\r"))
        self._margin = self._ends[token] - len(self.outline.tokens.texts[token]) - column
