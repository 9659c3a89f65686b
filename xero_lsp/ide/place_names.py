"""A place as a message names it."""

from pathlib import Path

from xero_core.source import Span


def place_of(span: Span) -> str:
    file = span.source.file
    return f"{file.name if isinstance(file, Path) else file}:{span.source.line_of(span.start) + 1}"
