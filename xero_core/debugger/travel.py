"""Moves a debugged program through time: forwards by running it, and backwards by a replay from a checkpoint.

A journey is a generator. It yields at least every few milliseconds, at a place where it may be abandoned, and says
whether it is waiting for input.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from xero_core.debugger import evaluator
from xero_core.debugger.breakpoints import Breakpoint, Breakpoints
from xero_core.debugger.endings import ending_of
from xero_core.debugger.frames import Frames
from xero_core.debugger.history import History
from xero_core.debugger.machine import NEVER, Entering, Finding, Machine, Reason
from xero_core.debugger.streams import Input, Output
from xero_core.debugger.ticker import Ticker
from xero_core.debugger.watchpoints import Watchpoint, Watchpoints

_Result = TypeVar("_Result")
Journey: TypeAlias = Generator[bool, None, _Result]

_STEPS_BEFORE_TARGET = 500
"""Going back leaves a checkpoint this far short of where it goes, for the next step back."""
_RAW_NOTICES = 20
_CHEAP_SECONDS = 0.002
_DEEPEST_WALK = 100
_MOST_STARTS_KEPT = 6
"""A step back may go to the start of a statement under way. So many of the outermost keep a checkpoint near that."""


class Stepping(NamedTuple):
    newest_statement: int
    """It ends at a step of any frame whose latest statement began no later than this."""
    entering: Entering
    steps: Sequence[range] | None
    """Those at which it can end. None is all."""


class Arrival(NamedTuple):
    findings: Finding = Finding(0)
    changed: Sequence[Watchpoint] = ()
    failed_condition: tuple[Breakpoint, str] | None = None


def finish(journey: Journey[object]) -> None:
    """Make a journey over what has run before, with no chance to abandon it."""
    for _ in journey:
        pass


class Travel:
    def __init__(
        self,
        machine: Machine,
        frames: Frames,
        breakpoints: Breakpoints,
        watchpoints: Watchpoints,
        streams: tuple[Input, Output],
        remark: Callable[[str], None],
    ) -> None:
        self.history = History(machine)
        self.keeps_history = True
        self._machine = machine
        self._frames = frames
        self._breakpoints = breakpoints
        self._watchpoints = watchpoints
        self._input, self._output = streams
        self.ticker = Ticker(machine, self._output)
        self._remark = remark
        self._loss = ""
        """Why some history has gone, until the user has been told."""

    def advance(self, target: int = NEVER, stepping: Stepping | None = None, heeds: bool = False) -> Journey[Arrival]:
        """Run until the clock reaches `target`, stepping ends, or the program does. If it `heeds`, also until a
        breakpoint is met or a watched value changes."""
        machine, host, saved = self._machine, self._machine.host, self._machine.saved
        soon, asked_at = NEVER, (0, 0.0)
        while True:
            while host.reason == Reason.NEEDS_INPUT and (has_more := self._input.refill()) is None:
                yield True
            if host.reason == Reason.NEEDS_INPUT:
                host.detail = has_more
            edit = self.history.next_edit(saved.clock - bool(host.is_evaluating))
            self._arm(min(target, soon, edit.clock if edit else NEVER), stepping, heeds)
            start = time.perf_counter()
            with self.ticker.running():
                reason = machine.run()
            is_due = self.history.is_due(time.perf_counter() - start)
            if host.is_evaluating:
                asked_at = asked_at if asked_at[0] == saved.clock else (saved.clock, start)
                if reason is Reason.HAS_OUTPUT or (
                    reason is Reason.POLLED and start < asked_at[1] + evaluator.LONGEST_SECONDS
                ):
                    soon = saved.clock
                    continue
                return self._give_up_condition(reason)
            if reason is Reason.HAS_OUTPUT:
                self._output.show_flushed()
                soon = saved.clock if is_due or host.is_interrupted else soon
                continue
            if reason is Reason.TOUCHED_RAW:
                host.raw_notices, soon = host.raw_notices - 1, saved.clock
                continue
            findings = Finding(host.detail if reason is Reason.STEP else 0)
            wakes = reason is Reason.STEP and saved.clock >= self._watchpoints.wake_clock
            changed = (
                self._watchpoints.look()
                if heeds and (Finding.GUARD in findings or wakes or reason is Reason.LEAVING)
                else []
            )
            if reason is Reason.STEP:
                if edit and edit.clock == saved.clock:
                    edit.restore(machine)
                    self._watchpoints.look()
                self._keep_up(is_due, was_noticed=soon != NEVER)
                soon = NEVER
            has_arrived = reason is Reason.STEP and saved.clock >= target
            if changed or findings & ~Finding.GUARD or has_arrived or ending_of(machine):
                return Arrival(findings, changed)
            if reason is not Reason.LEAVING and (host.is_interrupted or reason is Reason.NEEDS_INPUT):
                self._output.show_pending()
                yield False

    def go_to(self, clock: int) -> Journey[None]:
        """Go to that step, which must have been reached before, or else to the start of the history."""
        machine, saved = self._machine, self._machine.saved
        checkpoint = self.history.latest_until(clock)
        is_on_the_way = machine.host.reason == Reason.STEP and checkpoint.clock < saved.clock <= clock
        if not is_on_the_way:
            checkpoint.restore(machine)
        if clock - saved.clock > 2 * _STEPS_BEFORE_TARGET:
            start = time.perf_counter()
            yield from self.advance(clock - _STEPS_BEFORE_TARGET)
            if time.perf_counter() - start > 2 * self.history.cost:
                self._add_checkpoint()
        if saved.clock < max(clock, 1):
            yield from self.advance(max(clock, 1))

    def begin(self) -> None:
        """The user has asked for a journey."""
        self._machine.host.raw_notices = _RAW_NOTICES * self.keeps_history
        self._machine.clear_scratch()

    def settle(self) -> None:
        """The program has stopped for the user."""
        self._output.show_pending()
        self._notice_raw_access()
        if not self.history.checkpoints:
            self._add_checkpoint()
        if self._loss:
            self._remark(f"The history starts anew, since {self._loss}. You cannot go back past that.")
        self._loss = ""

    def stepping(self, newest_statement: int) -> Stepping:
        """What ends in one of the calls that are under way."""
        program = self._machine.program
        functions = [frame.function for frame in islice(self._frames, _DEEPEST_WALK)]
        steps = [program.step_numbers.get(function, range(0)) for function in set(functions)]
        steps += [range(number, number + 1) for number in program.openings]
        return Stepping(newest_statement, Entering.OPENINGS, steps if len(functions) < _DEEPEST_WALK else None)

    def note_loss(self, is_lost: bool, cause: str = "it had grown too large") -> None:
        self._loss = cause if is_lost else self._loss

    def _arm(self, target: int, stepping: Stepping | None, heeds: bool) -> None:
        host, watchpoints = self._machine.host, self._watchpoints
        host.heeds_breakpoints, host.guards = heeds, watchpoints.address if heeds else 0
        host.stepping, host.newest_statement = (stepping.entering, stepping.newest_statement) if stepping else (0, 0)
        steps = stepping.steps if stepping else ()
        watched = None if steps is None or host.guards else [*steps, *(self._breakpoints.steps if heeds else ())]
        self._machine.arm(min(target, watchpoints.wake_clock if heeds else NEVER), watched)

    def _give_up_condition(self, reason: Reason) -> Arrival:
        machine = self._machine
        breakpoint = self._breakpoints.with_record_at(machine.host.is_evaluating)
        why = evaluator.too_long() if reason is Reason.POLLED else evaluator.why_it_failed(machine)
        machine.host.is_evaluating = False
        finish(self.go_to(machine.saved.clock))
        return Arrival(failed_condition=(breakpoint, why))

    def _keep_up(self, is_due: bool, was_noticed: bool) -> None:
        """Look after the history, at a step."""
        history = self.history
        self._notice_raw_access()
        self.note_loss(history.trim_log() and self.keeps_history)
        is_cheap = history.cost < _CHEAP_SECONDS
        if is_due or (
            not history.checkpoints and (not self._machine.program.may_lose_history or (was_noticed and is_cheap))
        ):
            self._add_checkpoint()

    def _notice_raw_access(self) -> None:
        checkpoints = self.history.checkpoints
        # A checkpoint inside a statement may have been taken after the access.
        if checkpoints and self._machine.saved.raw_clock >= max(
            1, checkpoints[0].clock + (not checkpoints[0].is_at_step)
        ):
            self.history.forget_all()
            self.note_loss(True, "the program has used memory behind a `ptr`, or given C a buffer")

    def _add_checkpoint(self) -> None:
        if self.keeps_history:
            frames = list(islice(self._frames, _DEEPEST_WALK))
            self.note_loss(self.history.add([frame.statement_clock for frame in frames[-_MOST_STARTS_KEPT:]]))
