"""Makes room in the guard for all that a loop will push, so that filling an array is as plain as writing to one.

It assumes that:
- these pushes, each once a round, are all that resizes the array, under any name;
- nothing points at its elements, which move early: the guard tests that it is not borrowed.
"""

from __future__ import annotations

from collections.abc import Hashable

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import PartOf
from xero_core.mir.passes.constant_folding import AT_MOST, PLUS, TIMES, i64
from xero_core.mir.passes.loops.flow import in_every_round
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.rounds import Rounds
from xero_core.mir.passes.loops.writes import LoopWrites
from xero_core.mir.passes.rewriting import identity
from xero_core.sema import layout
from xero_core.sema.model.types import BOOL, I64


def make_room_ahead(
    body: list[mir.Instruction], rounds: Rounds, writes: LoopWrites, guard: Guard
) -> list[mir.Instruction]:
    certain = in_every_round(body)
    pushes: dict[Hashable, list[mir.Change]] = {}
    for push in certain[certain.index(rounds.test) :]:
        if type(push) is mir.Change and push.operation == "array.push_back" and writes.is_fixed(push.sequence):
            pushes.setdefault(identity(push.sequence), []).append(push)
    for spelling, group in pushes.items():
        sequence = group[0].sequence
        if writes.resizers(sequence) != set(group):
            continue
        checks = [each for each in body if type(each) is mir.CheckUnborrowed and identity(each.sequence) == spelling]
        if checks:
            # Moving the elements would leave a reference dangling until the first push faults.
            guard.require_below(guard.load(PartOf(I64, sequence, layout.BORROWS)), i64(1))
        if not any(type(each) is mir.Borrow for each in body):
            body = [each for each in body if each not in checks]
        added = guard.compute(I64, TIMES, rounds.count, i64(len(group)))
        needed = guard.compute(I64, PLUS, guard.length(sequence), added)
        guard.emit(mir.Change(Primitive.MAKE_ROOM, sequence, (needed,)))
        guard.require(guard.compute(BOOL, AT_MOST, needed, guard.load(PartOf(I64, sequence, layout.CAPACITY))))
        for push in group:
            push.operation = Primitive.PUSH_INTO_ROOM
        guard.pays = True
    return body
