"""Output for a client that has opted in to live runs. `docs/language-server.md` describes the protocol."""

import asyncio
from typing import Any

from xero_core.backend.worker.client import Stream
from xero_lsp.server.rpc.connection import Connection

RUN_STARTED = "xero/runStarted"
RUN_OUTPUT = "xero/runOutput"
RUN_INPUT = "xero/runInput"


class LiveOutput:
    """Each piece is a request, and the next waits for its answer, so a flood goes no faster than the client."""

    def __init__(self, connection: Connection, run_id: str) -> None:
        self._protocol = connection.protocol
        self._run_id = run_id
        self._stdout_is_idle = asyncio.Event()
        self._stdout_is_idle.set()
        self._closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def announce(self, uri: str) -> None:
        self._protocol.notify(RUN_STARTED, {"runId": self._run_id, "uri": uri})

    async def send(self, stream: Stream, text: str) -> None:
        if stream == "stdout":
            self._stdout_is_idle.clear()
            await self._deliver(stream, text)
            self._stdout_is_idle.set()
            return
        # A fault's report must not overtake what the program printed before it.
        while not self._stdout_is_idle.is_set():
            await self._stdout_is_idle.wait()
        await self._deliver(stream, text)

    def close(self) -> None:
        """Send no more, and wait for no answer."""
        self._closed.cancel()

    async def _deliver(self, stream: Stream, text: str) -> None:
        if self._closed.done():
            return
        params = {"runId": self._run_id, "stream": stream, "text": text}
        answer: asyncio.Future[Any] = asyncio.wrap_future(self._protocol.send_request(RUN_OUTPUT, params))
        await asyncio.wait([answer, self._closed], return_when=asyncio.FIRST_COMPLETED)
        answer.cancel()
