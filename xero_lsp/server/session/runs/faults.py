"""A fault's report, as a diagnostic on its line."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from xero_core.diagnostics.record import Related
from xero_core.source import FileId, Source, Span
from xero_lsp.server.session.diagnostics import with_related
from xero_lsp.server.session.insights.labels import line_end

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

_PLACE = r"(?P<name>.+?)(?::(?P<line>\d+):(?P<column>\d+))?"
_REPORT = re.compile(rf"{_PLACE}: runtime error\[(?P<code>[a-z-]+)\]: (?P<rest>(?s:.*))")
_CALL = re.compile(rf"  in (?P<callee>`[^`]+`)(?:, called at {_PLACE})?|  \.\.\. \d+ more calls")
_LONGEST_MESSAGE = 1000


def fault_diagnostics(
    server: Server, stderr: str, sources: dict[str, Source], start: Span
) -> dict[FileId, lsp.Diagnostic]:
    """`sources` go by the names in the report. A fault without a position is put at the program's `start`."""
    report = _REPORT.match(stderr)
    if report is None:
        return {}
    lines = report["rest"].rstrip("\n").split("\n")
    calls: list[Related] = []
    while len(lines) > 1 and (call := _CALL.fullmatch(lines[-1])):
        lines.pop()
        if site := _span_of(call, sources):
            calls.insert(0, Related(site, f"{call['callee']} was called here"))
    span = _span_of(report, sources) or _rest_of_line(start.source, start.start)
    message = "runtime error: " + "\n".join(lines)[:_LONGEST_MESSAGE]
    diagnostic = lsp.Diagnostic(
        server.positions.range(span), message, severity=lsp.DiagnosticSeverity.Error, code=report["code"], source="xero"
    )
    return {span.source.file: with_related(server, diagnostic, calls)}


def _span_of(place: re.Match[str], sources: dict[str, Source]) -> Span | None:
    source = sources.get(place["name"])
    if source is None or not place["line"] or not 0 < int(place["line"]) <= source.line_count:
        return None
    return _rest_of_line(source, source.line_start(int(place["line"]) - 1) + int(place["column"]) - 1)


def _rest_of_line(source: Source, offset: int) -> Span:
    return Span(source, offset, max(offset, line_end(source, source.line_of(offset))))
