"""The process that becomes one program. It is started ahead, and gets its code from `compiler.py`.

It reads a `RunRequest` and an `Address` from standard input. From then on the three standard streams and the exit
status are the program's. If the compiler has ended, or has gone on to another run, this process compiles for itself.
"""

from __future__ import annotations

import gc
import hmac  # noqa: F401  # `Client` would import it only once a run is waiting.
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Client
from typing import TYPE_CHECKING, NoReturn

from xero_core.backend.image import Image
from xero_core.backend.jit import LoadedProgram
from xero_core.backend.run_record import Recorder
from xero_core.backend.worker.protocol import Address, Connection, Outdated, Refusal, RunRequest, receive
from xero_core.backend.worker.requests import enter_folder, refusal
from xero_core.diagnostics.rendering import display_name, printable

if TYPE_CHECKING:
    from xero_core.backend.worker.runs import Compiled, Runs


def serve() -> None:
    gc.disable()
    request, address = receive(), receive()
    if isinstance(request, RunRequest) and isinstance(address, Address):
        run(request, lambda: _ask_compiler(request, address))


def _ask_compiler(request: RunRequest, address: Address) -> Connection:
    connection = Client(address.name, authkey=address.key)
    connection.send(request)
    return connection


def run(request: RunRequest, connect: Callable[[], Connection]) -> NoReturn:
    """`connect` gives a connection on which the program is about to arrive."""
    recorder = None
    try:
        supplier = _Supplier(request)
        recorder = Recorder(request.record) if request.record else None
        enter_folder(request)
        outcome = supplier.image(connect)
        if isinstance(outcome, Image):
            program = LoadedProgram(outcome, supplier.hot_code, recorder.addresses(outcome) if recorder else {})
            if recorder:
                recorder.write_index()
            _stop_on_request(program)
            program.run_and_exit([printable(display_name(request.file)), *request.arguments])
    except Exception as error:
        outcome = refusal(error)
    print(outcome.message, file=sys.stderr, flush=True)
    if recorder and outcome.errors:
        with suppress(OSError):
            recorder.write_index(outcome.errors)
    os._exit(1)


class _Supplier:
    def __init__(self, request: RunRequest) -> None:
        self._request = request
        self._own: tuple[Runs, Compiled] | None = None

    def image(self, connect: Callable[[], Connection]) -> Image | Refusal:
        try:
            self._connection = connect()
            outcome: Image | Refusal = self._connection.recv()
        except (OSError, EOFError):
            outcome = self._compile()[1].outcome
        self._objects = outcome.objects if isinstance(outcome, Image) else ()
        return outcome

    def hot_code(self, number: int) -> bytes | None:
        code: bytes | Outdated | None = Outdated()
        if self._own is None:
            with suppress(OSError, EOFError):
                self._connection.send(number)
                code = self._connection.recv()
        if isinstance(code, Outdated):
            runs, compiled = self._own or self._compile()
            # A file on disk may have changed since the run began.
            is_same = isinstance(compiled.outcome, Image) and compiled.outcome.objects == self._objects
            code = runs.hot_code(compiled, number) if is_same else None
        return None if isinstance(code, Outdated) else code

    def _compile(self) -> tuple[Runs, Compiled]:
        from xero_core.backend.worker.runs import Runs

        runs = Runs(moves_to_folders=False)
        self._own = runs, runs.compile(self._request)
        return self._own


def _stop_on_request(program: LoadedProgram) -> None:
    """On Windows, have the stop event interrupt the program. Other systems send it SIGTERM, which it handles itself."""
    if sys.platform == "win32":
        from xero_core.backend.worker.stop_event import StopEvent

        def watch() -> None:
            StopEvent(sys.argv[3]).wait()
            program.interrupt()

        threading.Thread(target=watch, daemon=True).start()
