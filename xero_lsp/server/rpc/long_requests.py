"""Requests that may take long, such as a rename in a large file. They stop for their cancellation and for typing.

A request that an edit has stopped starts again after that edit and its diagnostics, with all that Sema has worked out
so far. If the edit is of the request's own document, its position has lost its meaning, and it is refused instead.
"""

import json
import time
from collections.abc import Callable

from cattrs import Converter
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified, JsonRpcRequestCancelled

from xero_core.bulk_work import bulk_work
from xero_core.interruption import Interrupted, checkpoint, interruptible
from xero_lsp.server.rpc.transport import Inbox

_SECONDS_UNDISTURBED = 0.04
"""A request that is over sooner is answered in its turn, whatever waits behind it."""
_SECONDS_BETWEEN_LOOKS = 0.005


class LongRequests:
    def __init__(self, inbox: Inbox, converter: Converter) -> None:
        self.handlers: dict[str, Callable[[object], object]] = {}
        """The handler of each long request, by its method."""
        self._inbox = inbox
        self._converter = converter
        converter.register_unstructure_hook(lsp.Range, _plain_range)

    def response(self, request_id: int | str, method: str, params: object) -> str | None:
        """The JSON to send, or None if the request is to be postponed. Raises the error to answer it with."""
        try:
            with bulk_work(), interruptible(self._watch_for(request_id)):
                result = self.handlers[method](params)
                return json.dumps({"jsonrpc": "2.0", "id": request_id, "result": result}, default=self._plain)
        except Interrupted:
            document = getattr(params, "text_document", None)
        if self._inbox.holds_cancellation_of(request_id):
            raise JsonRpcRequestCancelled
        if document is not None and self._inbox.holds_new_text_of(document.uri):
            raise JsonRpcContentModified
        return None

    def _watch_for(self, request_id: int | str) -> Callable[[], bool]:
        next_look = time.perf_counter() + _SECONDS_UNDISTURBED

        def should_stop() -> bool:
            nonlocal next_look
            if (now := time.perf_counter()) < next_look:
                return False
            next_look = now + _SECONDS_BETWEEN_LOOKS
            return self._inbox.holds_change() or self._inbox.holds_cancellation_of(request_id)

        return should_stop

    def _plain(self, value: object) -> object:
        checkpoint()
        return self._converter.unstructure(value)


def _plain_range(range: lsp.Range) -> object:
    """The range as JSON. It has a checkpoint, since every large result is made of ranges."""
    checkpoint()
    return {
        "start": {"line": range.start.line, "character": range.start.character},
        "end": {"line": range.end.line, "character": range.end.character},
    }
