"""Line information that outlasts edits, for a listing.

Where debug information has a line number, it has a *mark*: a number that stands for "the n-th line that this function
has code for". So a function's IR stays the same when text is added above it, and only the table here changes.
"""

from __future__ import annotations

from collections.abc import Container
from itertools import count
from typing import Final

from xero_core.mir.spans import Anchor, CodeSpan
from xero_core.sema.model.modules import Module

_FIRST: Final = 100_000_000
"""All marks have equally many digits, so that the length of a function's IR does not depend on earlier edits."""


class Marks:
    def __init__(self, shown: Module) -> None:
        self.shown = shown
        """Only code from this module is marked."""
        self._unused = count(_FIRST)
        self._numbers: dict[str, list[int]] = {}
        self._spans: dict[str, list[CodeSpan]] = {}

    def begin(self, symbol: str) -> FunctionMarks:
        """The function is being written, perhaps again."""
        self._spans[symbol] = []
        return FunctionMarks(self, self._numbers.setdefault(symbol, []), self._spans[symbol])

    def unused(self) -> int:
        return next(self._unused)

    def keep_only(self, symbols: Container[str]) -> None:
        self._spans = {symbol: spans for symbol, spans in self._spans.items() if symbol in symbols}
        self._numbers = {symbol: self._numbers[symbol] for symbol in self._spans}

    def lines(self) -> dict[int, int]:
        """The 0-based line in the present text that each mark stands for."""
        return {
            number: _line_of(span)
            for symbol, spans in self._spans.items()
            for number, span in zip(self._numbers[symbol], spans, strict=False)
        }


class FunctionMarks:
    def __init__(self, marks: Marks, numbers: list[int], spans: list[CodeSpan]) -> None:
        self._marks = marks
        self._numbers = numbers
        self._spans = spans
        self._known: dict[tuple[Anchor, int], int] = {}

    def of(self, span: CodeSpan) -> int:
        """Zero for code that comes from no line of the shown module."""
        if span.is_nowhere or span.anchor.module is not self._marks.shown:
            return 0
        key = span.anchor, _line_of(span)
        if key not in self._known:
            if len(self._numbers) == len(self._spans):
                self._numbers.append(self._marks.unused())
            self._known[key] = self._numbers[len(self._spans)]
            self._spans.append(span)
        return self._known[key]


def _line_of(span: CodeSpan) -> int:
    return span.anchor.module.source.line_of(span.anchor.start + span.start)
