"""The server's handle on worker processes, which alone load LLVM and run user code.

    workers = Workers()
    workers.warm_up()
    run = await workers.start_run(RunRequest(file, buffers), on_output)
    run.close_input()
    status = await run.wait()
    listing = await workers.emit(EmitRequest(file, buffers))
    await workers.close()

Everything here must be called on the event loop. `compiler.py`, `runner.py` and `questions.py` are the other side.
"""

from __future__ import annotations

import asyncio
import codecs
import pickle
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Literal, cast

from xero_core.backend.crashes import crash_of, end_in_words
from xero_core.backend.listing.results import Listing, Note
from xero_core.backend.testing.verdicts import Case, Report, Verdict
from xero_core.backend.worker.protocol import (
    HEADER,
    Address,
    Advance,
    Answer,
    Cancel,
    CopiesRequest,
    EmitRequest,
    NotesRequest,
    Question,
    Ready,
    Refusal,
    RunRequest,
    SuiteNews,
    SuiteRequest,
    WarmUp,
    encode,
    new_address,
)
from xero_core.backend.worker.spawning import HEAD_START_SECONDS, STOP_GRACE_SECONDS, invocation

if TYPE_CHECKING:
    from xero_core.mir.costly_copies import CostlyCopy

Stream = Literal["stdout", "stderr"]
OutputHandler = Callable[[Stream, str], Awaitable[None]]
"""Receives each piece of a program's output. While it waits, the pipe fills and the program blocks."""
AdvanceHandler = Callable[[int | None], None]
"""Receives the percentage of a run's program that is compiled, and then None."""

STUCK_SECONDS = 5.0
"""Time for the answer to a cancelled question. Ending its worker at once would lose all that it keeps through edits."""

_CHUNK_BYTES = 1 << 16
_HURRIED_SECONDS = 0.5
_COMPILER_HAS_ENDED = "error: the compiler's process has ended; try again"


class WorkerError(Exception):
    """A request failed. The message is for the user: the rendered errors, or what happened to the worker."""


