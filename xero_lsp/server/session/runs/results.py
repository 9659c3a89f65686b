"""Records a run, and afterwards shows what it printed, and its fault, on their lines."""

from __future__ import annotations

import logging
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import TYPE_CHECKING

from xero_core.backend.run_record import RunRecord, read_record
from xero_core.bulk_work import bulk_work
from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_core.workspace import UnreadableFile
from xero_lsp.ide.entry_point import entry_point
from xero_lsp.server.session.insights.labels import Label, result_label
from xero_lsp.server.session.insights.source_snapshot import SourceSnapshot
from xero_lsp.server.session.insights.store import Insight
from xero_lsp.server.session.runs.faults import fault_diagnostics

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

_logger = logging.getLogger(__name__)


class Recording:
    """Of a run of the present text. It must be finished, however the run ends."""

    def __init__(self, server: Server, entry: Module, snapshot: SourceSnapshot) -> None:
        self._snapshot = snapshot
        self.entry_file = entry.source.file
        self._server = server
        self._start = entry_point(entry) or entry.span
        descriptor, name = mkstemp(prefix="xero-run-")
        self._file = open(descriptor, "rb")  # noqa: SIM115
        self.path = Path(name)

    @classmethod
    def of(cls, server: Server, file: FileId) -> Recording | None:
        """None if there is nothing to run, which the worker will say, or nowhere to keep the record."""
        # The worker will read the disk as it is now.
        server.notice_disk_changes()
        try:
            with bulk_work():
                program = server.workspace.program(file)
                if program.errors or program.entry is None:
                    return None
                return cls(server, program.entry, SourceSnapshot(server.documents, program, None))
        except (UnreadableFile, OSError) as error:
            _logger.info("a run of %s is not recorded: %s", file, error)
            return None

    def finish(self, stderr: str) -> None:
        with self._file:
            record = read_record(self._file) if self._snapshot.is_current() else None
        with suppress(OSError):
            self.path.unlink()
        if record is not None:
            self._server.insights.store_run(self.entry_file, self._insight(record, stderr))

    def _insight(self, record: RunRecord, stderr: str) -> Insight:
        sources = self._snapshot.sources
        labels: dict[FileId, list[Label]] = {file: [] for file in sources}
        for printed in sorted(record.prints, key=lambda printed: printed.end):
            if printed.file in sources:
                labels[printed.file].append(result_label(sources[printed.file], printed))
        named = {name: sources[file] for name, file in record.files.items() if file in sources}
        return Insight(self._snapshot, labels, fault_diagnostics(self._server, stderr, named, self._start))
