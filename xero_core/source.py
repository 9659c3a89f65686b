"""Text, spans and lines. Offsets and columns count code points; lines and columns start at 0."""

from __future__ import annotations

import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

FileId = Path | str
"""An absolute path, or any other name for a buffer that has no file, such as its URI."""

LINE_END = re.compile(r"\r\n?|\n")


class Source:
    """One version of a file's text. Only LF, CRLF and CR end a line."""

    __slots__ = ("_line_starts", "file", "text")

    def __init__(self, file: FileId, text: str) -> None:
        self.file = file
        self.text = text
        self._line_starts: list[int] | None = None

    def edited(self, start: int, end: int, replacement: str) -> Source:
        """The next version, with `replacement` in place of the text from `start` to `end`."""
        return Source(self.file, self.text[:start] + replacement + self.text[end:])

    @property
    def line_count(self) -> int:
        return len(self._starts())

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts(), offset) - 1

    def line_start(self, line: int) -> int:
        return self._starts()[line]

    def line_text(self, line: int) -> str:
        """The line without its line end."""
        end = self.line_start(line + 1) if line + 1 < self.line_count else len(self.text)
        return self.text[self.line_start(line) : end].rstrip("\r\n")

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = self.line_of(offset)
        return line, offset - self.line_start(line)

    def _starts(self) -> list[int]:
        if self._line_starts is None:
            self._line_starts = [0, *(match.end() for match in LINE_END.finditer(self.text))]
        return self._line_starts


class Span(NamedTuple):
    """A stretch of a source; `end` is exclusive."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]
