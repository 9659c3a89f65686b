"""The integers of a loop that move by a fixed amount in each round.

Xero's integers wrap. So a progression is worked out in `i64`, where it has the same low bits as the real value, and
it is the real value if it stays in range wherever that was widened. It does so in every round if it does in the first
and the last, which the guard can test.

This reasoning is signed, so a `u64` is in range only up to the greatest `i64`. Integers of 8 and 16 bits often wrap on
purpose, which would fail the guard each time. So of those, only the counter of an unsigned range is followed.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Operand, Place, Scalar
from xero_core.mir.passes.constant_folding import AT_MOST, MINUS, PLUS, TIMES, i64, known
from xero_core.mir.passes.loops.flow import in_every_round
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.writes import LoopWrites
from xero_core.sema.model.types import BOOL, I32, I64, U32, U64, UNSIGNED_INTEGERS, IntegerType

STRIDE_BITS: Final = 30
ROUND_BITS: Final = 32
"""With these limits, a stride times a number of rounds cannot overflow."""

_SUMS: Final = {PLUS: PLUS, Primitive.EXACT_SUM: PLUS, MINUS: MINUS}
_LINEAR: Final = (*_SUMS, TIMES, Primitive.CONVERT)
_SELDOM_WRAPPING: Final = frozenset({I32, I64, U32, U64})
_FOLLOWED: Final = _SELDOM_WRAPPING | UNSIGNED_INTEGERS


class Progression(NamedTuple):
    first: Scalar
    stride: Scalar
    widened: tuple[Narrow, ...] = ()
    """The integers of other types that it was made from."""

    @property
    def is_moving(self) -> bool:
        return known(self.stride) != 0


class Narrow(NamedTuple):
    """A progression that is the real value only while it fits `type`."""

    progression: Progression
    type: IntegerType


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
        if isinstance(operand, Scalar) and operand.type in _FOLLOWED and self._writes.is_fixed(operand):
            return Progression(self._guard.widen(operand), i64(0))
        return self._known.get(operand)

    def value_of(self, operand: Operand) -> Progression | None:
        """The operand's real value, for which it must stay in range. `of` promises only the low bits."""
        found, type = self.of(operand), operand.type
        if found and isinstance(type, IntegerType) and type is not I64 and (operand in self._known or type is U64):
            return found._replace(widened=(*found.widened, Narrow(found, type)))
        return found

    def at(self, progression: Progression, round: Scalar) -> Scalar:
        guard = self._guard
        guard.require_bits(progression.stride, STRIDE_BITS)
        return guard.compute(I64, PLUS, progression.first, guard.compute(I64, TIMES, progression.stride, round))

    def require_in_range(self, narrow: Narrow, last_round: Scalar) -> None:
        """Require that the progression fits its type up to that round."""
        guard, (progression, type) = self._guard, narrow
        for value in (progression.first, self.at(progression, last_round)):
            if type.is_signed:
                guard.require_bits(value, type.bits)
            elif type is U64:
                guard.require(guard.compute(BOOL, AT_MOST, i64(0), value))
            else:
                guard.require_below(value, i64(type.maximum + 1))

    def _stride_of(self, store: mir.Store) -> Scalar | None:
        counter, step = store.target, self.definitions.get(store.value)
        if not isinstance(step, mir.Compute) or step.operation not in _SUMS:
            return None
        if counter.type not in (_FOLLOWED if step.operation == Primitive.EXACT_SUM else _SELDOM_WRAPPING):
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
        followed = _SELDOM_WRAPPING if operation == Primitive.CONVERT else _FOLLOWED
        if compute.result.type not in followed or operation not in _LINEAR:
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
