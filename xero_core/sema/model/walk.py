"""Going through a typed tree."""

from collections.abc import Iterable, Iterator

from xero_core.sema.model import typed


def descendants(roots: Iterable[typed.Node]) -> Iterator[typed.Node]:
    """The roots and all under them, each before its children."""
    pending = list(roots)[::-1]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children())
