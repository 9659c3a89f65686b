"""Interrupts a running program often, so that the debugger can show output, take a checkpoint or hear a request."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from xero_core.debugger.machine import Machine
from xero_core.debugger.streams import Output

_SECONDS = 0.01


class Ticker:
    def __init__(self, machine: Machine, output: Output) -> None:
        self._machine = machine
        self._output = output
        self._is_running = threading.Event()
        threading.Thread(target=self._tick, daemon=True).start()

    @contextmanager
    def running(self) -> Iterator[None]:
        self._is_running.set()
        try:
            yield
        finally:
            self._is_running.clear()

    def _tick(self) -> None:
        while self._is_running.wait():
            time.sleep(_SECONDS)
            # If the last interruption has not been noticed, C may be waiting, perhaps after a prompt.
            if self._machine.host.is_interrupted:
                self._output.show_output_of_c(may_empty=False)
            self._machine.interrupt()
