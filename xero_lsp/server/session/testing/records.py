"""Verdicts and line counts as the JSON of `docs/language-server.md`."""

from typing import Any

from xero_core.backend.testing.verdicts import Case, Report, Verdict, as_record
from xero_lsp.server.session.documents import Documents


def verdict_record(documents: Documents, verdict: Verdict) -> dict[str, Any]:
    """The record of `xero test --format json`, with a `uri` beside each `file`."""
    record: dict[str, Any] = as_record(verdict)
    record["uri"] = documents.uri_of(verdict.case.place.file)
    if failure := verdict.failure:
        record["fault"]["uri"] = documents.uri_of(failure.place.file)
        if failure.borrow:
            record["fault"]["borrow"]["uri"] = documents.uri_of(failure.borrow.file)
        for written, call in zip(record["fault"]["calls"], failure.calls, strict=True):
            if call.place:
                written["uri"] = documents.uri_of(call.place.file)
    return record


def progress_record(documents: Documents, event: Case | Verdict) -> dict[str, object]:
    if isinstance(event, Verdict):
        return {"finished": verdict_record(documents, event)}
    return {"started": {"uri": documents.uri_of(event.place.file), "name": event.name}}


def coverage_records(documents: Documents, report: Report) -> list[dict[str, object]]:
    return [
        {"uri": documents.uri_of(file), "lines": sorted(counts.items())} for file, counts in report.line_counts.items()
    ]
