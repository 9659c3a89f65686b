"""Messages in and out of the two byte streams."""

import asyncio
import json
import threading
from collections import Counter, deque
from collections.abc import Hashable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO, NamedTuple

from lsprotocol import types as lsp

from xero_core.bulk_work import shallow_work
from xero_lsp.framing import framed, read_bodies

_BACKGROUND_REQUESTS = frozenset(
    {
        lsp.TEXT_DOCUMENT_CODE_ACTION,
        lsp.TEXT_DOCUMENT_CODE_LENS,
        lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT,
        lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL,
        lsp.TEXT_DOCUMENT_FOLDING_RANGE,
        lsp.TEXT_DOCUMENT_INLAY_HINT,
        lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL,
        lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA,
        lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE,
    }
)
_AWAITED_REQUESTS = frozenset({lsp.TEXT_DOCUMENT_COMPLETION, lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.TEXT_DOCUMENT_HOVER})
_NEW_TEXTS = frozenset({lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.TEXT_DOCUMENT_DID_CLOSE})


class BrokenMessage(NamedTuple):
    """Stands in the inbox for a message that is not JSON."""

    reason: str


class _Postponed(NamedTuple):
    """A request that gave way to an edit. It holds up neither that edit's diagnostics nor what the user waits for."""

    request: object


class Inbox:
    """The messages that have arrived and wait their turn. A thread reads ahead, so the client is never blocked."""

    def __init__(self, stream: BinaryIO) -> None:
        self._bodies: SimpleQueue[bytes] = SimpleQueue()
        self._messages: deque[object] = deque()
        self._topics: Counter[Hashable] = Counter()
        self._arrival = asyncio.Event()
        self._is_closed = False
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    async def wait(self) -> bool:
        """Wait until there is a message to take. False if none will come."""
        while not self._messages and self._bodies.empty():
            if self._is_closed:
                return False
            self._arrival.clear()
            await self._arrival.wait()
        return True

    def take(self) -> object:
        """The next message; but a request that the user waits for overtakes those that only decorate the text."""
        self._collect()
        ahead = next((index for index, one in enumerate(self._messages) if not _is_background(one)), 0)
        position = ahead if _method_of(self._messages[ahead]) in _AWAITED_REQUESTS else 0
        message = self._messages[position]
        del self._messages[position]
        topic = _topic(message)
        self._topics[topic] -= 1
        if not self._topics[topic]:
            del self._topics[topic]
        return message.request if isinstance(message, _Postponed) else message

    def postpone(self, request: object) -> None:
        """Put a request back in the queue, after the changes that are waiting."""
        changes = [index for index, one in enumerate(self._messages) if _is_change(one)]
        self._messages.insert(max(changes, default=-1) + 1, _Postponed(request))
        self._topics[_topic(request)] += 1

    def holds_change(self) -> bool:
        self._collect()
        return any(map(_is_change, self._messages))

    def holds_new_text_of(self, uri: str) -> bool:
        """Whether the document is about to be changed, opened or closed."""
        return any((method, uri) in self._topics for method in _NEW_TEXTS)

    def holds_change_of(self, uri: str) -> bool:
        self._collect()
        return (lsp.TEXT_DOCUMENT_DID_CHANGE, uri) in self._topics

    def holds_urgent_message(self) -> bool:
        """Whether `take` would give something that is worth interrupting a long check for."""
        self._collect()
        return not all(map(_is_background, self._messages))

    def holds_cancellation_of(self, request_id: int | str) -> bool:
        return (lsp.CANCEL_REQUEST, request_id) in self._topics

    def close(self) -> None:
        self._is_closed = True
        self._arrival.set()

    def close_from_any_thread(self) -> None:
        # The loop raises RuntimeError once it is closed, and then nobody is waiting.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.close)

    def _read(self, stream: BinaryIO) -> None:
        with suppress(OSError, RuntimeError):
            for body in read_bodies(stream):
                self._bodies.put(body)
                self._loop.call_soon_threadsafe(self._arrival.set)
        self.close_from_any_thread()

    def _collect(self) -> None:
        """Parse the bodies that have arrived. Under `bulk_work`'s limit, deep JSON would overflow the C stack."""
        while not self._bodies.empty():
            try:
                with shallow_work():
                    message = json.loads(self._bodies.get())
            except (ValueError, RecursionError) as error:
                message = BrokenMessage(str(error))
            self._messages.append(message)
            self._topics[_topic(message)] += 1


class Outbox:
    """Sends messages, pygls's too. When the client stops listening, it closes the inbox, which ends the server."""

    def __init__(self, stream: BinaryIO, inbox: Inbox) -> None:
        self._stream = stream
        self._inbox = inbox

    def send(self, message: object) -> None:
        self.send_json(json.dumps(message))

    def send_json(self, text: str) -> None:
        self.write(framed(text.encode()))

    def write(self, data: bytes) -> None:
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError:
            self.close()

    def close(self) -> None:
        self._inbox.close()


def _method_of(message: object) -> str | None:
    method = message.get("method") if isinstance(message, dict) else None
    return method if isinstance(method, str) else None


def _is_background(message: object) -> bool:
    return isinstance(message, _Postponed) or _method_of(message) in _BACKGROUND_REQUESTS


def _is_change(message: object) -> bool:
    return _method_of(message) == lsp.TEXT_DOCUMENT_DID_CHANGE


def _topic(message: object) -> Hashable:
    """The key by which waiting messages are counted: the method with the URI or request id that it is about."""
    match message:
        case {"method": str(method), "params": {"textDocument": {"uri": str(uri)}}} if method in _NEW_TEXTS:
            return method, uri
        case {"method": lsp.CANCEL_REQUEST, "params": {"id": int() | str() as request_id}}:
            return lsp.CANCEL_REQUEST, request_id
    return None
