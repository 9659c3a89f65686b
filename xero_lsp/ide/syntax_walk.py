"""Going through the syntax of an item."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_core.syntax.walk import children


def nodes_of(item: nodes.Item) -> Iterator[nodes.Node]:
    """All of them, in the order written, each before its children."""
    pending: list[nodes.Node] = [item.node] if item.node else []
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))
