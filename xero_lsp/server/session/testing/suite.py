"""One run of some tests, from its request to its verdicts."""

import asyncio
from collections.abc import Callable, Iterable

from xero_core.backend.testing.verdicts import Case, Report, Verdict
from xero_core.backend.worker.client import AdvanceHandler, Workers
from xero_core.backend.worker.protocol import SuiteRequest
from xero_core.source import FileId

EventHandler = Callable[[Case | Verdict], None]


class Suite:
    def __init__(self, request: SuiteRequest, files: Iterable[FileId], on_event: EventHandler) -> None:
        self.files = frozenset(files)
        """Those of the request, and the modules of its projects."""
        self.report = Report([], {})
        """Until the run has ended by itself, the verdicts so far, without line counts."""
        self.is_stopped = False
        self._request = request
        self._on_event = on_event
        self._running: asyncio.Task[Report] | None = None

    async def execute(self, workers: Workers, on_advance: AdvanceHandler) -> None:
        """Runs the tests to their end, or until `stop`. Cancelling this stops them. Raises `WorkerError`."""
        running = self._running = asyncio.create_task(workers.run_tests(self._request, self._note, on_advance))
        try:
            await asyncio.wait([running])
        finally:
            running.cancel()
        if not running.cancelled():
            self.report = running.result()

    def stop(self) -> None:
        if self._running is not None and not self._running.done():
            self.is_stopped = True
            self._running.cancel()

    def includes(self, file: FileId, name: str) -> bool:
        only = self._request.only or ()
        return file in self.files and ((file, name) in only or all(other != file for other, _ in only))

    def _note(self, event: Case | Verdict) -> None:
        if isinstance(event, Verdict):
            self.report.verdicts.append(event)
        self._on_event(event)
