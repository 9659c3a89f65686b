"""Moves a value in place of copying it, if nothing looks at the source again before it is replaced or released.

So `rows.push_back(row)` at the end of `row`'s scope copies nothing, nor does `t := a; a = b; b = t;`. It assumes that:
- whatever looks at a local names it, or a reference, view or skipped copy that this function has made of it;
- any call or special method may look at a top-level variable, or at what a reference parameter names;
- nothing else points into the source: it is never borrowed here, and C has never been given a reference into it.
"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import islice

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, PartOf, Place, Pointer, Slot, Static, Storage
from xero_core.mir.passes.regions import Region, Regions, paths_meet
from xero_core.mir.passes.rewriting import identity
from xero_core.mir.passes.summaries import Summaries
from xero_core.sema.model.types import StructType

_FARTHEST = 200
"""How many instructions to look ahead."""


def move_at_last_use(function: mir.Function, summaries: Summaries) -> None:
    if any(type(copy) is mir.Copy and _is_owned(copy.source, function) for copy in mir.walk(function.body)):
        _Mover(function, summaries).visit(function.body)


class _Mover:
    def __init__(self, function: mir.Function, summaries: Summaries) -> None:
        self._function = function
        self._summaries = summaries
        # The summary's regions were found before copies were skipped, so they are found again.
        self._regions = Regions()
        self._borrowed: set[Hashable] = set()
        for instruction in mir.walk(function.body):
            self._regions.note(instruction)
            if type(instruction) is mir.Borrow:
                self._borrowed.update(region.root for region in self._regions.of(instruction.sequence))

    def visit(self, body: list[mir.Instruction]) -> None:
        for position in reversed(range(len(body))):
            copy = body[position]
            if type(copy) is mir.Loop:
                self.visit(copy.body)
            elif type(copy) is mir.Copy and self._can_move(copy, body, position):
                move, zero = mir.Move(copy.target, copy.source), mir.Zero(copy.source)
                move.span = zero.span = copy.span
                body[position : position + 1] = move, zero

    def _can_move(self, copy: mir.Copy, body: list[mir.Instruction], position: int) -> bool:
        if not (self._summaries.types.facts(copy.source.type).is_lendable and _is_owned(copy.source, self._function)):
            return False
        region, *others = self._regions.of(copy.source)
        if others or region.root in self._borrowed or self._summaries.is_exposed(region.root):
            return False
        is_reached, targets = True, set[mir.Instruction]()
        for at in range(position + 1, min(position + _FARTHEST, len(body))):
            is_reached |= body[at] in targets
            targets.discard(body[at])
            if not is_reached:
                continue
            if _discards(body, at, copy.source):
                is_reached = False
            elif (jumps := self._jumps_unless_it_looks(body[at], region)) is None:
                return False
            else:
                targets |= jumps
                is_reached = type(body[at]) is not mir.Jump
            if not (is_reached or targets):
                return True
        return False

    def _jumps_unless_it_looks(self, instruction: mir.Instruction, region: Region) -> set[mir.Instruction] | None:
        inside = list(islice(mir.walk([instruction]), _FARTHEST))
        if len(inside) == _FARTHEST or any(self._may_look(each, region) for each in inside):
            return None
        jumps = [jump for jump in inside if isinstance(jump, mir.Jump | mir.JumpUnless)]
        return {jump.label for jump in jumps if jump.label not in inside}

    def _may_look(self, instruction: mir.Instruction, region: Region) -> bool:
        summaries = self._summaries
        is_shared = summaries.is_shared(region.root)
        hooks: tuple[mir.Function, ...] = getattr(instruction, "hooks", ())
        if is_shared and (hooks or type(instruction) is mir.Call):
            return True
        # This check cannot fail for a local variable that nothing borrows.
        if type(instruction) is mir.CheckUnborrowed and not is_shared:
            return False
        for other in [each for operand in instruction.all_operands() for each in self._regions.of(operand)]:
            if other.root is region.root:
                if paths_meet(other.path, region.path):
                    return True
            elif summaries.may_coincide(other.root, region.root):
                return True
        return False


def _is_owned(place: Operand, function: mir.Function) -> bool:
    """Whether it is a variable that holds its own value, or a field of one."""
    while isinstance(place, PartOf) and isinstance(place.whole.type, StructType):
        place = place.whole
    if isinstance(place, Slot):
        return place.declaration is not None and not (place.is_alias or place.is_lent)
    if isinstance(place, Static):
        return place.storage is Storage.VARIABLE
    return isinstance(place, Pointer) and place in function.parameters


def _discards(body: list[mir.Instruction], at: int, place: Place) -> bool:
    match body[at : at + 3]:
        case [mir.Release(place=released, hooks=()), *_]:
            return released is place or (isinstance(place, PartOf) and released is place.whole)
        case [
            mir.Move(target=old, source=source),
            mir.Move(target=target) | mir.Zero(target=target),
            mir.Release(place=released, hooks=()),
        ]:
            return released is old and identity(source) == identity(target) == identity(place)
    return False
