"""What two versions of a file have in common."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from typing import Final

from xero_core.syntax.nodes import Item
from xero_core.syntax.walk import is_same_tree

_LONGEST_STRIDE: Final = 2**15
"""Slices of this size stay in the processor's cache."""


def changed_stretch(old: str, new: str) -> tuple[int, int]:
    """The start and end, in `old`, of the text that lies between what the two begin and end with."""
    limit = min(len(old), len(new))
    start = _common_length(limit, lambda near, far: old[near:far] == new[near:far])
    old_size, new_size = len(old), len(new)
    tail = _common_length(
        limit - start, lambda near, far: old[old_size - far : old_size - near] == new[new_size - far : new_size - near]
    )
    return start, old_size - tail


def with_old_items(new: list[Item], old: list[Item]) -> list[Item]:
    """`new`, with the object from `old` wherever one is the same. The old objects keep their order."""
    limit = min(len(new), len(old))
    head = next((count for count in range(limit) if not _is_same(new[count], old[count])), limit)
    tail = next((count for count in range(limit - head) if not _is_same(new[~count], old[~count])), limit - head)
    middle = _with_old_middle(new[head : len(new) - tail], old[head : len(old) - tail])
    return [*old[:head], *middle, *old[len(old) - tail :]]


def _with_old_middle(new: list[Item], old: list[Item]) -> list[Item]:
    places: defaultdict[str, list[int]] = defaultdict(list)
    for index, item in enumerate(old):
        places[item.text].append(index)
    merged = []
    next_old = 0
    for item in new:
        candidates = places[item.text]
        found = bisect_left(candidates, next_old)
        if found < len(candidates) and _is_same(item, old[candidates[found]]):
            next_old = candidates[found] + 1
            merged.append(old[next_old - 1])
        else:
            merged.append(item)
    return merged


def _is_same(new: Item, old: Item) -> bool:
    if new.text != old.text or new.problems != old.problems:
        return False
    # Only recovery looks beyond an item's own text.
    return not new.problems or is_same_tree(new.node, old.node)


def _common_length(limit: int, are_equal: Callable[[int, int], bool]) -> int:
    length, stride = 0, _LONGEST_STRIDE
    while stride:
        if length + stride <= limit and are_equal(length, length + stride):
            length += stride
        else:
            stride //= 2
    return length
