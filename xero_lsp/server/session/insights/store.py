"""Holds the hints and faults that are on show, and has the client fetch them when they change."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types as lsp

from xero_core.bulk_work import bulk_work
from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_lsp.server.rpc.connection import Stage
from xero_lsp.server.session.insights.copies import CopyFinder, CopySearch
from xero_lsp.server.session.insights.labels import Label
from xero_lsp.server.session.insights.source_snapshot import SourceSnapshot

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server


class Insight(NamedTuple):
    snapshot: SourceSnapshot
    labels: dict[FileId, list[Label]]
    faults: dict[FileId, lsp.Diagnostic]


class InsightStore:
    def __init__(self, server: Server) -> None:
        self.copies = CopyFinder(server, self._refresh_hints)
        self._server = server
        self._runs: dict[FileId, Insight] = {}
        """The last run of each program, by its entry file, with the latest at the end."""
        self._notes: dict[FileId, Insight] = {}
        self._counts: list[Insight] = []
        """The line counts of runs and of tests, with the latest at the end."""
        self._failures: dict[tuple[FileId, str], Insight] = {}
        """Each test whose last run failed, by its file and name."""

    def store_run(self, entry: FileId, insight: Insight) -> None:
        if not _is_current(insight):
            return
        earlier = self._runs.pop(entry, None)
        self._runs[entry] = insight
        if insight.faults or (earlier and earlier.faults):
            self._publish_faults()
        self._refresh_hints()

    def store_verdicts(self, failures: Mapping[tuple[FileId, str], Insight | None]) -> None:
        """Replace the failures of the tests that have run, each of which has None if it has nothing to show."""
        kept = {test: insight for test, insight in {**self._failures, **failures}.items() if insight is not None}
        if kept != self._failures:
            self._failures = kept
            self._publish_faults()

    def store_counts(self, snapshot: SourceSnapshot, labels: dict[FileId, list[Label]]) -> None:
        """Show `labels`, which may be empty, in place of the earlier counts of any file of `snapshot`."""
        insight = Insight(snapshot, labels, {})
        if not _is_current(insight):
            return
        kept = [earlier for earlier in self._counts if earlier.labels.keys().isdisjoint(snapshot.sources)]
        if labels or len(kept) < len(self._counts):
            self._counts = [*kept, insight] if labels else kept
            self._refresh_hints()

    def store_notes(self, file: FileId, insight: Insight) -> None:
        if _is_current(insight):
            self._notes[file] = insight
            self._refresh_hints()

    def current_faults(self) -> list[tuple[FileId, lsp.Diagnostic]]:
        """The faults to show, each with its file. It also drops outdated insights, so call it after each change."""
        self._drop_stale()
        insights = [*self._runs.values(), *self._failures.values()]
        return [fault for insight in insights for fault in insight.faults.items()]

    async def hints(self, module: Module, start: int, end: int) -> list[lsp.InlayHint]:
        source, settings = module.source, self._server.settings
        labels = await self._copy_labels(module, start, end) if settings.hints_copies else []
        if module.source is not source:
            return []
        labels += self._labels_in(self._counts, source.file)
        labels += self._labels_in(self._notes.values(), source.file)
        if settings.hints_run_results:
            labels += self._labels_in(self._runs.values(), source.file)
        return [
            lsp.InlayHint(self._server.positions.position(source, offset), text, tooltip=tooltip, padding_left=True)
            for offset, text, tooltip in labels
            if start <= offset <= end
        ]

    def _labels_in(self, insights: Iterable[Insight], file: FileId) -> list[Label]:
        """The file's labels from the latest insight that has any, whose program may know it by another name."""
        identity_of = self._server.documents.identity_of
        current = [
            labels
            for insight in insights
            for other, labels in insight.labels.items()
            if identity_of(other) == identity_of(file) and insight.snapshot.is_current()
        ]
        return current[-1] if current else []

    async def _copy_labels(self, module: Module, start: int, end: int) -> list[Label]:
        from xero_lsp.server.session.insights.copy_labels import copy_labels

        with bulk_work():
            search = self.copies.search(module)
        if search is None:
            return []
        if search.copies is None and not self._is_worth_waiting_for(search, start, end):
            search.hints_went_without_it = True
            return []
        return copy_labels(module.source, await search.outcome() or [])

    def _is_worth_waiting_for(self, search: CopySearch, start: int, end: int) -> bool:
        """Whether hints should wait for the copies: the first time, or if the client would lose some for good."""
        if search.is_first:
            return True
        had_some = search.last_found is None or any(start <= copy.end <= end for copy in search.last_found)
        return had_some and not self._server.client.refreshes_inlay_hints

    def _drop_stale(self) -> None:
        self.copies.forget_closed()
        count = len(self._runs) + len(self._notes) + len(self._counts)
        self._runs = {file: insight for file, insight in self._runs.items() if _is_current(insight)}
        self._notes = {file: insight for file, insight in self._notes.items() if _is_current(insight)}
        self._counts = list(filter(_is_current, self._counts))
        self._failures = {test: insight for test, insight in self._failures.items() if _is_current(insight)}
        if len(self._runs) + len(self._notes) + len(self._counts) < count:
            self._refresh_hints()

    def _publish_faults(self) -> None:
        self._server.diagnostics.mark_stale()
        self._server.diagnostics.publish()

    def _refresh_hints(self) -> None:
        server = self._server
        if server.client.refreshes_inlay_hints and server.connection.stage is Stage.SERVING:
            server.connection.workspace_inlay_hint_refresh(None)


def _is_current(insight: Insight) -> bool:
    return insight.snapshot.is_current() and insight.snapshot.is_open
