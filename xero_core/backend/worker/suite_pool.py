"""Runs compiled tests on all cores.

A process runs many tests, and resets the program's state between them. It is replaced once a test may have left
something that cannot be reset: by ending it, by calling C, or by failing after long enough to have filled memory.
"""

from __future__ import annotations

import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from xero_core.backend.crashes import end_in_words
from xero_core.backend.image import HotCode, Image
from xero_core.backend.run_record import LineCounts, RecordFile
from xero_core.backend.testing import failures
from xero_core.backend.testing.transcripts import Transcript
from xero_core.backend.testing.verdicts import Case, Failure, Report, Verdict
from xero_core.backend.worker.protocol import Ended, HotCodeAnswer, Ready, Refusal, Stop
from xero_core.backend.worker.spawning import STOP_GRACE_SECONDS
from xero_core.backend.worker.suite_client import SuiteRunner
from xero_core.interruption import Interrupted

_POLL_SECONDS = 0.02
_SECONDS_WORTH_A_PROCESS = 0.03
"""More processes start only if the waiting tests would take this long. Starting one takes about twice that."""
_MOST_SECONDS_OF_FAILURES = 0.1


class CompiledSuite(NamedTuple):
    cases: Sequence[Case]
    image: Image
    """It has a plan for each case."""
    hot_code: HotCode
    folder: Path
    """The current folder of its tests."""


class NotLoaded(Exception):
    """The tests could not start. The message is whole, and for the user."""


class _Slot:
    """A process, and what it is doing."""

    def __init__(self, runner: SuiteRunner, suite: CompiledSuite, waiting: deque[int], record: RecordFile) -> None:
        self.runner = runner
        self.suite = suite
        self.waiting = waiting
        """The numbers of the suite's tests that have not started. All its slots share them."""
        self.record = record
        self.case: Case | None = None
        """None until it is ready."""
        self.started_at = self.seconds_of_failures = 0.0
        self.has_timed_out = False


