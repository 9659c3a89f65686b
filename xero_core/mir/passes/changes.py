"""Whether anything between two instructions of a function may change a place.

The stretch is taken in the order written. That is sound because control enters a scope or an expression only at its
start. A jump out of a scope runs the same clean-ups that its end does. What only a jump releases, of an unfinished
expression or a variable that the end moves, is written ahead of the clean-ups that follow it.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from xero_core.mir.instructions import Compute, Function, Instruction, Print
from xero_core.mir.operands import Place
from xero_core.mir.passes.summaries import Summaries, Write, WriteIndex
from xero_core.mir.type_facts import Special
from xero_core.sema.layout import holds_on_heap


class Changes:
    def __init__(self, function: Function, summaries: Summaries) -> None:
        self.summaries = summaries
        self._activity = summaries.activities[function]
        self._types = summaries.types
        self._index: WriteIndex | None = None

    def may_change(self, place: Place, after: Instruction, before: Instruction) -> bool:
        """Whether the value there, or anything that holds it, may be written."""
        regions = self._activity.regions.of(place)
        return self._any_between(after, before, lambda: self._writes.changing(regions))

    def may_resize(self, sequence: Place, after: Instruction, before: Instruction) -> bool:
        """Whether the sequence may change its length, or be replaced or released with whatever holds it."""
        regions = self._activity.regions.of(sequence)
        return self._any_between(after, before, lambda: self._writes.resizing(regions))

    def is_changed_by_reader(self, place: Place, reader: Print | Compute) -> bool:
        """Whether the special methods that `reader` runs on parts of the value may change it, other than as `self`.

        The answer is no if they may resize a holder that is borrowed while they run. That must be a fault, and is
        one only if the value is read in place.
        """
        specials = self._types.facts(place.type).specials
        if not reader.hooks or (type(reader) is Print and place.type in specials.get(Special.PRINT, ())):
            return False
        writes = [
            write
            for hook in reader.hooks
            for write in self.summaries.visible_writes[hook]
            for region in self._activity.regions.of(place)
            if write.region.root not in hook.parameters and self.summaries.may_change(write, region)
        ]
        return bool(writes) and not any(map(self._resizes_with_specials, writes))

    def _resizes_with_specials(self, write: Write) -> bool:
        held = self._types.facts(write.region.type).contained
        return write.resizes and any(holds_on_heap(type) and self._types.facts(type).specials for type in held)

    def _any_between(self, after: Instruction, before: Instruction, find: Callable[[], Iterator[list[int]]]) -> bool:
        start, end = self._activity.positions[after], self._activity.positions[before]
        # Most stretches are empty, and then the function's writes need not be indexed at all.
        return end > start + 1 and any(bisect_right(each, start) < bisect_left(each, end) for each in find())

    @property
    def _writes(self) -> WriteIndex:
        if self._index is None:
            self._index = WriteIndex(self.summaries, self.summaries.all_writes(self._activity))
        return self._index