class Workers:
    """The compiler, one spare runner, and once a question has been asked, a worker that is kept for questions."""

    def __init__(self) -> None:
        self._spare: asyncio.Task[_Worker] | None = None
        self._compiler: asyncio.Task[tuple[_Worker, Address]] | None = None
        self._listening: asyncio.Task[None] | None = None
        self._compiling: dict[int, AdvanceHandler] = {}
        self._testing: dict[int, asyncio.Queue[Case | Verdict | Report | Refusal]] = {}
        self._warmed_for_tests: asyncio.Task[tuple[_Worker, Address]] | None = None
        self._run_numbers = count(1)
        self._last_run_at = 0.0
        self._emitter: _Worker | None = None
        self._emitter_lock = asyncio.Lock()
        self._last_answer: asyncio.Task[Answer | Ready | Refusal] | None = None
        self._started: list[_Worker] = []
        self._is_closed = False

    def warm_up(self) -> None:
        """Start the compiler and a spare, unless they are there, without waiting for them."""
        if self._is_closed:
            return
        if self._compiler is None or (self._compiler.done() and not _is_serving(self._compiler)):
            self._compiler = asyncio.create_task(self._start_compiler())
        if self._spare is None:
            self._spare = asyncio.create_task(self._spawn("runner"))

    async def start_run(
        self, request: RunRequest, on_output: OutputHandler, on_advance: AdvanceHandler = lambda _: None
    ) -> Run:
        """Start the program. Its input stays open until `close_input`. Raises `WorkerError` if no process starts."""
        self.warm_up()
        spare, self._spare = self._spare, None
        worker = await spare if spare is not None else None
        if worker is None or not worker.is_alive:
            worker = await self._spawn("runner")
        compiler, address = await asyncio.shield(self._compiler) if self._compiler else (None, new_address())
        number = next(self._run_numbers)
        self._compiling[number] = on_advance
        if compiler is None or not compiler.is_alive:
            self._advance(number, None)
        worker.write(encode(request._replace(number=number)) + encode(address))
        run = Run(worker, on_output)
        run.outcome.add_done_callback(lambda _: self._advance(number, None))
        # Where runs follow each other closely, the next one would have to wait for its spare.
        previous, self._last_run_at = self._last_run_at, time.monotonic()
        seconds = HEAD_START_SECONDS if self._last_run_at - previous > _HURRIED_SECONDS else 0
        head_start = asyncio.create_task(asyncio.wait([run.outcome], timeout=seconds))
        head_start.add_done_callback(lambda _: self.warm_up())
        return run

    def warm_up_tests(self) -> None:
        """Have the compiler keep a process for tests started."""
        self.warm_up()
        if self._compiler and self._compiler is not self._warmed_for_tests:
            self._warmed_for_tests = self._compiler
            self._compiler.add_done_callback(_ask_to_warm_up)

    async def run_tests(
        self,
        request: SuiteRequest,
        on_event: Callable[[Case | Verdict], None] = lambda _: None,
        on_advance: AdvanceHandler = lambda _: None,
    ) -> Report:
        """`on_event` gets each case as it starts, and its verdict. Cancelling stops them. Raises `WorkerError`."""
        self.warm_up_tests()
        compiler = (await asyncio.shield(self._compiler))[0] if self._compiler else None
        if compiler is None or not compiler.is_alive:
            raise WorkerError(_COMPILER_HAS_ENDED)
        number = next(self._run_numbers)
        self._compiling[number] = on_advance
        queue = self._testing[number] = asyncio.Queue()
        compiler.write(encode(request._replace(number=number)))
        try:
            while isinstance(news := await queue.get(), Case | Verdict):
                on_event(news)
        finally:
            del self._testing[number]
            self._advance(number, None)
            compiler.write(encode(Cancel(number)))
        if isinstance(news, Refusal):
            raise WorkerError(news.message)
        return news

    async def emit(self, request: EmitRequest) -> Listing:
        """The program's IR or assembly. Raises `WorkerError` if it has errors."""
        return cast(Listing, await self._consult(request))

    async def copies(self, request: CopiesRequest) -> list[CostlyCopy]:
        return cast("list[CostlyCopy]", await self._consult(request))

    async def notes(self, request: NotesRequest) -> list[Note]:
        return cast(list[Note], await self._consult(request))

    async def _consult(self, request: Question) -> Answer:
        async with self._emitter_lock:
            if self._last_answer and not self._last_answer.done():
                await asyncio.wait([self._last_answer])
            if self._emitter is None or not self._emitter.is_alive:
                self._emitter = await self._spawn("questions")
            answer = self._last_answer = asyncio.create_task(self._emitter.ask(request))
            try:
                reply = await asyncio.shield(answer)
            except asyncio.CancelledError:
                deadline = asyncio.get_running_loop().call_later(STUCK_SECONDS, self._emitter.kill)
                answer.add_done_callback(lambda _: deadline.cancel())
                raise
        if isinstance(reply, Refusal):
            raise WorkerError(reply.message)
        return cast("Answer", reply)

    async def close(self) -> None:
        """End every worker. Without this they end by themselves, soon after this process does."""
        self._is_closed = True
        for worker in self._started:
            worker.kill()
        await asyncio.gather(
            *filter(None, (self._spare, self._compiler, self._listening, self._last_answer)), return_exceptions=True
        )
        await asyncio.gather(*(worker.process.wait() for worker in self._started))

    async def _start_compiler(self) -> tuple[_Worker, Address]:
        """If it ends before it listens, a runner finds nobody at the address, and compiles for itself."""
        worker, address = await self._spawn("compiler"), new_address()
        await worker.ask(address)
        self._listening = asyncio.create_task(self._listen_to(worker))
        return worker, address

    async def _listen_to(self, compiler: _Worker) -> None:
        with suppress(asyncio.IncompleteReadError):
            while True:
                message = await compiler.receive()
                if isinstance(message, Advance):
                    self._advance(*message)
                elif isinstance(message, SuiteNews) and message.number in self._testing:
                    self._testing[message.number].put_nowait(message.news)
        for queue in self._testing.values():
            queue.put_nowait(Refusal(_COMPILER_HAS_ENDED))
        # Its runners now compile for themselves, and nothing tells how far they have got.
        for number in list(self._compiling):
            self._advance(number, None)

    def _advance(self, number: int, percentage: int | None) -> None:
        if on_advance := self._compiling.get(number):
            if percentage is None:
                del self._compiling[number]
            on_advance(percentage)

    async def _spawn(self, kind: str) -> _Worker:
        worker = await _Worker.spawn(kind)
        if self._is_closed:
            worker.kill()
        self._started = [other for other in self._started if other.process.returncode is None] + [worker]
        return worker


