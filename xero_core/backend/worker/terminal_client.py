"""The handle of `xero run --watch` on a runner that shares its standard streams. The calling process is the compiler.

runner = TerminalRunner()       # Ahead of time.
runner.start(runs, runs.compile(request))
runner.stop()
"""

from __future__ import annotations

import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from queue import SimpleQueue
from typing import TYPE_CHECKING

from xero_core.backend.worker.protocol import ADDRESS_VARIABLE, new_address
from xero_core.backend.worker.spawning import STOP_GRACE_SECONDS, invocation
from xero_core.backend.worker.supplying import supply

if TYPE_CHECKING:
    from xero_core.backend.worker.runs import Compiled, Runs


class TerminalRunner:
    def __init__(self) -> None:
        address = self._address = new_address()
        listener = Listener(address.name, authkey=address.key)
        command, environment, ask_to_stop = invocation("terminal_runner")
        with _control_c_held_back():
            self._process = subprocess.Popen(command, env=environment | {ADDRESS_VARIABLE: address.text()})
        self._ask_to_stop = ask_to_stop or self._process.terminate
        self._work = SimpleQueue["tuple[Runs, Compiled] | None"]()
        self._has_started = False
        threading.Thread(target=self._serve, args=(listener,), daemon=True).start()

    @property
    def status(self) -> int | None:
        """The `returncode`, once the process has ended."""
        return self._process.poll()

    def start(self, runs: Runs, compiled: Compiled) -> None:
        """Have the process become the program, as soon as it is ready."""
        self._has_started = True
        self._work.put((runs, compiled))

    def stop(self) -> None:
        """End the process and wait for that. A program first writes out what it has printed."""
        self._work.put(None)
        try:
            if self._has_started:
                self._ask_to_stop()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(STOP_GRACE_SECONDS)
        finally:
            self._process.kill()
            self._process.wait()
        # If it never connected, the thread is still listening.
        with suppress(OSError):
            Client(self._address.name).close()

    def _serve(self, listener: Listener) -> None:
        with suppress(AuthenticationError, EOFError, OSError):
            with listener:
                connection = listener.accept()
            with connection:
                if work := self._work.get():
                    runs, compiled = work
                    connection.send(compiled.request)
                    supply(connection, runs, compiled)


@contextmanager
def _control_c_held_back() -> Iterator[None]:
    """A child inherits this, and so prints no traceback for a Ctrl+C that comes while Python is starting."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
