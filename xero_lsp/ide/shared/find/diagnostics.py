"""The diagnostics that a request for quick fixes is about."""

from xero_core.diagnostics.record import Diagnostic


def diagnostics_near(diagnostics: list[Diagnostic], start: int, end: int) -> list[Diagnostic]:
    """Those of one file's diagnostics that touch the range, or else those on its line."""
    if not diagnostics:
        return []
    source = diagnostics[0].span.source
    line = source.line_of(start)
    first = source.line_start(line)
    return _touching(diagnostics, start, end) or _touching(diagnostics, first, first + len(source.line_text(line)))


def _touching(diagnostics: list[Diagnostic], start: int, end: int) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.span.start <= end and start <= diagnostic.span.end]
