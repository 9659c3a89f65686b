"""Replaces the check of an index that moves steadily with two in the guard: of its first value and its last.

It assumes that:
- the index lies between those two in every round, since the guard tests that no part of it wraps;
- the sequence keeps its length, and the check comes after the loop's test, so that it runs at most once a round.
"""

from __future__ import annotations

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Operand, PartOf, Place, Register, Scalar
from xero_core.mir.passes.constant_folding import TIMES, i64, known
from xero_core.mir.passes.loops.flow import with_bypasses
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.progressions import Narrow, Progression
from xero_core.mir.passes.loops.rounds import Rounds
from xero_core.mir.passes.rewriting import identity, mentioned
from xero_core.sema import layout
from xero_core.sema.model.types import I32, I64


def remove_checks(
    body: list[mir.Instruction], rounds: Rounds, guard: Guard, sources: dict[Register, Place]
) -> list[mir.Instruction]:
    """`sources` tells where the function's registers were loaded from."""
    remover = _Remover(rounds, guard, sources)
    start = body.index(rounds.test) + 1
    fenced = _fenced(body, rounds)
    for instruction in body[start:]:
        remover.add(instruction, instruction in fenced)
    return body[:start] + remover.body


class _Remover:
    def __init__(self, rounds: Rounds, guard: Guard, sources: dict[Register, Place]) -> None:
        self.body: list[mir.Instruction] = []
        self._rounds = rounds
        self._progressions = rounds.progressions
        self._guard = guard
        self._sources = sources

    def add(self, instruction: mir.Instruction, is_fenced: bool) -> None:
        guard, progressions = self._guard, self._progressions
        match instruction:
            case mir.Locate() if instruction.failure and instruction.sequence in guard.headers:
                sequence = guard.headers[instruction.sequence]
                if index := self._bounded(instruction.index, guard.length(sequence), is_fenced):
                    guard.pays |= not self._is_plainly_within(index, sequence)
                    instruction.index, instruction.failure = self._in_this_round(index), None
            case mir.Check() if instruction.failure is failures.LENGTH:
                if value := progressions.of(instruction.values[0]):
                    for narrow in (*value.widened, Narrow(value, I32)):
                        progressions.require_in_range(narrow, self._rounds.last)
                    guard.pays = True
                    return
            case mir.Check() if self._is_bounded(progressions.definitions.get(instruction.condition), is_fenced):
                return
        self.body.append(instruction)

    def _is_bounded(self, test: mir.Instruction | None, is_fenced: bool) -> bool:
        """Whether `test` compares an index with a view's length, and the guard can do that instead."""
        if not isinstance(test, mir.Compute) or test.operation != Primitive.BELOW:
            return False
        index, length = test.operands
        limit = self._progressions.of(length)
        return bool(limit and limit.first is length and self._bounded(index, limit.first, is_fenced))

    def _bounded(self, operand: Operand, length: Scalar, is_fenced: bool) -> Progression | None:
        """Have the guard require that an index stays below `length`, if it is likely to."""
        guard, progressions, last = self._guard, self._progressions, self._rounds.last
        index = progressions.of(operand)
        if index is None or (is_fenced and not self._is_counter(index)):
            return None
        for value in (index.first, progressions.at(index, last)):
            guard.require_below(value, length)
        for narrow in index.widened:
            if narrow.type is I32 and _are_alike(narrow.progression, index):
                guard.require_below(length, i64(I32.maximum + 1))
            else:
                progressions.require_in_range(narrow, last)
        return index

    def _in_this_round(self, index: Progression) -> Scalar:
        distance = self._compute(TIMES, index.stride, self._rounds.number)
        return self._compute(Primitive.EXACT_SUM, index.first, distance)

    def _compute(self, operation: str, left: Scalar, right: Scalar) -> Scalar:
        if known(left) == (1 if operation == TIMES else 0):
            return right
        compute = self._guard.placed(mir.Compute(Register(I64), operation, (left, right)))
        self.body.append(compute)
        return compute.result

    def _is_counter(self, index: Progression) -> bool:
        return any(_are_alike(index, counter) for counter in self._progressions.counters.values())

    def _is_plainly_within(self, index: Progression, sequence: Place) -> bool:
        """Whether LLVM removes the check by itself, as it does for `a[i]` in `for (i in 0..a.len())`."""
        low, high, is_closed = self._rounds.condition
        if is_closed or index != low.progression or index.widened or known(index.first) is None:
            return False
        source = self._sources.get(high.operand) if isinstance(high.operand, Register) else None
        return identity(source) == identity(PartOf(I64, sequence, layout.LENGTH))


def _are_alike(one: Progression, other: Progression) -> bool:
    return identity(one.first) == identity(other.first) and identity(one.stride) == identity(other.stride)


def _fenced(body: list[mir.Instruction], rounds: Rounds) -> set[mir.Instruction]:
    """What runs under a condition on a counter, as `a[i - 1]` may under `i > 0`. The guard would always fail for it."""
    derived: set[Operand] = set(rounds.progressions.counters)
    fences: set[mir.Label] = set()
    fenced = set()
    for instruction, bypasses in with_bypasses(body):
        is_fenced = not fences.isdisjoint(bypasses)
        if is_fenced:
            fenced.add(instruction)
        is_derived = not derived.isdisjoint(mentioned(instruction))
        if isinstance(instruction, mir.Jump | mir.JumpUnless) and (is_fenced or is_derived):
            fences.add(instruction.label)
        elif isinstance(instruction, mir.Load | mir.Compute | mir.Call) and is_derived and instruction.result:
            derived.add(instruction.result)
        elif isinstance(instruction, mir.Store) and instruction.value in derived:
            derived.add(instruction.target)
    return fenced
