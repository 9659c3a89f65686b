"""Text edits as plain data, and trying them out on the checked modules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from xero_core.sema.model.modules import Module
from xero_core.sema.semantics import update_module
from xero_core.source import Source
from xero_core.syntax.parser import parse


class Edit(NamedTuple):
    """`text` in place of what runs from `start` to `end`. The edits of one text never overlap."""

    start: int
    end: int
    text: str


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """The edits by offset. Insertions at one offset keep their order, and precede a replacement there."""
    return sorted(edits, key=attrgetter("start", "end"))


def apply_edits(source: Source, edits: Iterable[Edit]) -> Source:
    pieces = []
    copied = 0
    for start, end, text in in_order(edits):
        pieces += [source.text[copied:start], text]
        copied = end
    return Source(source.file, "".join([*pieces, source.text[copied:]]))


class Movement:
    """Where edits take the text around them."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        ordered = in_order(edits)
        self._ends = [edit.end for edit in ordered]
        self._starts = [edit.start for edit in ordered]
        self._growth = [0, *accumulate(len(text) - (end - start) for start, end, text in ordered)]

    def of(self, offset: int) -> int:
        """The new offset of a start. It moves past text inserted there, and stays at the start of a replacement."""
        return offset + self._growth[bisect_right(self._ends, offset)]

    def of_end(self, offset: int) -> int:
        """The new offset of an end. It stays before text that is inserted there."""
        return offset + self._growth[min(bisect_right(self._ends, offset), bisect_left(self._starts, offset))]

    def touches(self, start: int, end: int) -> bool:
        """Whether an edit overlaps or adjoins the text from `start` to `end`."""
        return bisect_left(self._ends, start) < bisect_right(self._starts, end)

    def around(self, offset: int) -> range:
        """Every offset that `offset` may have become: all of the new text of the edits that touch it."""
        first, last = bisect_left(self._ends, offset), bisect_right(self._starts, offset)
        start, end = (self._starts[first], self._ends[last - 1]) if first < last else (offset, offset)
        return range(start + self._growth[first], end + self._growth[last] + 1)


@contextmanager
def trial(edits: Mapping[Module, Sequence[Edit]]) -> Iterator[None]:
    """Within the block the modules have the edited text, at the cost of typing it; afterwards, their own again.

    Ask Sema there, not the workspace, which knows nothing of a trial. Offsets, sources and syntax taken beforehand
    stay good, but an edited item may come back with new units, symbols and typed nodes.
    """
    trees = {module: module.tree for module in edits}
    try:
        for module, tree in trees.items():
            update_module(module, parse(apply_edits(tree.source, edits[module]), tree, builtins=tree.is_builtins))
        yield
    finally:
        for module, tree in trees.items():
            update_module(module, tree)
