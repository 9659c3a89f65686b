"""Finds the costly copies of a document, when they are asked for and without holding up the next key."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from xero_core.backend.worker.client import WorkerError
from xero_core.backend.worker.protocol import CopiesRequest
from xero_core.sema.model.modules import Module
from xero_core.source import FileId
from xero_lsp.server.session.insights.source_snapshot import SourceSnapshot

if TYPE_CHECKING:
    from xero_core.mir.costly_copies import CostlyCopy
    from xero_lsp.server.session.state import Server

_LARGEST_FOR_THIS_THREAD = 8_000
"""The most characters in a program that is lowered here. That takes under 10 ms, which is not worth a worker."""
_PAUSE_SECONDS = 0.3
"""While nobody is waiting, the worker starts only once the typing has paused."""

_logger = logging.getLogger(__name__)


class CopySearch:
    """The search for the costly copies in one version of a file."""

    def __init__(self, snapshot: SourceSnapshot, last: CopySearch | None) -> None:
        self.snapshot = snapshot
        self.is_first = last is None
        """Whether it is the first since the document was opened."""
        self.last_found: list[CostlyCopy] | None = None
        """The copies of the latest earlier version whose search finished."""
        if last is not None:
            self.last_found = last.last_found if last.copies is None else last.copies
        self.copies: list[CostlyCopy] | None = None
        self.hints_went_without_it = False
        """Whether hints were sent before the result came, so that the client must be told to ask again."""
        self.is_awaited = asyncio.Event()
        self.is_over = asyncio.Event()

    async def outcome(self) -> list[CostlyCopy] | None:
        """Wait for the copies. None if the text changed meanwhile."""
        if self.copies is None:
            self.is_awaited.set()
            await self.is_over.wait()
        return self.copies if self.snapshot.is_current() else None


class CopyFinder:
    def __init__(self, server: Server, on_late_result: Callable[[], None]) -> None:
        self._server = server
        self._on_late_result = on_late_result
        self._searches: dict[FileId, CopySearch] = {}
        self._worker_lock = asyncio.Lock()

    def search(self, module: Module) -> CopySearch | None:
        """The search for the present text, which is started if need be. None if the program has errors."""
        server, file = self._server, module.source.file
        report = server.workspace.check(file, portable=server.settings.portable)
        if any(diagnostic.is_error for found in report.values() for diagnostic in found):
            return None
        last = self._searches.get(file)
        if last is not None and last.snapshot.is_current() and not (last.is_over.is_set() and last.copies is None):
            return last
        program = server.workspace.program(file)
        search = self._searches[file] = CopySearch(SourceSnapshot.of_program(server.documents, program, module), last)
        if search.snapshot.own_size <= _LARGEST_FOR_THIS_THREAD:
            search.copies = _find_on_this_thread(module, program.entry)
        else:
            server.in_background(self._ask_worker(file, search))
        return search

    def forget_closed(self) -> None:
        self._searches = {file: one for file, one in self._searches.items() if self._server.documents.of_file(file)}

    async def _ask_worker(self, file: FileId, search: CopySearch) -> None:
        """Have the worker do the search. Once begun it is not cancelled, which would end the worker and its cache."""
        server = self._server
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(search.is_awaited.wait(), _PAUSE_SECONDS)
            async with self._worker_lock:
                if search.snapshot.is_current():
                    search.copies = await server.workers.copies(CopiesRequest(file, server.documents.texts()))
        except WorkerError as error:
            _logger.warning("cannot find the copies in %s: %s", file, error)
            search.copies = []
        finally:
            search.is_over.set()
        if search.copies and search.snapshot.is_current() and search.hints_went_without_it:
            self._on_late_result()


def _find_on_this_thread(module: Module, entry: Module | None) -> list[CostlyCopy]:
    """The costly copies, or none after a bug in the compiler, which must not spoil the rest of the answer."""
    from xero_core.mir.costly_copies import costly_copies

    try:
        return costly_copies(module, entry)
    except Exception:
        _logger.exception("cannot find the copies in %s", module.source.file)
        return []
