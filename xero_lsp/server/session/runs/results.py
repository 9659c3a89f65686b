"""Shows what a run printed, its line counts and its fault, on their lines."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from xero_core.backend.run_record import RunRecord
from xero_core.bulk_work import bulk_work
from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_core.workspace import UnreadableFile
from xero_lsp.ide.entry_point import entry_point
from xero_lsp.server.session.insights.labels import Label, count_labels, result_label
from xero_lsp.server.session.insights.source_snapshot import SourceSnapshot
from xero_lsp.server.session.insights.store import Insight
from xero_lsp.server.session.runs.faults import fault_diagnostics

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

_logger = logging.getLogger(__name__)


class RunResults:
    """Remembers the text that a run starts from, so that its results are shown only on that text."""

    def __init__(self, server: Server, entry: Module, snapshot: SourceSnapshot) -> None:
        self._snapshot = snapshot
        self.entry_file = entry.source.file
        self._server = server
        self._start = entry_point(entry) or entry.span

    @classmethod
    def of(cls, server: Server, file: FileId) -> RunResults | None:
        """None if there is nothing to run, which the worker will say."""
        # The worker will read the disk as it is now.
        server.notice_disk_changes()
        try:
            with bulk_work():
                program = server.workspace.program(file)
                if program.errors or program.entry is None:
                    return None
                return cls(server, program.entry, SourceSnapshot.of_program(server.documents, program, None))
        except (UnreadableFile, OSError) as error:
            _logger.info("a run of %s shows no results: %s", file, error)
            return None

    def show(self, record: RunRecord | None) -> None:
        """Shows nothing if the program never started, or has been edited since."""
        if record is None or record.errors or not self._snapshot.is_current():
            return
        sources = self._snapshot.sources
        labels: dict[FileId, list[Label]] = {file: [] for file in sources}
        for printed in sorted(record.prints, key=lambda printed: printed.end):
            if printed.file in sources:
                labels[printed.file].append(result_label(sources[printed.file], printed))
        fault = record.fault
        faults = fault_diagnostics(self._server, "runtime error", fault, sources, self._start) if fault else {}
        self._server.insights.store_counts(self._snapshot, count_labels(sources, record.line_counts))
        self._server.insights.store_run(self.entry_file, Insight(self._snapshot, labels, faults))
