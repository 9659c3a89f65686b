"""Telling the user about long work, if the client has a place to show it."""

from __future__ import annotations

import asyncio
from itertools import count
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from xero_lsp.server.rpc.connection import REFUSED, Connection, Stage

if TYPE_CHECKING:
    from xero_lsp.server.session.state import Server

_SECONDS_BEFORE_SHOWING = 1.0

_tokens = count(1)


class Progress:
    """It is shown once the client has accepted its token."""

    def __init__(self, connection: Connection, title: str, percentage: int | None = 0) -> None:
        """`percentage` is None for work that cannot be measured."""
        self._connection = connection
        self._token = f"xero/{next(_tokens)}"
        self._title = title
        self._percentage = percentage
        self._is_shown = self._is_over = False
        connection.window_work_done_progress_create(lsp.WorkDoneProgressCreateParams(self._token), self._accept)

    def report(self, percentage: int) -> None:
        if self._percentage is not None and percentage > self._percentage:
            self._percentage = percentage
            self._send(lsp.WorkDoneProgressReport(percentage=percentage))

    def end(self) -> None:
        self._send(lsp.WorkDoneProgressEnd())
        self._is_shown, self._is_over = False, True

    def _accept(self, answer: object) -> None:
        self._is_shown = answer is not REFUSED and not self._is_over
        self._send(lsp.WorkDoneProgressBegin(title=self._title, percentage=self._percentage))

    def _send(self, value: object) -> None:
        if self._is_shown and self._connection.stage is Stage.SERVING:
            self._connection.progress(lsp.ProgressParams(self._token, value))


class WorkerProgress:
    """A context for work that a worker does. It is shown only if it lasts more than a second."""

    def __init__(self, server: Server, title: str, is_measured: bool = False) -> None:
        self._server = server
        self._title = title
        self._percentage = 0 if is_measured else None
        self._progress: Progress | None = None

    def __enter__(self) -> WorkerProgress:
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_BEFORE_SHOWING, self._show)
        return self

    def __exit__(self, *_: object) -> None:
        self.advance(None)

    def advance(self, percentage: int | None) -> None:
        """None says that the work is over."""
        self._percentage = percentage
        if percentage is None:
            self._timer.cancel()
            if self._progress:
                self._progress.end()
        elif self._progress:
            self._progress.report(percentage)

    def _show(self) -> None:
        if self._server.client.shows_progress and self._server.connection.stage is Stage.SERVING:
            self._progress = Progress(self._server.connection, self._title, self._percentage)
