"""Telling the user about long work, if the client has a place to show it."""

from itertools import count

from lsprotocol import types as lsp

from xero_lsp.server.rpc.connection import REFUSED, Connection

_tokens = count(1)


class Progress:
    def __init__(self, connection: Connection, title: str) -> None:
        self._connection = connection
        self._token = f"xero/{next(_tokens)}"
        self._title = title
        self._percentage: int | None = None
        """What the client shows; None until it has accepted the token."""
        self._is_accepted = False
        connection.window_work_done_progress_create(lsp.WorkDoneProgressCreateParams(self._token), self._accept)

    def report(self, percentage: int) -> None:
        if not self._is_accepted or (self._percentage is not None and percentage <= self._percentage):
            return
        if self._percentage is None:
            self._send(lsp.WorkDoneProgressBegin(title=self._title, percentage=percentage))
        else:
            self._send(lsp.WorkDoneProgressReport(percentage=percentage))
        self._percentage = percentage

    def end(self) -> None:
        if self._percentage is not None:
            self._send(lsp.WorkDoneProgressEnd())

    def _accept(self, answer: object) -> None:
        self._is_accepted = answer is not REFUSED

    def _send(self, value: object) -> None:
        self._connection.progress(lsp.ProgressParams(self._token, value))
