"""Going through a typed tree."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from xero_core.sema.model import typed

AnyLoop = typed.While | typed.For | typed.Loop | typed.LoopValue


def descendants(roots: Iterable[typed.Node]) -> Iterator[typed.Node]:
    """The roots and all under them, each before its children."""
    pending = list(roots)[::-1]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children())


def children_around(node: typed.Node, start: int, end: int) -> list[typed.Node]:
    """The children that cover the stretch. A block is searched by halves, as it may hold thousands of statements."""
    if isinstance(node, typed.Block):
        first = bisect_left(node.statements, end, key=lambda statement: statement.syntax.end)
        after = bisect_right(node.statements, start, key=lambda statement: statement.syntax.start)
        return [*node.statements[first:after]]
    return [child for child in node.children() if child.syntax.start <= start and end <= child.syntax.end]
