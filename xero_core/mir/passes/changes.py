"""Whether anything between two instructions of a function may change a place.

The stretch is taken in the order written. That is sound for a scope, since control enters one only at its start, and a
jump out of it runs the same clean-ups that its end does.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from xero_core.mir.instructions import Function, Instruction
from xero_core.mir.operands import Place
from xero_core.mir.passes.regions import Region, Root, paths_meet
from xero_core.mir.passes.summaries import Summaries, Write


class Changes:
    def __init__(self, function: Function, summaries: Summaries) -> None:
        self.summaries = summaries
        self._activity = summaries.activities[function]
        self._traits = summaries.types.traits
        self._rivals: dict[Root, list[Root]] = {}

    def may_change(self, place: Place, after: Instruction, before: Instruction) -> bool:
        """Whether the value there, or anything that holds it, may be written."""
        return any(
            region.type in self._traits(write.region.type).contained
            or write.region.type in self._traits(region.type).contained
            for region, write in self._writes_near(place, after, before)
        )

    def may_resize(self, sequence: Place, after: Instruction, before: Instruction) -> bool:
        """Whether the sequence may change its length, or be replaced or released with whatever holds it."""
        return any(
            write.resizes and region.type in self._traits(write.region.type).contained
            for region, write in self._writes_near(sequence, after, before)
        )

    def _writes_near(self, place: Place, after: Instruction, before: Instruction) -> Iterator[tuple[Region, Write]]:
        start, end = self._activity.positions[after], self._activity.positions[before]
        if end == start + 1:
            return
        for region in self._activity.regions.of(place):
            for root in self._overlapping_roots(region.root):
                for write, positions in self._writes.get(root, {}).items():
                    index = bisect_right(positions, start)
                    is_between = index < len(positions) and positions[index] < end
                    if is_between and (root is not region.root or paths_meet(region.path, write.region.path)):
                        yield region, write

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
