"""One run of a program, from its request to its outcome."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from xero_core.backend.worker import client
from xero_core.backend.worker.protocol import RunRequest
from xero_lsp.server.session.runs.capture import Capture
from xero_lsp.server.session.runs.live import LiveOutput


class Outcome(NamedTuple):
    exit_code: int | None
    """None if it was stopped or timed out."""
    stdout: str
    stderr: str
    is_truncated: bool
    has_timed_out: bool


class Run:
    """It can be stopped and given input at once, though its process may not have started yet."""

    def __init__(self, request: RunRequest, live: LiveOutput | None) -> None:
        self.file = request.file
        self._request = request
        self._live = live
        self._captures = {"stdout": Capture(), "stderr": Capture()}
        self._input: asyncio.Queue[str | None] = asyncio.Queue()
        self._process: client.Run | None = None
        self._is_stopped = False
        self._has_timed_out = False

    async def execute(self, workers: client.Workers, timeout_seconds: float | None, record: Path | None) -> Outcome:
        """Cancelling this stops the program. Raises `WorkerError` if no process starts."""
        self._request = self._request._replace(record=record)
        # Shielded, since a worker that is dropped as it starts would wait for a request for ever.
        following = asyncio.create_task(self._follow(workers, timeout_seconds))
        try:
            exit_code = await asyncio.shield(following)
        except asyncio.CancelledError:
            self.stop()
            # The request is answered now, and no output may follow that.
            if self._live is not None:
                self._live.close()
            raise
        stdout, stderr = self._captures.values()
        is_truncated = stdout.is_truncated or stderr.is_truncated
        return Outcome(exit_code, stdout.text, stderr.text, is_truncated, self._has_timed_out)

    def write_input(self, text: str) -> None:
        self._input.put_nowait(text)

    def close_input(self) -> None:
        self._input.put_nowait(None)

    def stop(self) -> None:
        self._is_stopped = True
        if self._process is not None:
            self._process.stop()
        if self._live is not None:
            asyncio.get_running_loop().call_later(client.STOP_GRACE_SECONDS, self._live.close)

    async def _follow(self, workers: client.Workers, timeout_seconds: float | None) -> int | None:
        process = self._process = await workers.start_run(self._request, self._on_output)
        if self._is_stopped:
            process.stop()
        helpers = [asyncio.create_task(self._feed(process))]
        if timeout_seconds is not None:
            helpers.append(asyncio.create_task(self._stop_after(timeout_seconds)))
        try:
            exit_code = await process.wait()
        finally:
            for helper in helpers:
                helper.cancel()
        return None if self._is_stopped else exit_code

    async def _feed(self, process: client.Run) -> None:
        while (text := await self._input.get()) is not None:
            process.write_input(text)
        process.close_input()

    async def _stop_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._has_timed_out = True
        self.stop()

    async def _on_output(self, stream: client.Stream, text: str) -> None:
        self._captures[stream].add(text)
        if self._live is not None:
            await self._live.send(stream, text)
