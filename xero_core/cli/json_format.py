"""Diagnostics as plain data. Lines and columns start at 1, columns count code points, and the end is exclusive."""

from collections.abc import Iterable

from xero_core.diagnostics.record import Diagnostic
from xero_core.diagnostics.rendering import display_name


def as_records(diagnostics: Iterable[Diagnostic]) -> list[dict[str, str | int]]:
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
