"""Moves into the guard what is the same in every round: values, elements with their checks, and sequences' headers.

It assumes that:
- a place keeps its value if no write in the loop can meet it, under any name or in any callee;
- what it moves is safe to do even from a branch that never runs. So the guard tests each index and divisor, a failed
  test only chooses the slow loop, and nothing is moved that may lie behind a `ptr`.
"""

from __future__ import annotations

from typing import Final

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Scalar
from xero_core.mir.passes.constant_folding import PLUS
from xero_core.mir.passes.loops.flow import with_bypasses
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.writes import LoopWrites
from xero_core.mir.passes.rewriting import Renames, rename
from xero_core.sema import layout
from xero_core.sema.model.types import BOOL, STRING, IntegerType

_PURE: Final = {
    *(Primitive.CONVERT, Primitive.BELOW, Primitive.AT_MOST),
    *(Primitive.EXACT_SUM, Primitive.SUM_OVERFLOWS, Primitive.IS_WITHIN),
}
_PURE_OWNERS: Final = ("number.", "integer.", "bool.", "char.")
_DIVISIONS: Final = ("number.@slash", "number.@modt", "number.@modf")
_SELDOM_FAILING: Final = (failures.INDEX, failures.DIVISION, failures.LENGTH)


def hoist(body: list[mir.Instruction], writes: LoopWrites, guard: Guard) -> list[mir.Instruction]:
    """What stays in the loop. A variable that is read where its value is known is replaced by that value."""
    hoister = _Hoister(writes, guard)
    return [instruction for instruction, bypasses in with_bypasses(body) if hoister.keeps(instruction, bypasses)]


def is_pure(compute: mir.Compute) -> bool:
    is_known = compute.operation in _PURE or compute.operation.startswith(_PURE_OWNERS)
    return is_known and all(isinstance(operand, Scalar) for operand in compute.operands)


class _Hoister:
    def __init__(self, writes: LoopWrites, guard: Guard) -> None:
        self._writes = writes
        self._guard = guard
        self._renames: Renames = {}
        self._stored: dict[Place, tuple[Scalar, frozenset[mir.Label]]] = {}
        """The last value of each variable, and the labels at which another may arrive."""

    def keeps(self, instruction: mir.Instruction, bypasses: frozenset[mir.Label]) -> bool:
        rename(instruction, self._renames)
        match instruction:
            case mir.Label():
                self._stored = {place: held for place, held in self._stored.items() if instruction not in held[1]}
            case mir.Store() if self._writes.is_only_assigned(instruction.target):
                self._stored[instruction.target] = instruction.value, bypasses
            case mir.JumpUnless(condition=Constant(value=True)):
                return False
            case mir.Alias():
                self._renames[instruction.name] = instruction.place
            case mir.Check() if instruction.failure in _SELDOM_FAILING and self._writes.is_fixed(instruction.condition):
                self._guard.require(instruction.condition)
                return False
            case mir.Load() | mir.Compute() | mir.Locate() if same := self._same_as(instruction):
                self._renames[instruction.result] = same
                return False
            case mir.Locate() if self._keeps_its_header(instruction.sequence):
                instruction.sequence = self._guard.header(instruction.sequence)
        self._writes.note_kept(instruction)
        return True

    def _same_as(self, instruction: mir.Load | mir.Compute | mir.Locate) -> Operand | None:
        guard = self._guard
        if isinstance(instruction, mir.Load):
            if instruction.source in self._stored:
                return self._stored[instruction.source][0]
            return guard.load(instruction.source) if self._keeps_its_value(instruction.source) else None
        if isinstance(instruction, mir.Locate):
            if not (self._writes.is_fixed(instruction.index) and self._keeps_its_length(instruction.sequence)):
                return None
            guard.pays = True
            element = guard.element(instruction.sequence, instruction.index)
            self._writes.note_moved(instruction.result, element)
            return element
        operation, operands = instruction.operation, instruction.operands
        if not (is_pure(instruction) and all(map(self._writes.is_fixed, operands))):
            return None
        if operation in _DIVISIONS and isinstance(operands[1].type, IntegerType):
            guard.require(guard.compute(BOOL, "number.@neq", operands[1], Constant(operands[1].type, 0)))
        # Out of its branch, a sum may overflow after all.
        return guard.compute(
            instruction.result.type, PLUS if operation == Primitive.EXACT_SUM else operation, *operands
        )

    def _keeps_its_length(self, sequence: Place) -> bool:
        return (
            layout.is_sequence(sequence.type)
            and self._writes.is_fixed(sequence)
            and not self._writes.resizers(sequence)
        )

    def _keeps_its_header(self, sequence: Place) -> bool:
        # Storing a character may widen its string.
        return self._keeps_its_length(sequence) and not (sequence.type is STRING and self._writes.writers(sequence))

    def _keeps_its_value(self, place: Place) -> bool:
        if isinstance(place, PartOf) and layout.is_sequence(place.whole.type):
            return place.index == layout.LENGTH and self._keeps_its_length(place.whole)
        # A `ptr` may be null or freed in the rounds that do not read through it.
        return self._writes.is_fixed(place) and not (self._writes.writers(place) or self._writes.may_be_raw(place))
