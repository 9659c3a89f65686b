"""The integers of a loop that move by a fixed amount in each round.

Xero's integers wrap. So a progression is worked out in `i64`, where it has the same low bits as the real value, and
it is the real value if it stays in range wherever that was widened. It does so in every round if it does in the first
and the last, which the guard can test.

This reasoning is signed, so only an `i32` or an `i64` is ever a progression. Any other index keeps its check.
"""

from __future__ import annotations

from typing import NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Operand, Place, Scalar
from xero_core.mir.passes.constant_folding import MINUS, PLUS, TIMES, i64, known
from xero_core.mir.passes.loops.flow import in_every_round
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.writes import LoopWrites
from xero_core.sema.model.types import I32, I64

STRIDE_BITS = 30
ROUND_BITS = 32
"""With these limits, a stride times a number of rounds cannot overflow."""

_SUMS = {PLUS: PLUS, Primitive.EXACT_SUM: PLUS, MINUS: MINUS}


class Progression(NamedTuple):
    first: Scalar
    stride: Scalar
    widened: tuple[Progression, ...] = ()
    """The `i32`s that it was made from."""

    @property
    def is_moving(self) -> bool:
        return known(self.stride) != 0


class Progressions:
    """The progressions of one loop, from whose body all that is fixed has been hoisted."""

    def __init__(self, body: list[mir.Instruction], writes: LoopWrites, guard: Guard) -> None:
        self._writes = writes
        self._guard = guard
        self.definitions: dict[Operand, mir.Load | mir.Compute] = {
            each.result: each for each in body if isinstance(each, mir.Load | mir.Compute)
        }
        self.counters: dict[Place, Progression] = {}
        """The variables that each round steps once. Hoisting has replaced what reads them after that."""
        for store in in_every_round(body):
            if type(store) is mir.Store and (stride := self._stride_of(store)):
                self.counters[store.target] = Progression(guard.widen(guard.load(store.target)), stride)
        self._known: dict[Operand, Progression] = {}
        for result, definition in self.definitions.items():
            if found := self._defined_by(definition):
                self._known[result] = found

    def of(self, operand: Operand) -> Progression | None:
        if isinstance(operand, Scalar) and operand.type in (I32, I64) and self._writes.is_fixed(operand):
            return Progression(self._guard.widen(operand), i64(0))
        return self._known.get(operand)

    def value_of(self, operand: Operand) -> Progression | None:
        """The operand's real value, for which an `i32` must not wrap. `of` promises only the low bits."""
        found = self.of(operand)
        if found and operand.type is I32 and operand in self._known:
            return found._replace(widened=(*found.widened, found))
        return found

    def at(self, progression: Progression, round: Scalar) -> Scalar:
        guard = self._guard
        guard.require_bits(progression.stride, STRIDE_BITS)
        return guard.compute(I64, PLUS, progression.first, guard.compute(I64, TIMES, progression.stride, round))

    def require_in_range(self, narrow: Progression, last_round: Scalar) -> None:
        """Require that the progression fits an `i32` up to that round."""
        for value in (narrow.first, self.at(narrow, last_round)):
            self._guard.require_bits(value, I32.bits)

    def _stride_of(self, store: mir.Store) -> Scalar | None:
        counter, step = store.target, self.definitions.get(store.value)
        if not isinstance(step, mir.Compute) or step.operation not in _SUMS or counter.type not in (I32, I64):
            return None
        if not self._writes.is_only_assigned(counter) or self._writes.writers(counter) != {store}:
            return None
        for old, added in (step.operands, step.operands[::-1]) if _SUMS[step.operation] == PLUS else (step.operands,):
            load = self.definitions.get(old)
            if isinstance(load, mir.Load) and load.source is counter and self._writes.is_fixed(added):
                assert isinstance(added, Scalar)
                return self._guard.compute(I64, _SUMS[step.operation], i64(0), self._guard.widen(added))
        return None

    def _defined_by(self, compute: mir.Load | mir.Compute) -> Progression | None:
        if isinstance(compute, mir.Load):
            return self.counters.get(compute.source)
        operation, guard = compute.operation, self._guard
        if compute.result.type not in (I32, I64) or operation not in (*_SUMS, TIMES, Primitive.CONVERT):
            return None
        left, right = self.of(compute.operands[0]), self.of(compute.operands[-1])
        if left is None or right is None:
            return None
        if operation == Primitive.CONVERT:
            return self.value_of(compute.operands[0])
        widened = tuple(dict.fromkeys(left.widened + right.widened))
        if operation in _SUMS:
            first = guard.compute(I64, _SUMS[operation], left.first, right.first)
            return Progression(first, guard.compute(I64, _SUMS[operation], left.stride, right.stride), widened)
        if left.is_moving and right.is_moving:
            return None
        moving, factor = (left, right.first) if left.is_moving else (right, left.first)
        first = guard.compute(I64, TIMES, moving.first, factor)
        return Progression(first, guard.compute(I64, TIMES, moving.stride, factor), widened)
