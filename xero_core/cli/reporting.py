"""Diagnostics as text on the terminal, and as plain data for JSON."""

from collections.abc import Iterable, Sequence

from xero_core.cli.console import tell, wants_colour
from xero_core.diagnostics.record import Diagnostic
from xero_core.diagnostics.rendering import display_name, render


def report_as_text(diagnostics: Sequence[Diagnostic]) -> None:
    colour = wants_colour()
    for index, found in enumerate(diagnostics):
        tell(("\n" if index else "") + render(found, colour))


def as_records(diagnostics: Iterable[Diagnostic]) -> list[dict[str, str | int]]:
    """Lines and columns start at 1, columns count code points, and the end is exclusive."""
    return [_as_record(diagnostic) for diagnostic in diagnostics]


def _as_record(diagnostic: Diagnostic) -> dict[str, str | int]:
    source, start, end = diagnostic.span
    (line, column), (end_line, end_column) = source.line_and_column(start), source.line_and_column(end)
    return {
        "file": display_name(source.file),
        "line": line + 1,
        "column": column + 1,
        "endLine": end_line + 1,
        "endColumn": end_column + 1,
        "severity": diagnostic.severity.value,
        "code": diagnostic.code.value,
        # The label holds both sides of a mismatch, and there is no excerpt here to put it under.
        "message": f"{diagnostic.message}: {diagnostic.label}" if diagnostic.label else diagnostic.message,
    }
