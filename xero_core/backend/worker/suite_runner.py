"""The process that runs tests, one after another. `suite_client.py` is the other side.

Requests come on standard input. The answers share standard output with all that the tests write, and each follows a
marker that no test knows. So an answer also tells where a test's output ends.
"""

from __future__ import annotations

import ctypes
import gc
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from xero_core.backend.jit import LoadedProgram
from xero_core.backend.program_state import ProgramState
from xero_core.backend.run_record import Recorder
from xero_core.backend.worker.protocol import Ended, HotCodeAnswer, Load, Ready, Refusal, Stop, encode, receive
from xero_core.backend.worker.requests import refusal
from xero_core.exports import ROOTS
from xero_core.process_watch import end_children_with_this_process, exit_with_children


class _Harness(ctypes.Structure):
    """See `codegen/runtime/tests.ll`."""

    _fields_ = (
        ("plan", ctypes.POINTER(ctypes.c_void_p)),
        ("has_returned", ctypes.c_int64),
        ("has_called_c", ctypes.c_int64),
        ("marker", ctypes.c_ubyte * 16),
    )


def serve() -> None:
    gc.disable()
    end_children_with_this_process()
    requests, answers = os.dup(0), os.dup(1)
    if isinstance(load := receive(requests), Load):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(1, 2)
        _Runner(load, requests, answers).serve()


class _Runner:
    def __init__(self, load: Load, requests: int, answers: int) -> None:
        self._load = load
        self._requests = requests
        self._answers = answers
        self._tests = SimpleQueue[int]()
        self._hot_code = SimpleQueue[bytes | None]()
        self._harness = _Harness(marker=(*load.report_marker,))

    def serve(self) -> None:
        load, harness = self._load, self._harness
        try:
            # A buffer may be newer than its folder, or outlive it.
            with suppress(OSError):
                os.chdir(load.folder)
            recorder = Recorder(load.record)
            addresses = recorder.addresses(load.image) | {"xero.harness": ctypes.addressof(harness)}
            program = LoadedProgram(load.image, self._ask_for_hot_code, addresses)
            recorder.write_index()
        except Exception as error:
            self._answer(refusal(error))
            return
        roots = ctypes.cast(program.address_of(ROOTS), ctypes.POINTER(ctypes.c_void_p))
        state, main = ProgramState(program), program.main_with(["test"])
        fresh = state.save()
        # The code generator knows only by its name that a C function leaves nothing behind.
        harness.has_called_c = program.replaces_c_function()
        threading.Thread(target=self._listen, args=(program,), daemon=True).start()
        program.start_tiering()
        self._answer(Ready())
        while True:
            plan = [roots[place] for place in load.image.plans[self._tests.get()]]
            harness.plan, harness.has_returned = (ctypes.c_void_p * (len(plan) + 1))(*plan), False
            state.restore(fresh)
            recorder.forget_fault()
            start = time.perf_counter()
            status = main()
            seconds = time.perf_counter() - start
            self._answer(Ended(None if harness.has_returned else status, seconds, bool(harness.has_called_c)))

    def _listen(self, program: LoadedProgram) -> None:
        while (request := receive(self._requests)) is not None:
            if isinstance(request, int):
                self._tests.put(request)
            elif isinstance(request, HotCodeAnswer):
                self._hot_code.put(request.code)
            elif isinstance(request, Stop) and sys.platform == "win32":
                program.interrupt()
            else:
                os.kill(os.getpid(), signal.SIGTERM)
        exit_with_children()

    def _ask_for_hot_code(self, number: int) -> bytes | None:
        self._answer(number)
        return self._hot_code.get()

    def _answer(self, message: Ready | Refusal | Ended | int) -> None:
        """All but a refusal is so short that a pipe keeps it in one piece, whatever a test is writing."""
        os.write(self._answers, self._load.answer_marker + encode(message))
