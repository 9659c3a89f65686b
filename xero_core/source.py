"""Text, spans and lines. Offsets and columns count code points; lines and columns start at 0."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

FileId = Path | str
"""An absolute path, or any other name for a buffer that has no file, such as its URI."""

LINE_END = re.compile(r"\r\n?|\n")


def line_end_of(text: str) -> str:
    """The line end that is to be written into the text: its first, or else LF."""
    found = LINE_END.search(text)
    return found[0] if found else "\n"


class Source:
    """One version of a file's text. Only LF, CRLF and CR end a line."""

    __slots__ = ("_line_index", "file", "text")

    def __init__(self, file: FileId, text: str) -> None:
        self.file = file
        self.text = text
        self._line_index: _LineIndex | None = None

    @property
    def newline(self) -> str:
        return line_end_of(self.text)

    def edited(self, start: int, end: int, replacement: str) -> Source:
        """The next version, with `replacement` in place of the text from `start` to `end`."""
        version = Source(self.file, "".join((self.text[:start], replacement, self.text[end:])))
        if self._line_index is not None:
            version._line_index = self._line_index.edited(version.text, start, end, start + len(replacement))
        return version

    @property
    def line_count(self) -> int:
        return len(self._lines().starts)

    def line_of(self, offset: int) -> int:
        return self._lines().line_of(offset)

    def line_start(self, line: int) -> int:
        return self._lines().start_of(line)

    def line_starts(self) -> list[int]:
        starts, first_moved, distance = self._lines()
        return [*starts[:first_moved], *[start + distance for start in starts[first_moved:]]]

    def line_end(self, line: int) -> int:
        """The offset of the line's LF, CRLF or CR, or of the end of the text."""
        if line + 1 == self.line_count:
            return len(self.text)
        following = self.line_start(line + 1)
        return following - (2 if self.text.endswith("\r\n", 0, following) else 1)

    def line_text(self, line: int) -> str:
        """The line without its line end."""
        return self.text[self.line_start(line) : self.line_end(line)]

    def line_and_column(self, offset: int) -> tuple[int, int]:
        lines = self._lines()
        line = lines.line_of(offset)
        return line, offset - lines.start_of(line)

    def _lines(self) -> _LineIndex:
        if self._line_index is None:
            starts = array("q", [0])
            starts.extend(map(re.Match.end, LINE_END.finditer(self.text)))
            self._line_index = _LineIndex(starts, len(starts), 0)
        return self._line_index


class Span(NamedTuple):
    """A stretch of a source; `end` is exclusive."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


class _LineIndex(NamedTuple):
    """Where each line starts. From line `first_moved` on, `distance` has yet to be added to `starts`.

    An edit therefore rewrites only the entries between it and the edit before.
    """

    starts: array[int]
    first_moved: int
    distance: int

    def line_of(self, offset: int) -> int:
        starts, first_moved, distance = self
        if first_moved < len(starts) and offset >= starts[first_moved] + distance:
            return bisect_right(starts, offset - distance, first_moved) - 1
        return bisect_right(starts, offset, 0, first_moved) - 1

    def start_of(self, line: int) -> int:
        starts, first_moved, distance = self
        return starts[line] + (distance if line >= first_moved else 0)

    def edited(self, new_text: str, start: int, old_end: int, new_end: int) -> _LineIndex:
        starts, first_moved, distance = self
        # One more character on each side is scanned, since the edit may join or split a CRLF.
        scan_start = max(start - 1, 0)
        first_lost, first_kept = self.line_of(scan_start) + 1, self.line_of(old_end) + 1
        if not distance:
            first_moved = first_lost
        edited = starts[: min(first_moved, first_lost)]
        edited.extend([each + distance for each in starts[first_moved:first_lost]])
        line_ends = LINE_END.finditer(new_text, scan_start, new_end + 1)
        edited.extend([match.end() for match in line_ends if match.end() <= new_end])
        first_after_edit = len(edited)
        edited.extend([each - distance for each in starts[first_kept:first_moved]])
        edited += starts[max(first_moved, first_kept) :]
        return _LineIndex(edited, first_after_edit, distance + new_end - old_end)
