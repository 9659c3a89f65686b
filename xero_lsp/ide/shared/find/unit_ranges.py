"""The units under a stretch of a file, such as the part that an editor shows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from xero_core.sema.model.modules import Module, Unit


def units_between(module: Module, start: int, end: int) -> Iterator[tuple[Unit, int]]:
    """Each unit that overlaps or touches the stretch, with the offset at which it starts."""
    starts = module.tree.starts
    chosen = slice(max(bisect_left(starts, start) - 1, 0), bisect_right(starts, end))
    return zip(module.units[chosen], starts[chosen], strict=True)
