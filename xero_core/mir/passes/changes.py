"""Whether anything between two instructions of a function may change a place.

The stretch is taken in the order written. That is sound because control enters a scope or an expression only at its
start. A jump out of a scope runs the same clean-ups that its end does, and what a jump releases of an unfinished
expression is written ahead of the instruction that finishes it.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from xero_core.mir.instructions import Compute, Function, Instruction, Print
from xero_core.mir.layout import holds_on_heap
from xero_core.mir.operands import Place
from xero_core.mir.passes.regions import Region, Root, paths_meet
from xero_core.mir.passes.summaries import Summaries, Write
from xero_core.mir.type_facts import Special, TypeTable


def touches(write: Write, region: Region, types: TypeTable) -> bool:
    """Going by their types, whether a write near `region` may be to it, to a part of it or to what holds it."""
    written = write.region.type
    return region.type in types.facts(written).contained or written in types.facts(region.type).contained


def resizes(write: Write, sequence: Region, types: TypeTable) -> bool:
    return write.resizes and sequence.type in types.facts(write.region.type).contained


class Changes:
    def __init__(self, function: Function, summaries: Summaries) -> None:
        self.summaries = summaries
        self._activity = summaries.activities[function]
        self._types = summaries.types
        self._rivals: dict[Root, list[Root]] = {}

    def may_change(self, place: Place, after: Instruction, before: Instruction) -> bool:
        """Whether the value there, or anything that holds it, may be written."""
        near = self._writes_near(place, after, before)
        is_touched = any(touches(write, region, self._types) for region, write in near)
        return is_touched or self._may_change_through_c(place, after, before)

    def may_resize(self, sequence: Place, after: Instruction, before: Instruction) -> bool:
        """Whether the sequence may change its length, or be replaced or released with whatever holds it."""
        return any(resizes(write, region, self._types) for region, write in self._writes_near(sequence, after, before))

    def is_changed_by_reader(self, place: Place, reader: Print | Compute) -> bool:
        """Whether the special methods that `reader` runs on parts of the value may change it, other than as `self`.

        Not if they may resize what it borrows for them: it must then read the value in place, for that to fault.
        """
        specials = self._types.facts(place.type).specials
        if not reader.hooks or (type(reader) is Print and place.type in specials.get(Special.PRINT, ())):
            return False
        writes = [
            write
            for hook in reader.hooks
            for write in self.summaries.visible_writes[hook]
            for region in self._activity.regions.of(place)
            if write.region.root not in hook.parameters and self._may_meet(write, region)
        ]
        return bool(writes) and not any(map(self._resizes_with_specials, writes))

    def _may_meet(self, write: Write, region: Region) -> bool:
        root = write.region.root
        if self.summaries.meet_through_c(root, region.root):
            return True
        if root is region.root:
            return paths_meet(region.path, write.region.path) and touches(write, region, self._types)
        return self.summaries.may_coincide(region.root, root) and touches(write, region, self._types)

    def _resizes_with_specials(self, write: Write) -> bool:
        held = self._types.facts(write.region.type).contained
        return write.resizes and any(holds_on_heap(type) and self._types.facts(type).specials for type in held)

    def _writes_near(self, place: Place, after: Instruction, before: Instruction) -> Iterator[tuple[Region, Write]]:
        if self._activity.positions[before] == self._activity.positions[after] + 1:
            return
        for region in self._activity.regions.of(place):
            for root in self._overlapping_roots(region.root):
                for write in self._writes_between(root, after, before):
                    if root is not region.root or paths_meet(region.path, write.region.path):
                        yield region, write

    def _may_change_through_c(self, place: Place, after: Instruction, before: Instruction) -> bool:
        summaries = self.summaries
        return any(
            summaries.meet_through_c(root, region.root) and any(self._writes_between(root, after, before))
            for region in self._activity.regions.of(place)
            if summaries.is_exposed(region.root)
            for root in self._exposed_roots
        )

    def _writes_between(self, root: Root, after: Instruction, before: Instruction) -> Iterator[Write]:
        start, end = self._activity.positions[after], self._activity.positions[before]
        for write, positions in self._writes.get(root, {}).items():
            index = bisect_right(positions, start)
            if index < len(positions) and positions[index] < end:
                yield write

    def _overlapping_roots(self, root: Root) -> list[Root]:
        summaries = self.summaries
        if not summaries.is_shared(root):
            return [root]
        if root not in self._rivals:
            # Statics are distinct from each other, so one of them can be met only through a parameter.
            others = self._shared_roots if root in summaries.origins else self._parameter_roots
            self._rivals[root] = [root, *[o for o in others if o is not root and summaries.may_coincide(root, o)]]
        return self._rivals[root]

    @cached_property
    def _exposed_roots(self) -> list[Root]:
        return [root for root in self._writes if self.summaries.is_exposed(root)]

    @cached_property
    def _shared_roots(self) -> list[Root]:
        return [root for root in self._writes if self.summaries.is_shared(root)]

    @cached_property
    def _parameter_roots(self) -> list[Root]:
        return [root for root in self._shared_roots if root in self.summaries.origins]

    @cached_property
    def _writes(self) -> dict[Root, dict[Write, list[int]]]:
        """The positions of each write, in order."""
        activity = self._activity
        events = activity.writes + activity.releases
        for invocation in activity.invocations:
            events += [(invocation.position, write) for write in self.summaries.writes_of(invocation)]
        events.sort(key=lambda event: event[0])
        found: dict[Root, dict[Write, list[int]]] = {}
        for position, write in events:
            found.setdefault(write.region.root, {}).setdefault(write, []).append(position)
        return found
