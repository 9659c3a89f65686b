"""Lays out inserted and removed code in the file's own indentation and line ends. Offsets are into the file."""

import re
from collections.abc import Iterable

from xero_core.source import LINE_END, Source
from xero_core.syntax.lexer import BYTE_ORDER_MARK
from xero_lsp.ide.shared.edit.edits import Edit

_FIRST_INDENTATION = re.compile(r"\{[ \t]*[\r\n]+([ \t]+)\S")


def indentation_at(source: Source, offset: int) -> str:
    line = source.line_text(source.line_of(offset))
    return line[: len(line) - len(line.lstrip(" \t"))]


def indentation_step(source: Source) -> str:
    found = _FIRST_INDENTATION.search(source.text)
    return found[1] if found else "    "


def starts_line(source: Source, offset: int) -> bool:
    return not source.text[source.line_start(source.line_of(offset)) : offset].strip(" \t" + BYTE_ORDER_MARK)


def separator_at(source: Source, offset: int) -> str:
    """What goes between the statement that starts at `offset` and a new one beside it."""
    return source.newline + indentation_at(source, offset) if starts_line(source, offset) else " "


def on_new_lines(source: Source, lines: Iterable[str], indentation: str) -> str:
    """Each of `lines` after a line end."""
    line_end = source.newline
    return "".join([line_end + (indentation + line if line else "") for line in lines])


def unindented_lines(source: Source, start: int, end: int) -> list[str]:
    """The text, without the indentation of the line that it starts on."""
    indentation = indentation_at(source, start)
    return [line.removeprefix(indentation) for line in LINE_END.split(source.text[start:end])]


def function_after(source: Source, start: int, end: int, header: str, body: Iterable[str]) -> Edit:
    """A new function below the declaration or statement that runs from `start` to `end`."""
    step = indentation_step(source)
    lines = ["", f"{header} {{", *[step + line if line else "" for line in body], "}"]
    offset = after_trailing_comment(source, end)
    text = on_new_lines(source, lines, indentation_at(source, start))
    next_line = source.line_of(offset) + 1
    if next_line < source.line_count and source.line_text(next_line).strip() not in ("", "}"):
        text += source.newline
    return Edit(offset, offset, text)


def removal(source: Source, start: int, end: int) -> Edit:
    """The edit that removes a stretch with the blanks after it, and the line if nothing else is on it."""
    line, column = source.line_and_column(end)
    rest = source.line_text(line)[column:]
    if rest.strip() or not starts_line(source, start):
        return Edit(start, end + len(rest) - len(rest.lstrip()), "")
    line_start = start - len(indentation_at(source, start))
    return Edit(line_start, source.line_start(line + 1) if line + 1 < source.line_count else len(source.text), "")


def after_trailing_comment(source: Source, offset: int) -> int:
    line, column = source.line_and_column(offset)
    rest = source.line_text(line)[column:]
    has_only_comment = rest.lstrip().startswith("#") and not rest.lstrip().startswith("##")
    return offset + len(rest) if has_only_comment else offset
