"""Why a run failed, for the client: as fields of the run's result, and a fault also as a diagnostic on its line."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from xero_core.backend.run_record import FaultRecord, Place, RunRecord
from xero_core.backend.testing.verdicts import Failure
from xero_core.diagnostics.record import Related
from xero_core.source import FileId, Source, Span
from xero_lsp.server.session.diagnostics import with_related
from xero_lsp.server.session.insights.labels import line_end

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

_LONGEST_MESSAGE = 1000


def failure_fields(server: Server, record: RunRecord | None) -> dict[str, object]:
    """`fault` or `errors`, as `docs/language-server.md` describes them, or neither."""

    def at(place: Place | None) -> dict[str, object]:
        if place is None:
            return {}
        uri = server.documents.uri_of(place.file)
        return {"file": place.name, "uri": uri, "line": place.line, "column": place.column}

    if record is None:
        return {}
    if fault := record.fault:
        calls = [{"function": call.function, **at(call.place)} for call in fault.calls]
        heading = {"code": fault.code.value, "message": fault.message, **at(fault.place)}
        borrow = {"borrow": at(fault.borrow)} if fault.borrow else {}
        return {"fault": {**heading, **borrow, "calls": calls, "omittedCalls": fault.omitted_calls}}
    errors = [
        {
            "code": error.code.value,
            "message": error.message,
            **at(error.place),
            "notes": [{"message": message, **at(place)} for message, place in error.notes],
        }
        for error in record.errors
    ]
    return {"errors": errors} if errors else {}


def fault_diagnostics(
    server: Server, heading: str, fault: FaultRecord | Failure, sources: Mapping[FileId, Source], start: Span
) -> dict[FileId, lsp.Diagnostic]:
    """A fault that has no position in `sources` is put at `start`, where the program or test begins."""
    calls = [
        Related(site, f"`{call.function}` was called here")
        for call in fault.calls
        if (site := span_of(call.place, sources))
    ]
    began = span_of(fault.borrow, sources)
    borrow = [Related(began, "the borrow began here")] if began else []
    span = span_of(fault.place, sources) or _rest_of_line(start.source, start.start)
    message = f"{heading}: " + fault.message.rstrip("\n")[:_LONGEST_MESSAGE]
    diagnostic = lsp.Diagnostic(
        server.positions.range(span),
        message,
        severity=lsp.DiagnosticSeverity.Error,
        code=str(fault.code),
        source="xero",
    )
    return {span.source.file: with_related(server, diagnostic, borrow + calls)}


def span_of(place: Place | None, sources: Mapping[FileId, Source]) -> Span | None:
    if place is None or (source := sources.get(place.file)) is None or place.line > source.line_count:
        return None
    return _rest_of_line(source, source.line_start(place.line - 1) + place.column - 1)


def _rest_of_line(source: Source, offset: int) -> Span:
    return Span(source, offset, max(offset, line_end(source, source.line_of(offset))))