class SuitePool:
    def __init__(
        self,
        suites: Sequence[CompiledSuite],
        timeout_seconds: float,
        on_event: Callable[[Case | Verdict], None],
        new_runner: Callable[[], SuiteRunner] = SuiteRunner,
    ) -> None:
        """`on_event` is given each case as it starts, and its verdict."""
        self._suites = suites
        self._timeout_seconds = timeout_seconds
        self._on_event = on_event
        self._new_runner = new_runner
        self._waiting = [deque(range(len(suite.cases))) for suite in suites]
        self._slots: list[_Slot] = []
        self._answers = SimpleQueue[tuple[_Slot, object]]()
        self._verdicts: dict[Case, Verdict] = {}
        self._counts: LineCounts = {}
        self._records = ExitStack()
        self._first_start: float | None = None

    def run(self, is_abandoned: Callable[[], bool]) -> Report:
        """Raises `NotLoaded`, and `Interrupted` if it is abandoned. It leaves no process behind."""
        for suite in self._suites:
            self._add_counts({file: dict.fromkeys(lines, 0) for file, lines in suite.image.counters.all_lines.items()})
        with self._records:
            try:
                while any(self._waiting) or any(slot.case for slot in self._slots):
                    self._add_slots()
                    with suppress(Empty):
                        self._take(*self._answers.get(timeout=_POLL_SECONDS))
                    if is_abandoned():
                        raise Interrupted
                    self._look_at_slots()
            finally:
                for slot in list(self._slots):
                    self._retire(slot)
        return Report([self._verdicts[case] for suite in self._suites for case in suite.cases], self._counts)

    def _add_slots(self) -> None:
        while len(self._slots) < self._wanted_slots() and (neediest := self._neediest()):
            suite, waiting = neediest
            slot = _Slot(self._new_runner(), suite, waiting, self._records.enter_context(RecordFile()))
            self._slots.append(slot)
            slot.runner.load(suite.image, suite.folder, slot.record, self._listener(slot))

    def _neediest(self) -> tuple[CompiledSuite, deque[int]] | None:
        """Of the suites with a test that no starting process will take, the first that has the fewest processes."""
        taken = Counter([id(slot.waiting) for slot in self._slots if slot.case is None])
        processes = Counter([id(slot.waiting) for slot in self._slots])
        pairs = zip(self._suites, self._waiting, strict=True)
        needy = [(suite, waiting) for suite, waiting in pairs if len(waiting) > taken[id(waiting)]]
        return min(needy, key=lambda pair: processes[id(pair[1])], default=None)

    def _listener(self, slot: _Slot) -> Callable[[object], None]:
        return lambda answer: self._answers.put((slot, answer))

    def _wanted_slots(self) -> int:
        elapsed = 0.0 if self._first_start is None else time.monotonic() - self._first_start
        is_slow = elapsed * sum(map(len, self._waiting)) / (len(self._verdicts) + 1) > _SECONDS_WORTH_A_PROCESS
        is_slow &= elapsed > _POLL_SECONDS / 2
        return (os.cpu_count() or 1) if is_slow or len(self._suites) > 1 else 1

    def _take(self, slot: _Slot, answer: object) -> None:
        if slot not in self._slots:
            return
        if isinstance(answer, Ready):
            self._go_on(slot)
        elif isinstance(answer, Ended):
            self._finish(slot, answer)
        elif isinstance(answer, int):
            threading.Thread(target=_supply_hot_code, args=(slot, answer), daemon=True).start()
        elif isinstance(answer, Refusal):
            raise NotLoaded(answer.message)
        elif slot.runner.status_soon() is not None:
            self._bury(slot)

    def _go_on(self, slot: _Slot) -> None:
        if not slot.waiting:
            self._retire(slot)
            return
        number = slot.waiting.popleft()
        slot.case, slot.started_at = slot.suite.cases[number], time.monotonic()
        self._first_start = self._first_start or slot.started_at
        slot.runner.transcript = Transcript()
        slot.runner.send(number)
        self._on_event(slot.case)

    def _finish(self, slot: _Slot, ended: Ended) -> None:
        self._judge(slot, ended.status, ended.seconds)
        slot.seconds_of_failures += 0 if ended.status is None else ended.seconds
        if ended.has_called_c or slot.has_timed_out or slot.seconds_of_failures > _MOST_SECONDS_OF_FAILURES:
            self._retire(slot)
        else:
            self._go_on(slot)

    def _look_at_slots(self) -> None:
        now = time.monotonic()
        for slot in [slot for slot in self._slots if slot.case and now > slot.started_at + _POLL_SECONDS]:
            overdue = now - slot.started_at - self._timeout_seconds
            if overdue > 0 and not slot.has_timed_out and self._answers.empty():
                slot.has_timed_out = True
                slot.runner.send(Stop())
            # Something that the test started may keep the output open after the process has ended.
            elif (slot.has_timed_out and overdue > STOP_GRACE_SECONDS) or slot.runner.status is not None:
                self._bury(slot)

    def _bury(self, slot: _Slot) -> None:
        seconds, status = time.monotonic() - slot.started_at, slot.runner.end()
        if slot.case is None:
            raise NotLoaded(f"{slot.runner.transcript.output()}error: the tests' process {end_in_words(status)}")
        self._judge(slot, status, seconds)
        self._retire(slot)

    def _judge(self, slot: _Slot, status: int | None, seconds: float) -> None:
        assert slot.case
        verdict = Verdict(slot.case, seconds, slot.runner.transcript.output(), self._failure(slot, status, seconds))
        self._verdicts[slot.case] = verdict
        self._on_event(verdict)

    def _failure(self, slot: _Slot, status: int | None, seconds: float) -> Failure | None:
        assert slot.case
        if slot.has_timed_out or seconds > self._timeout_seconds:
            return failures.of_timeout(slot.case, self._timeout_seconds)
        if status is None:
            return None
        if fault := slot.record.read_fault():
            return failures.of_fault(slot.case, fault, bytes(slot.runner.transcript.report or b""))
        return failures.of_end(slot.case, status)

    def _retire(self, slot: _Slot) -> None:
        self._slots.remove(slot)
        slot.runner.end()
        if slot.suite.image.counters.lines and (record := slot.record.read()):
            self._add_counts(record.line_counts)
        slot.record.close()

    def _add_counts(self, counts: LineCounts) -> None:
        for file, lines in counts.items():
            total = self._counts.setdefault(file, {})
            for line, count in lines.items():
                total[line] = total.get(line, 0) + count


def _supply_hot_code(slot: _Slot, number: int) -> None:
    slot.runner.send(HotCodeAnswer(slot.suite.hot_code(number)))
