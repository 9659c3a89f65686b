"""What the user's commands to go on, to step and to go back mean, and why each ends."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from xero_core.debugger.breakpoints import Breakpoint, Breakpoints, Post
from xero_core.debugger.endings import Ending, ending_of
from xero_core.debugger.errors import Refused
from xero_core.debugger.evaluator import Evaluator
from xero_core.debugger.frames import Frames
from xero_core.debugger.machine import NEVER, Entering, Finding, Machine, Reason
from xero_core.debugger.travel import Arrival, Journey, Stepping, Travel, finish
from xero_core.debugger.values import Reader
from xero_core.debugger.watchpoints import Watchpoint, Watchpoints
from xero_core.mir.instructions import StepKind

_MOST_STOPS_IN_A_SCAN = 20
"""A search backwards that meets more than this in one stretch of time halves the stretch."""
_INTO = Stepping(NEVER, Entering.ANY, None)


class Cause(StrEnum):
    ENTRY = "entry"
    STEP = "step"
    PAUSE = "pause"
    BREAKPOINT = "breakpoint"
    FUNCTION_BREAKPOINT = "function breakpoint"
    DATA_BREAKPOINT = "data breakpoint"
    FAULT = "exception"


class Stop(NamedTuple):
    cause: Cause
    met: Sequence[Breakpoint | Watchpoint] = ()
    complaint: str = ""
    """Why a condition could not be decided."""


class _Event(NamedTuple):
    """A stop that a search backwards has found."""

    seen_at: int
    clock: int
    """Where to stop: for a change, at the start of the statement that made it."""
    stop: Stop


Motion = Journey[Stop | Ending]


class Motions:
    def __init__(
        self,
        machine: Machine,
        travel: Travel,
        frames: Frames,
        stops: tuple[Breakpoints, Watchpoints],
        evaluator: Evaluator,
        remark: Callable[[str], None],
    ) -> None:
        self._machine = machine
        self._travel = travel
        self._frames = frames
        self._breakpoints, self._watchpoints = stops
        self._evaluator = evaluator
        self._remark = remark

    def start(self, stops_on_entry: bool) -> Motion:
        end = yield from self._forward(_INTO if stops_on_entry else None)
        return Stop(Cause.ENTRY) if stops_on_entry and isinstance(end, Stop) else end

    def go_on(self) -> Motion:
        return self._forward(None)

    def step_in(self) -> Motion:
        return self._forward(_INTO)

    def step_over(self) -> Motion:
        return self._forward(self._travel.stepping(self._machine.saved.clock))

    def step_out(self) -> Motion:
        innermost = next(iter(self._frames), None)
        began = self._machine.saved.clock if self._is_at_statement() else innermost and innermost.statement_clock
        return self._forward(self._travel.stepping(began - 1 if began else self._machine.saved.clock))

    def step_back(self) -> Motion:
        clock = next((one.statement_clock for one in self._frames if one.span and one.statement_clock), 0)
        if not clock:
            # No statement has called this one, which opens `main`, a test, an initializer or a last clean-up.
            yield from self._travel.go_to(self._machine.saved.clock - 1)
            frames = [one for one in self._frames if one.span]
            clock = frames[-1].statement_clock if len(frames) > 1 else self._machine.saved.clock
        yield from self._travel.go_to(clock)
        return Stop(Cause.STEP)

    def go_back(self) -> Motion:
        event = yield from self._last_event(self._machine.saved.clock, self._is_at_step())
        yield from self._travel.go_to(event.clock if event else 0)
        return event.stop if event else Stop(Cause.ENTRY)

    def go_to_last_change(self, watchpoint: Watchpoint) -> Motion:
        """No other breakpoint counts. Without a change, it comes back to the present."""
        machine, others = self._machine, self._watchpoints.all
        now, was_at_step = machine.saved.clock, self._is_at_step()
        self._watchpoints.all = [watchpoint]
        try:
            with self._breakpoints.switched_off():
                event = yield from self._last_event(now, was_at_step)
        finally:
            self._watchpoints.all = others
        yield from self._travel.go_to(event.clock if event else now)
        if event:
            return Stop(Cause.DATA_BREAKPOINT)
        self._remark("This value has not changed as far back as the history goes.")
        return Stop(Cause.STEP)

    def count_hits_again(self, clock: int) -> None:
        """The future after that clock is to be dropped, and with it its hits. This may move the program."""
        unsure = [one for one in self._breakpoints if one.tally.counted_until > clock < one.tally.first_stop]
        for breakpoint in self._breakpoints:
            breakpoint.logged_until = min(breakpoint.logged_until, clock)
            breakpoint.tally.counted_until = min(breakpoint.tally.counted_until, clock)
        for breakpoint in unsure:
            breakpoint.count_from(min(breakpoint.counted_since, clock))
        if unsure:
            finish(self._scan(min([one.counted_since for one in unsure]), clock, False, sys.maxsize))

    def _forward(self, stepping: Stepping | None) -> Motion:
        if ending := ending_of(self._machine):
            return ending
        self._watchpoints.look()
        for breakpoint in self._breakpoints:
            if breakpoint.counted_since > self._machine.saved.clock:
                breakpoint.count_from(self._machine.saved.clock)  # It was set at a later time than this.
        changed: list[Watchpoint] = []
        while True:
            arrival = yield from self._travel.advance(NEVER, _INTO if changed else stepping, heeds=True)
            if ending := ending_of(self._machine):
                return Stop(Cause.FAULT) if ending.code and self._travel.keeps_history else ending
            changed += arrival.changed
            stop = self._stop_for_breakpoints(arrival, logs=True)
            if changed and self._is_at_statement():
                return Stop(Cause.DATA_BREAKPOINT, changed)
            if stop or Finding.STEPPED in arrival.findings:
                return stop or Stop(Cause.STEP)
            if self._machine.host.is_interrupted and self._is_at_step() and not changed:
                yield False

    def _last_event(self, end: int, is_at_end: bool) -> Journey[_Event | None]:
        """Search the stretches between checkpoints, the latest first. A breakpoint at the present does not count."""
        history, present = self._travel.history, end if is_at_end else NEVER
        while (self._watchpoints.all or self._breakpoints.steps) and (
            start := history.latest_until(end - 1).clock
        ) < end:
            if event := (yield from self._last_between(start, end, present)):
                return event
            end = start
        return None

    def _last_between(self, start: int, end: int, present: int) -> Journey[_Event | None]:
        events = yield from self._scan(start, end, end == present, _MOST_STOPS_IN_A_SCAN)
        if len(events) < _MOST_STOPS_IN_A_SCAN or events[-1].seen_at >= end:
            return events[-1] if events else None
        seen_at = events[-1].seen_at
        middle = (seen_at + end) // 2
        return (
            (yield from self._last_between(middle, end, present))
            or (yield from self._last_between(seen_at, middle, present))
            or events[-1]
        )

    def _scan(self, start: int, end: int, is_end_present: bool, most: int) -> Journey[list[_Event]]:
        """The first events after `start`, up to and with `end`."""
        saved, events = self._machine.saved, list[_Event]()
        if start >= end:
            return events
        if start:
            yield from self._travel.go_to(start)
        else:
            self._travel.history.checkpoints[0].restore(self._machine)
        self._watchpoints.look()
        while saved.clock < end and (len(events) < most or not self._is_at_step()):
            arrival = yield from self._travel.advance(end, heeds=True)
            if arrival.changed and (began := self._frames.statement_clock()):
                events.append(
                    _Event(saved.clock + (not self._is_at_step()), began, Stop(Cause.DATA_BREAKPOINT, arrival.changed))
                )
            stop = self._stop_for_breakpoints(arrival, logs=False)
            if stop and not (is_end_present and saved.clock == end):
                events.append(_Event(saved.clock, saved.clock, stop))
        return events

    def _stop_for_breakpoints(self, arrival: Arrival, logs: bool) -> Stop | None:
        if arrival.failed_condition:
            breakpoint, why = arrival.failed_condition
            self._watchpoints.look()
            return Stop(Cause.BREAKPOINT, [breakpoint], why)
        met, complaint = [], ""
        for post in self._breakpoints.take_met() if Finding.BREAKPOINT in arrival.findings else ():
            breakpoint = post.breakpoint
            try:
                if post.slow_condition and not (self._holds(post) and self._breakpoints.count_hit(breakpoint)):
                    continue
            except Refused as error:
                complaint = str(error)
            if complaint or not post.message:
                met.append(breakpoint)
            elif logs and self._machine.saved.clock > breakpoint.logged_until:
                breakpoint.logged_until = self._machine.saved.clock
                self._log(post)
        is_on_function = all(isinstance(one.wish.where, str) for one in met)
        return Stop(Cause.FUNCTION_BREAKPOINT if is_on_function else Cause.BREAKPOINT, met, complaint) if met else None

    def _holds(self, post: Post) -> bool:
        assert post.slow_condition
        (frame,) = islice(self._frames, 1)
        value = self._evaluator.run(post.slow_condition, frame).value
        assert value
        holds = bool(Reader(self._machine).number(value))
        self._machine.clear_scratch()
        return holds

    def _log(self, post: Post) -> None:
        (frame,), texts = islice(self._frames, 1), []
        for piece in post.message:
            try:
                texts.append(piece if isinstance(piece, str) else self._evaluator.run(piece, frame).printed)
            except Refused as error:
                texts.append(f"<{error}>")
        self._remark("".join(texts))

    def _is_at_step(self) -> bool:
        return bool(self._machine.host.reason == Reason.STEP)

    def _is_at_statement(self) -> bool:
        return self._is_at_step() and self._machine.program.steps[self._machine.step_number].kind is not StepKind.HIDDEN
