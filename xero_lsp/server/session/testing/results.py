"""Shows the failures of tests, and their line counts, on their lines."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from xero_core.backend.testing.verdicts import Case, Failure, Report
from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.rendering import printable
from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_core.workspace import UnreadableFile
from xero_core.workspace.membership import MembershipIndex
from xero_lsp.server.session.insights.labels import count_labels
from xero_lsp.server.session.insights.source_snapshot import SourceSnapshot
from xero_lsp.server.session.insights.store import Insight
from xero_lsp.server.session.runs.faults import fault_diagnostics, span_of
from xero_lsp.server.session.state import Server


class SuiteResults:
    """Remembers the text that tests start from, so that their results are shown only on that text.

    It leaves out the files that share no project, package or folder with an open document, since those have no
    diagnostics, and a run of a whole workspace would otherwise have the server check it all.
    """

    def __init__(self, server: Server, files: Iterable[FileId], memberships: MembershipIndex) -> None:
        self._server = server
        self._memberships = memberships
        self._modules: dict[FileId, Module] = {}
        with bulk_work():
            # A package belongs to a project only once that is known.
            for file in server.documents.files():
                memberships.of(file)
            for file in filter(self._open_neighbours, files):
                with suppress(UnreadableFile):
                    self._modules[file] = server.workspace.module(file)
            self._before = self._snapshot(list(self._modules))

    def show(self, report: Report) -> None:
        """The verdicts of a module that has been edited since are ignored: a later run may have given newer ones."""
        outcomes: dict[tuple[FileId, str], Insight | None] = {}
        snapshot_of = cache(lambda file: self._snapshot([file]))
        is_all_current = self._before.is_current()
        with bulk_work():
            for verdict in report.verdicts:
                case, failure, file = verdict.case, verdict.failure, verdict.case.place.file
                if file in self._modules and (is_all_current or self._was_tested(snapshot_of(file))):
                    outcomes[file, case.name] = failure and self._insight(case, failure, snapshot_of(file))
        self._server.insights.store_verdicts(outcomes)
        if report.line_counts:
            self._server.insights.store_counts(self._before, count_labels(self._before.sources, report.line_counts))

    def _insight(self, case: Case, failure: Failure, snapshot: SourceSnapshot) -> Insight:
        start = span_of(case.place, snapshot.sources) or self._modules[case.place.file].span
        heading = f'test "{printable(case.name)}" failed'
        return Insight(snapshot, {}, fault_diagnostics(self._server, heading, failure, snapshot.sources, start))

    def _snapshot(self, files: list[FileId]) -> SourceSnapshot:
        """A failure gets a snapshot of its test's module alone, so that it outlasts edits of unrelated modules."""
        server = self._server
        projects = filter(None, map(server.workspace.project_of, files))
        neighbours = {neighbour for file in files for neighbour in self._open_neighbours(file)}
        return SourceSnapshot(server.documents, [self._modules[file] for file in files], projects, neighbours)

    def _was_tested(self, snapshot: SourceSnapshot) -> bool:
        before = self._before.sources
        return all(file in before and before[file].text == source.text for file, source in snapshot.sources.items())

    def _open_neighbours(self, file: FileId) -> list[FileId]:
        universe = self._memberships.of(file).universe
        return [other for other in self._server.documents.files() if self._memberships.of(other).universe is universe]
