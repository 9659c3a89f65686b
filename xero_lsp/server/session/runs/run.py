"""One run of a program, from its request to its outcome."""

import asyncio
import logging
from contextlib import ExitStack
from typing import NamedTuple

from xero_core.backend.run_record import RecordFile, RunRecord
from xero_core.backend.worker import client
from xero_core.backend.worker.protocol import RunRequest
from xero_core.backend.worker.spawning import STOP_GRACE_SECONDS
from xero_lsp.server.session.runs.capture import Capture
from xero_lsp.server.session.runs.live import LiveOutput

_logger = logging.getLogger(__name__)


class Outcome(NamedTuple):
    exit_code: int | None
    """None if it was stopped or timed out."""
    stdout: str
    stderr: str
    is_truncated: bool
    has_timed_out: bool


class Run:
    """A run that can be stopped and given input at once, though its process may not have started yet."""

    def __init__(self, request: RunRequest, live: LiveOutput | None) -> None:
        self.file = request.file
        self.record: RunRecord | None = None
        """What the program recorded. It is set when `execute` ends, however that ends."""
        self._request = request
        self._live = live
        self._captures = {"stdout": Capture(), "stderr": Capture()}
        self._input: asyncio.Queue[str | None] = asyncio.Queue()
        self._process: client.Run | None = None
        self._is_stopped = False
        self._has_timed_out = False

    async def execute(
        self, workers: client.Workers, timeout_seconds: float | None, on_advance: client.AdvanceHandler = lambda _: None
    ) -> Outcome:
        """Runs the program to its end. Cancelling this stops it. Raises `WorkerError` if no process starts."""
        self._on_advance = on_advance
        with ExitStack() as cleanup:
            try:
                file = cleanup.enter_context(RecordFile())
            except OSError as error:
                _logger.info("a run of %s is not recorded: %s", self.file, error)
            else:
                self._request = self._request._replace(record=file.path)
                cleanup.callback(self._keep_record, file)
            return await self._outcome(workers, timeout_seconds)

    def _keep_record(self, file: RecordFile) -> None:
        self.record = file.read()

    async def _outcome(self, workers: client.Workers, timeout_seconds: float | None) -> Outcome:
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
            asyncio.get_running_loop().call_later(STOP_GRACE_SECONDS, self._live.close)

    async def _follow(self, workers: client.Workers, timeout_seconds: float | None) -> int | None:
        process = self._process = await workers.start_run(self._request, self._on_output, self._on_advance)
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
