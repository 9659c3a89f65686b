"""Checks that take long, such as a large file's first. They run in slices, and stop for an urgent message."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

from xero_core.sema.model.modules import Module
from xero_core.sema.reports import check_pending_units
from xero_core.workspace import UnreadableFile
from xero_lsp.server.rpc.transport import Inbox
from xero_lsp.server.session.progress import Progress

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

# Counted in units, not in time, so that the order of messages does not depend on the machine's load.
_UNITS_IN_A_SLICE = 100
_UNITS_WORTH_SHOWING = 2_000


class LongChecks:
    def __init__(self, server: Server, inbox: Inbox) -> None:
        self._server = server
        self._inbox = inbox
        self._progress: Progress | None = None
        self._done = 0

    def finish(self) -> bool:
        """Check what the open documents need. False if it stopped for a message; the next call goes on from there."""
        modules = self._modules_to_check()
        total = self._done + sum(len(module.ledger.pending) for module in modules)
        if total > _UNITS_WORTH_SHOWING and self._progress is None and self._server.client.shows_progress:
            self._progress = Progress(self._server.connection, "Checking")
        for _ in chain.from_iterable(map(check_pending_units, modules)):
            self._done += 1
            if self._done % _UNITS_IN_A_SLICE == 0:
                if self._progress is not None:
                    self._progress.report(100 * self._done // total)
                if self._inbox.holds_urgent_message():
                    return False
        if self._progress is not None:
            self._progress.end()
        self._progress, self._done = None, 0
        return True

    def _modules_to_check(self) -> list[Module]:
        modules: dict[Module, None] = {}
        for file in self._server.documents.files():
            with suppress(UnreadableFile):
                modules |= dict.fromkeys(self._server.workspace.unchecked_roots(file))
        return list(modules)
