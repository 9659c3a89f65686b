"""A place as a message names it."""

from pathlib import Path

from xero_core.source import Span


def place_of(span: Span) -> str:
    file = span.source.file
    line, column = span.source.line_and_column(span.start)
    return f"{file.name if isinstance(file, Path) else file}:{line + 1}:{column + 1}"
