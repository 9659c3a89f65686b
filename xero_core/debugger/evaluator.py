"""Runs an expression while the program is stopped."""

from __future__ import annotations

import time
from typing import NamedTuple

from xero_core.debugger.endings import ending_of
from xero_core.debugger.errors import Refused
from xero_core.debugger.expressions import Expression
from xero_core.debugger.frames import Frame, Frames
from xero_core.debugger.history import History
from xero_core.debugger.machine import NEVER, Machine, Reason
from xero_core.debugger.memory import word_at
from xero_core.debugger.streams import Input, Output
from xero_core.debugger.ticker import Ticker
from xero_core.debugger.values import Value
from xero_core.sema.model.types import NONE

LONGEST_SECONDS = 2.0
_LONGEST_PRINTED = 1 << 20


class Outcome(NamedTuple):
    value: Value | None
    printed: str


class Evaluator:
    def __init__(
        self, machine: Machine, frames: Frames, history: History, output: Output, input: Input, ticker: Ticker
    ) -> None:
        self._machine = machine
        self._frames = frames
        self._history = history
        self._output = output
        self._input = input
        self._ticker = ticker

    def run(self, expression: Expression, frame: Frame, lasts: bool = False, target: int = 0) -> Outcome:
        """Raises `Refused`, and then has left no trace. Nor does it otherwise, unless its changes are to last."""
        machine, saved, host = self._machine, self._machine.saved, self._machine.host
        for variable in expression.variables:
            if not word_at(self._frames.life_of(variable, frame).holder):
                raise Refused(f"`{variable.symbol.name}` is not alive here")
        has_value = expression.result_type is not NONE
        size = expression.table.layout(expression.result_type).size if has_value else 0
        result = target or machine.scratch_block(size)
        before = self._history.copy(with_stack=bool(expression.writes) or host.reason != Reason.FAULTED)
        kept = saved.clock, saved.stack_pointer, saved.log_position, host.reason, host.detail, host.step
        log_length, fault, put_back = host.log_length, bytes(machine.fault_record), self._output.set_aside()
        saved.log_position, saved.is_outside = log_length, False
        host.is_evaluating, host.refuses_effects, host.raw_notices = True, not lasts, 0
        machine.begin_expression(expression.code, frame.address, result)
        is_kept = False
        try:
            with self._ticker.running():
                printed = self._run_to_end()
            is_kept = lasts
        finally:
            machine.end_expression()
            host.is_evaluating, host.refuses_effects, host.log_length = False, False, log_length
            machine.fault_record.raw = fault
            if is_kept:
                put_back()
                saved.clock, saved.stack_pointer, saved.log_position, host.reason, host.detail, host.step = kept
            else:
                before.restore(machine)
            self._history.discard(before)
        return Outcome(Value(expression.result_type, result, expression.table) if has_value else None, printed)

    def _run_to_end(self) -> str:
        machine, printed = self._machine, bytearray()
        deadline = time.monotonic() + LONGEST_SECONDS
        while time.monotonic() < deadline:
            machine.arm(NEVER, ())
            reason = machine.run()
            if reason in (Reason.HAS_OUTPUT, Reason.RETURNED):
                printed += self._output.pending()[: _LONGEST_PRINTED - len(printed)]
            if reason is Reason.RETURNED:
                return printed.decode(errors="replace")
            if reason is Reason.NEEDS_INPUT:
                if (has_more := self._input.refill()) is None:
                    raise Refused("this would wait for input")
                machine.host.detail = has_more
            elif reason not in (Reason.HAS_OUTPUT, Reason.POLLED):
                raise Refused(why_it_failed(machine))
        raise Refused(too_long())


def why_it_failed(machine: Machine) -> str:
    """For an expression that has suspended for good."""
    if machine.host.reason == Reason.REFUSED:
        return "this would read input, or use a file, the clock or C, which cannot be undone; use the console for it"
    ending = ending_of(machine)
    return f"runtime error[{ending.code}]: {ending.message}" if ending and ending.code else "this would end the program"


def too_long() -> str:
    return f"this was given up after {LONGEST_SECONDS:g} s"
