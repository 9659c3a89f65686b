"""Keeps the client's diagnostics equal to those of the open documents' programs, pushing only what is due."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, Related
from xero_core.source import FileId
from xero_lsp.ide.shared.show.place_names import place_of
from xero_lsp.server.rpc.connection import Stage
from xero_lsp.server.rpc.transport import Inbox
from xero_lsp.server.session.documents import Document, is_manifest
from xero_lsp.server.session.long_checks import LongChecks

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

Report = dict[str, list[Diagnostic]]
"""The diagnostics of each file, by its URI."""

_Wording = tuple[Code, Severity, str, str, str]
"""All that the client is told of a diagnostic, apart from its places."""
_wording_of = attrgetter("code", "severity", "message", "label", "help")
_WORDINGS_KEPT = 20_000
_UP_TO_WORDING = '{"range": {"start": {"line": %d, "character": %d}, "end": {"line": %d, "character": %d}}, '
_NO_RANGE = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))

_UNNECESSARY_CODE = {Code.UNUSED_DECLARATION, Code.UNUSED_NAME, Code.UNREACHABLE_CODE}

_logger = logging.getLogger(__name__)


class Diagnostics:
    def __init__(self, server: Server, inbox: Inbox) -> None:
        self._server = server
        self._inbox = inbox
        self._long_checks = LongChecks(server, inbox)
        self._is_stale = False
        self._owed: dict[Document, bool] = {}
        """The documents whose version has had no diagnostics yet, and whether to skip it if a newer change waits."""
        self._report: Report = {}
        self._shown: dict[str, list[str]] = {}
        """The JSON of each diagnostic that the client shows, for each URI that has any."""
        self._ending = lru_cache(_WORDINGS_KEPT)(self._new_ending)
        self._failed: set[FileId] = set()

    def mark_stale(self) -> None:
        self._is_stale = True

    def owe_push(self, document: Document, *, unless_superseded: bool) -> None:
        self._owed[document] = unless_superseded
        self._is_stale = True

    def publish(self) -> None:
        """Push what is owed and what has changed, unless a newer change is waiting. Cheap if nothing has happened."""
        if not self._is_stale or self._server.connection.stage is not Stage.SERVING or self._is_superseded():
            return
        with bulk_work():
            if not self._long_checks.finish():
                return
        owed, self._owed, self._is_stale = self._owed, {}, False
        documents = self._server.documents
        with bulk_work():
            documents.ask_about(None)
            report = self._check_files(documents.files())
            current = {uri: self._converted(uri, found) for uri, found in report.items()}
            for file, fault in self._server.insights.current_faults():
                uri = documents.uri_of(file)
                current[uri] = [*current.get(uri, []), self._json_of(fault)]
                # `_converted` must not reuse this file's list, which now holds a fault too.
                report.pop(uri, None)
            current |= self._under_other_names(current)
            opened = {document.uri: document for document in documents.under_all_names()}
            due = [document.uri for document in owed if opened.get(document.uri) is document]
            changed = [uri for uri in self._shown | current if current.get(uri) != self._shown.get(uri)]
            # A client that takes two names for one file must get the clearing of the old one first.
            dropped = [uri for uri in changed if uri not in current and uri not in opened]
            for uri in dict.fromkeys([*dropped, *due, *changed]):
                self._push(uri, opened[uri].version if uri in opened else None, current.get(uri, []))
        self._report, self._shown = report, current

    def to_lsp(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        server = self._server
        converted = self._worded(_wording_of(diagnostic), server.positions.range(diagnostic.span))
        return with_related(server, converted, diagnostic.related)

    def _worded(self, wording: _Wording, range: lsp.Range) -> lsp.Diagnostic:
        code, severity, message, label, help = wording
        tag = lsp.DiagnosticTag.Unnecessary
        return lsp.Diagnostic(
            range=range,
            message="\n".join(filter(None, (message, label, help and f"help: {help}"))),
            severity=lsp.DiagnosticSeverity.Error if severity is Severity.ERROR else lsp.DiagnosticSeverity.Warning,
            code=code.value,
            source="xero",
            tags=[tag] if code in _UNNECESSARY_CODE and tag in self._server.client.diagnostic_tags else None,
        )

    def _converted(self, uri: str, found: list[Diagnostic]) -> list[str]:
        """The JSON of each diagnostic, reusing the last if nothing has changed. Those with related places are
        converted anew, since the files of those places may have been opened under other names."""
        shown = self._shown.get(uri)
        if not shown or found != self._report.get(uri):
            return list(map(self._encoded, found))
        return [self._encoded(each) if each.related else old for each, old in zip(found, shown, strict=True)]

    def _encoded(self, diagnostic: Diagnostic) -> str:
        """Its JSON. A key moves every diagnostic below it and rewords few, so only the range is written anew."""
        if diagnostic.related:
            return self._json_of(self.to_lsp(diagnostic))
        return _UP_TO_WORDING % self._server.positions.corners(diagnostic.span) + self._ending(_wording_of(diagnostic))

    def _new_ending(self, wording: _Wording) -> str:
        """The JSON of a diagnostic from after its range."""
        fields = self._server.connection.converter.unstructure(self._worded(wording, _NO_RANGE))
        del fields["range"]
        return json.dumps(fields).removeprefix("{")

    def _json_of(self, diagnostic: lsp.Diagnostic) -> str:
        return json.dumps(self._server.connection.converter.unstructure(diagnostic))

    def _push(self, uri: str, version: int | None, encoded: list[str]) -> None:
        of_version = "" if version is None else f', "version": {version}'
        params = f'{{"uri": {json.dumps(uri)}, "diagnostics": [{", ".join(encoded)}]{of_version}}}'
        self._server.connection.notify_with_json(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _is_superseded(self) -> bool:
        return bool(self._owed) and all(
            is_excusable and self._inbox.holds_change_of(document.uri) for document, is_excusable in self._owed.items()
        )

    def _under_other_names(self, current: dict[str, list[str]]) -> dict[str, list[str]]:
        """The diagnostics for each further name that a file is open under, each from its own text."""
        documents = self._server.documents
        others = {}
        for first in list(documents):
            for other in documents.all_of(first.file)[1:]:
                if other.source.text == first.source.text:
                    others[other.uri] = current.get(first.uri, [])
                    continue
                documents.ask_about(other)
                others[other.uri] = list(map(self._encoded, self._check_files([other.file]).get(other.uri, [])))
        documents.ask_about(None)
        return {uri: found for uri, found in others.items() if found}

    def _check_files(self, files: list[FileId]) -> Report:
        """Check the programs of `files`. A file in several gets what any finds: a script is wrong only if imported."""
        documents = self._server.documents
        in_projects: set[FileId] = set()
        uris: dict[str, str] = {}
        merged: Report = {}
        for asked in files:
            if asked in in_projects:
                continue
            report = self._check(asked)
            if any(map(is_manifest, report)):
                in_projects.update(report)
            for file, found in report.items():
                if found:
                    uri = uris.setdefault(documents.identity_of(file), documents.uri_of(file))
                    merged[uri] = _without_repeats(merged[uri] + found) if uri in merged else found
        return merged

    def _check(self, file: FileId) -> dict[FileId, list[Diagnostic]]:
        server = self._server
        try:
            return server.workspace.check(file, portable=server.settings.portable)
        except Exception:
            uri = server.documents.uri_of(file)
            _logger.exception("cannot check %s", uri)
            if file not in self._failed:
                self._failed.add(file)
                server.show_message(lsp.MessageType.Error, f"xero-lsp failed to check {uri}; see its log")
            return {}


def _without_repeats(found: list[Diagnostic]) -> list[Diagnostic]:
    """Each diagnostic once. Sources are not compared, since each program may have read the file for itself."""
    return list({(one.span.start, one.span.end, one.code, one.message, one.label): one for one in found}.values())


def with_related(server: Server, diagnostic: lsp.Diagnostic, related: Sequence[Related]) -> lsp.Diagnostic:
    """Add the related places to a diagnostic: as notes in its message, if the client takes no such information."""
    if not server.client.related_information:
        diagnostic.message += "".join(f"\nnote: {place_of(span)}: {message}" for span, message in related)
    elif related:
        diagnostic.related_information = [
            lsp.DiagnosticRelatedInformation(server.location(span), message) for span, message in related
        ]
    return diagnostic
