"""Works out in the guard how many rounds a loop will run, if it ends only when one progression passes another.

It assumes that:
- the loop has no other way out, apart from a fault and a range's test for overflow;
- the two sides draw closer in each round, and neither wraps, in any type that it is converted to, before they meet.
  The guard tests both.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Constant, Operand, Register, Scalar, Slot
from xero_core.mir.passes.constant_folding import AT_MOST, LESS, MINUS, OVER, PLUS, TIMES, i64, known
from xero_core.mir.passes.loops.flow import exits, in_every_round
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.progressions import ROUND_BITS, STRIDE_BITS, Progression, Progressions
from xero_core.mir.passes.loops.writes import LoopWrites
from xero_core.sema.model.types import BOOL, I64, U64

_COMPARISONS: Final = {
    LESS: (True, False),
    AT_MOST: (True, True),
    "number.@gt": (False, False),
    "number.@ge": (False, True),
}
"""For each comparison, whether the left operand is the lower, and whether they may be equal."""


class Side(NamedTuple):
    operand: Operand
    progression: Progression


class Condition(NamedTuple):
    """The loop goes on while `low` is below `high`."""

    low: Side
    high: Side
    is_closed: bool


class Rounds:
    def __init__(self, test: mir.JumpUnless, condition: Condition, progressions: Progressions, guard: Guard) -> None:
        self.test = test
        """The jump that ends the loop. The code before it runs once more than the code after it."""
        self.condition = condition
        self.progressions = progressions
        self.number = Register(I64)
        """The number of the current round, from 0."""
        self._guard = guard
        self.last = self._last_round()
        self.count = guard.compute(I64, PLUS, self.last, i64(1))
        self._forbid_wrapping(condition.low, condition.high)
        self._forbid_wrapping(condition.high, condition.low)

    def are_at_most(self, limit: int) -> bool:
        count = known(self.count)
        return count is not None and count <= limit

    def drive(self, body: list[mir.Instruction]) -> list[mir.Instruction]:
        """The body, ended by a plain count of its rounds, which LLVM can vectorise."""
        guard, counter, goes_on, following = self._guard, Slot(I64), Register(BOOL), Register(I64)
        guard.emit(mir.Store(counter, i64(0)))
        self.test.condition = goes_on
        before: list[mir.Instruction] = [
            mir.Load(self.number, counter),
            mir.Compute(goes_on, LESS, (self.number, self.count)),
        ]
        after: list[mir.Instruction] = [
            mir.Compute(following, Primitive.EXACT_SUM, (self.number, i64(1))),
            mir.Store(counter, following),
        ]
        overflow_tests = exits(body)[1:]
        kept = [instruction for instruction in body if instruction not in overflow_tests]
        return [*map(guard.placed, before), *kept, *map(guard.placed, after)]

    def _last_round(self) -> Scalar:
        guard, is_closed = self._guard, self.condition.is_closed
        low, high = self.condition.low.progression, self.condition.high.progression
        for side in (low, high):
            guard.require_bits(side.stride, STRIDE_BITS)
        speed = guard.compute(I64, MINUS, low.stride, high.stride)
        guard.require(guard.compute(BOOL, LESS, i64(0), speed))
        guard.require(guard.compute(BOOL, AT_MOST if is_closed else LESS, low.first, high.first))
        gap = guard.compute(I64, MINUS, guard.compute(I64, MINUS, high.first, low.first), i64(0 if is_closed else 1))
        guard.require_below(gap, i64((1 << ROUND_BITS) - 1))
        return guard.compute(I64, OVER, gap, speed)

    def _forbid_wrapping(self, side: Side, other: Side) -> None:
        """Require that `side` does not wrap, up to the round whose test ends the loop."""
        guard, progressions = self._guard, self.progressions
        first, stride, widened = side.progression
        stops_at_other = known(stride) in (1, -1) and not (self.condition.is_closed or other.progression.is_moving)
        # The counter itself reaches the other side before it could wrap. A conversion of it may have wrapped already.
        load = progressions.definitions.get(side.operand)
        is_counter = isinstance(load, mir.Load) and load.source in progressions.counters
        # A `u64` may be out of range from the start.
        if stops_at_other and is_counter and side.operand.type is not U64:
            return
        for narrow in widened:
            progressions.require_in_range(narrow, self.count)
        if side.operand.type is I64 and side.progression.is_moving:
            wraps = guard.compute(BOOL, Primitive.SUM_OVERFLOWS, first, guard.compute(I64, TIMES, stride, self.count))
            guard.require(guard.compute(BOOL, "bool.@not", wraps))


def count_rounds(body: list[mir.Instruction], writes: LoopWrites, guard: Guard) -> Rounds | None:
    if not exits(body):
        return None
    test, *others = exits(body)
    if not isinstance(test, mir.JumpUnless) or test not in in_every_round(body):
        return None
    progressions = Progressions(body, writes, guard)
    compute = progressions.definitions.get(test.condition)
    if not isinstance(compute, mir.Compute):
        return None
    # Only a range's own test for overflow is a conditional jump to its end: a `break` is a plain one.
    is_range = compute.operation == Primitive.IS_WITHIN
    if not all(is_range and type(jump) is mir.JumpUnless and jump.label is test.label for jump in others):
        return None
    condition = _condition(compute, progressions)
    return condition and Rounds(test, condition, progressions, guard)


def _condition(compute: mir.Compute, progressions: Progressions) -> Condition | None:
    if compute.operation in _COMPARISONS:
        (left, right), (is_rising, is_closed) = compute.operands, _COMPARISONS[compute.operation]
    elif compute.operation == Primitive.IS_WITHIN and isinstance(compute.operands[-1], Constant):
        left, step, right, _ = compute.operands
        # The guard sees to it that a step that is not known yet is positive.
        is_rising, is_closed = (known(step) or 0) >= 0, bool(compute.operands[-1].value)
    else:
        return None
    one, other = progressions.value_of(left), progressions.value_of(right)
    if not (one and other and (one.is_moving or other.is_moving)):
        return None
    low, high = (Side(left, one), Side(right, other))[:: 1 if is_rising else -1]
    return Condition(low, high, is_closed)
