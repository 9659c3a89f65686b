"""Diagnostics as text for a terminal.

error[missing-reference]: `fill` takes `items` by reference
  --> sort.xe:12:10
   |
12 |     fill(scores, 0);
   |          ^^^^^^ expected `array[=i32=]&`, found `array[=i32=]`
   = help: write `&scores`
"""

from __future__ import annotations

import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

from xero_core.source import FileId, Span

if TYPE_CHECKING:
    from xero_core.diagnostics.record import Diagnostic

_LONGEST_LINE = 120
_CONTEXT = 30
"""How much of a longer line stays on each side of a mark."""
_MOST_LINES = 4
_TAB = "    "
_CUT = "..."
_VISIBLE = re.compile(r"\S")
_BOLD, _RED, _YELLOW, _BLUE, _CYAN = "1", "1;31", "1;33", "1;34", "1;36"


def render(diagnostic: Diagnostic, colour: bool) -> str:
    """The diagnostic with its source lines, and no final line end."""
    spans = [diagnostic.span, *(related.span for related in diagnostic.related)]
    page = _Page(colour, gutter=max(len(str(_lines_of(span)[-1] + 1)) for span in spans))
    style = _RED if diagnostic.is_error else _YELLOW
    page.add_title(f"{diagnostic.severity}[{diagnostic.code}]", diagnostic.message, style)
    page.add_excerpt(diagnostic.span, "^", diagnostic.label, style)
    if diagnostic.help:
        page.add_help(diagnostic.help)
    for related in diagnostic.related:
        page.add_title("note", related.message, _CYAN)
        page.add_excerpt(related.span, "-", "", _CYAN)
    return "\n".join(page.lines)


def display_name(file: FileId) -> str:
    """A file's path, from the current folder if it lies below that."""
    try:
        return file if isinstance(file, str) else str(file.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(file)


def printable(text: str) -> str:
    """`text` with an escape in place of each character that a terminal would obey or hide."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() or unicodedata.category(character) == "Zs" else ascii(character)[1:-1]
        for character in text
    )


class _Page:
    def __init__(self, colour: bool, gutter: int) -> None:
        self.lines: list[str] = []
        self._colour = colour
        self._gutter = gutter

    def add_title(self, kind: str, message: str, style: str) -> None:
        self.lines.append(self._paint(kind, style) + self._paint(f": {_indented(message, 2)}", _BOLD))

    def add_excerpt(self, span: Span, mark: str, label: str, style: str) -> None:
        line, column = span.source.line_and_column(span.start)
        place = f"{printable(display_name(span.source.file))}:{line + 1}:{column + 1}"
        self.lines.append(f"{' ' * self._gutter}{self._paint('-->', _BLUE)} {place}")
        self._add_row("", "")
        lines = _lines_of(span)
        if len(lines) > _MOST_LINES:
            self._add_marked_line(span, lines[0], mark, "", style)
            self.lines.append(self._paint(_CUT, _BLUE))
            lines = lines[-1:]
        for line in lines:
            self._add_marked_line(span, line, mark, label if line == lines[-1] else "", style)

    def add_help(self, help: str) -> None:
        text = _indented(help, self._gutter + len(" = help: "))
        self.lines.append(f"{' ' * self._gutter} {self._paint('=', _BLUE)} {self._paint('help', _BOLD)}: {text}")

    def _add_marked_line(self, span: Span, line: int, mark: str, label: str, style: str) -> None:
        before, marked, after = _shortened(*_split(span, line))
        before, marked, after = _shown(before), _shown(marked), _shown(after)
        self._add_row(str(line + 1), (before + marked + after).rstrip())
        if marked or label or line == span.source.line_of(span.start):
            marks = f"{mark * max(_width(marked), 1)} {printable(label)}".rstrip()
            self._add_row("", " " * _width(before) + self._paint(marks, style))

    def _add_row(self, number: str, text: str) -> None:
        self.lines.append(f"{self._paint(f'{number:>{self._gutter}} |', _BLUE)} {text}".rstrip())

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text


def _lines_of(span: Span) -> range:
    return range(span.source.line_of(span.start), span.source.line_of(max(span.start, span.end - 1)) + 1)


def _split(span: Span, line: int) -> tuple[str, str, str]:
    """A line's text before, in and after the span. The indentation of a later line is not part of the span.

    No more is copied than could be shown, since one long line may have thousands of errors.
    """
    text = span.source.text
    first, last = span.source.line_start(line), span.source.line_end(line)
    start = span.start
    if start < first:
        visible = _VISIBLE.search(text, first, last)
        start = visible.start() if visible else last
    start = min(start, last)
    end = min(max(start, span.end), last)
    room = _LONGEST_LINE + 1
    marked = text[start:end] if end - start <= 2 * room else text[start : start + room] + text[end - room : end]
    return text[max(first, start - room) : start], marked, text[end : min(end + room, last)]


def _shortened(before: str, marked: str, after: str) -> tuple[str, str, str]:
    if len(before) + len(marked) + len(after) <= _LONGEST_LINE:
        return before, marked, after
    if len(before) > _CONTEXT + len(_CUT):
        before = _CUT + before[-_CONTEXT:]
    if len(marked) > 2 * _CONTEXT + len(_CUT):
        marked = marked[:_CONTEXT] + _CUT + marked[-_CONTEXT:]
    if len(after) > _CONTEXT + len(_CUT):
        after = after[:_CONTEXT] + _CUT
    return before, marked, after


def _shown(code: str) -> str:
    return printable(code.replace("\t", _TAB))


def _indented(message: str, indent: int) -> str:
    return f"\n{' ' * indent}".join(map(printable, message.split("\n")))


def _width(text: str) -> int:
    """The number of terminal cells that printable text fills."""
    return sum(
        2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me")
    )
