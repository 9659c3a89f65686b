"""What differs from one round of a loop to the next, and which of its instructions may change a place."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, PartOf, Place, Pointer, Referent, Scalar, Slot, Static
from xero_core.mir.passes.regions import Region
from xero_core.mir.passes.rewriting import defined_by, output_of
from xero_core.mir.passes.summaries import Activity, Summaries, Write, WriteIndex
from xero_core.sema.layout import EnvironmentType
from xero_core.sema.model.types import StructType, TupleType, is_range, is_view


class LoopWrites:
    def __init__(self, body: list[mir.Instruction], function: mir.Function, summaries: Summaries) -> None:
        self._summaries = summaries
        activity = Activity(body, summaries.types)
        self._inner, self._outer = activity.regions, summaries.activities[function].regions
        self._varying: set[Operand] = set(filter(None, map(_initialized_by, body)))
        """The slots, registers and names that each round makes anew."""
        events = summaries.all_writes(activity)
        for position, store in enumerate(body):
            if type(store) is mir.Store and isinstance(store.target, Slot):
                events.append((position, Write(Region(store.target, (), store.target.type), False)))
        self._body = list(body)
        self._writes = WriteIndex(
            summaries,
            [(at, write._replace(region=region)) for at, write in events for region in self._in_function(write.region)],
        )

    def note_kept(self, instruction: mir.Instruction) -> None:
        """Record that an instruction stays in the loop, so that what it defines may differ in each round."""
        if defined := defined_by(instruction):
            self._varying.add(defined)

    def note_moved(self, old: Pointer, new: Pointer) -> None:
        self._inner.note(mir.Alias(new, old))

    def is_fixed(self, operand: Operand) -> bool:
        """Whether it is the same scalar in every round, or the same place, which can be read before the first."""
        if isinstance(operand, PartOf):
            whole = operand.whole.type
            is_record = isinstance(whole, StructType | TupleType | EnvironmentType) or is_range(whole) or is_view(whole)
            return is_record and self.is_fixed(operand.whole)
        if isinstance(operand, Referent):
            return is_view(operand.holder.type) and self.is_fixed(operand.holder)
        return isinstance(operand, Scalar | Slot | Pointer | Static) and operand not in self._varying

    def writers(self, place: Place) -> set[mir.Instruction]:
        return {self._body[at] for positions in self._writes.changing(self._regions_of(place)) for at in positions}

    def may_be_raw(self, place: Place) -> bool:
        return any(self._summaries.may_be_raw(region.root) for region in self._regions_of(place))

    def resizers(self, sequence: Place) -> set[mir.Instruction]:
        return {self._body[at] for positions in self._writes.resizing(self._regions_of(sequence)) for at in positions}

    def is_only_assigned(self, place: Place) -> bool:
        """Whether it is a variable that is written by name alone, if at all."""
        if not isinstance(place, Slot | Static) or place in self._varying:
            return False
        return all(type(writer) is mir.Store and writer.target is place for writer in self.writers(place))

    def _regions_of(self, place: Place) -> list[Region]:
        return [outer for inner in self._inner.of(place) for outer in self._in_function(inner)]

    def _in_function(self, region: Region) -> list[Region]:
        """The region as the whole function sees it. Inside the loop, an earlier reference or view looks like a root."""
        if not isinstance(region.root, Operand):
            return [region]
        return [outer.inner(region.path, region.type) for outer in self._outer.of(region.root)]


def _initialized_by(instruction: mir.Instruction) -> Slot | None:
    if isinstance(instruction, mir.Store | mir.Move | mir.Zero) and not is_view(instruction.target.type):
        return None
    place = None if type(instruction) is mir.Alias else output_of(instruction)
    while isinstance(place, PartOf):
        place = place.whole
    return place if isinstance(place, Slot) else None
