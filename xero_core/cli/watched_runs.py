"""`xero run --watch`. This process compiles, and each run is a process of its own that was started ahead."""

from __future__ import annotations

import gc
import time
from typing import NoReturn

from xero_core.backend.crashes import end_in_words
from xero_core.backend.worker.protocol import Refusal, RunRequest
from xero_core.backend.worker.spawning import HEAD_START_SECONDS
from xero_core.backend.worker.terminal_client import TerminalRunner
from xero_core.cli.console import tell, wants_colour
from xero_core.cli.progress import showing_progress
from xero_core.cli.terminal_modes import saved_modes
from xero_core.cli.watch import Changes, announce, watch


def watch_runs(request: RunRequest) -> NoReturn:
    rounds = _Rounds(request)
    try:
        watch(rounds.run_again, rounds.follow_program)
    finally:
        rounds.close()


class _Rounds:
    def __init__(self, request: RunRequest) -> None:
        self._spare: TerminalRunner | None = TerminalRunner()
        self._program: TerminalRunner | None = None
        self._restore_terminal = saved_modes()
        self._request = request
        self._started_at = 0.0
        self._is_first = True

        # Imported while the spare starts.
        from xero_core.backend.worker.runs import Runs

        self._runs = Runs(moves_to_folders=False, colour=wants_colour())
        gc.freeze()

    def run_again(self) -> Changes:
        self._end_program()
        if not self._is_first:
            announce("running again")
        self._is_first = False
        runner = self._living_spare()
        with showing_progress("checking") as progress:
            changes = Changes([self._runs.check(self._request)])
            progress.begin("compiling")
            compiled = self._runs.compile(self._request, changes.have_come, progress.advance)
        if not isinstance(compiled.outcome, Refusal):
            self._program, self._spare, self._started_at = runner, None, time.monotonic()
            self._restore_terminal = saved_modes()
            runner.start(self._runs, compiled)
        elif compiled.outcome.message:
            tell(compiled.outcome.message)
            announce("the program cannot run; waiting for a change")
        return changes

    def follow_program(self) -> None:
        if self._program and (status := self._program.status) is not None:
            self._end_program()
            announce(f"the program {end_in_words(status)}; waiting for a change")
        if self._spare is None and (self._program is None or time.monotonic() > self._started_at + HEAD_START_SECONDS):
            self._spare = TerminalRunner()

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
        self._end_program()

    def _end_program(self) -> None:
        if self._program:
            self._program.stop()
            self._program = None
            self._restore_terminal()

    def _living_spare(self) -> TerminalRunner:
        if self._spare and self._spare.status is not None:
            self._spare.stop()
            self._spare = None
        self._spare = self._spare or TerminalRunner()
        return self._spare