def _ask_to_warm_up(compiler: asyncio.Task[tuple[_Worker, Address]]) -> None:
    if _is_serving(compiler):
        compiler.result()[0].write(encode(WarmUp()))


def _is_serving(compiler: asyncio.Task[tuple[_Worker, Address]]) -> bool:
    return not compiler.cancelled() and compiler.exception() is None and compiler.result()[0].is_alive


class Run:
    """A running program. Its output is handed on as it arrives, and none of it is kept here."""

    def __init__(self, worker: _Worker, on_output: OutputHandler) -> None:
        self._worker = worker
        self._on_output = on_output
        self.outcome = asyncio.create_task(self._follow())

    def write_input(self, text: str) -> None:
        """Sends `text` to the program without blocking. Input for a program that has ended is dropped."""
        self._worker.write(text.encode(errors="replace"))

    def close_input(self) -> None:
        self._worker.input.close()

    def stop(self) -> None:
        """Ends the program, which first writes out what it has printed."""
        self._worker.terminate()

    async def wait(self) -> int | None:
        """The exit status, after the last output; None if it was stopped. Cancelling this stops the program.

        Compile errors give 1. Death by signal N gives 128 + N, after a line on `stderr` that says so.
        A crash on Windows counts as the signal that it would be elsewhere.
        """
        try:
            return await asyncio.shield(self.outcome)
        except asyncio.CancelledError:
            self._worker.kill()
            raise

    async def _follow(self) -> int | None:
        worker = self._worker
        try:
            await asyncio.gather(self._forward("stdout", worker.output), self._forward("stderr", worker.errors))
            status = await worker.process.wait()
        except BaseException:
            worker.kill()
            raise
        if worker.was_killed:
            return None
        crash = crash_of(status)
        if crash is None:
            return status
        await self._on_output("stderr", f"error: the program {crash.description}\n")
        return crash.shell_status

    async def _forward(self, stream: Stream, reader: asyncio.StreamReader) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        while True:
            chunk = await reader.read(_CHUNK_BYTES)
            if text := decoder.decode(chunk, final=not chunk):
                await self._on_output(stream, text)
            if not chunk:
                return


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process, ask_to_stop: Callable[[], None]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.process = process
        self.input = process.stdin
        self.output = process.stdout
        self.errors = process.stderr
        self.was_killed = False
        self._ask_to_stop = ask_to_stop

    @classmethod
    async def spawn(cls, kind: str) -> _Worker:
        command, environment, ask_to_stop = invocation(kind)
        pipe = asyncio.subprocess.PIPE
        flags = 0
        if sys.platform == "win32":
            # A server that has no console would otherwise open a window for each worker.
            flags = subprocess.CREATE_NO_WINDOW
        try:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, creationflags=flags
            )
        except OSError as error:
            raise WorkerError(f"cannot start the compiler's process: {error}") from error
        return cls(process, ask_to_stop or process.terminate)

    @property
    def is_alive(self) -> bool:
        return self.process.returncode is None and not self.was_killed

    def write(self, data: bytes) -> None:
        if not self.input.is_closing():
            self.input.write(data)

    def terminate(self) -> None:
        if self.is_alive:
            self._end(self._ask_to_stop)
            asyncio.get_running_loop().call_later(STOP_GRACE_SECONDS, self.kill)

    def kill(self) -> None:
        self._end(self.process.kill)

    def _end(self, send_signal: Callable[[], None]) -> None:
        if self.process.returncode is None:
            self.was_killed = True
            with suppress(ProcessLookupError):
                send_signal()

    async def ask(self, request: Question | Address) -> Answer | Ready | Refusal:
        self.write(encode(request))
        try:
            return cast("Answer | Ready | Refusal", await self.receive())
        except asyncio.IncompleteReadError:
            last_words = (await self.errors.read()).decode(errors="replace")
            return Refusal(f"{last_words}error: the compiler {end_in_words(await self.process.wait())}")

    async def receive(self) -> object:
        (size,) = HEADER.unpack(await self.output.readexactly(HEADER.size))
        return pickle.loads(await self.output.readexactly(size))
