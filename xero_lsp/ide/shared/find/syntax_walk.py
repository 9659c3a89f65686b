"""Going through the syntax of an item."""

from collections.abc import Iterator

from xero_core.syntax import nodes


def nodes_of(item: nodes.Item) -> Iterator[nodes.Node]:
    """The item's nodes in the order written, each before its children."""
    return nodes_under(item.node) if item.node else iter(())


def nodes_under(root: nodes.Node) -> Iterator[nodes.Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children())


def syntax_covering(item: nodes.Item, start: int, end: int) -> list[nodes.Node]:
    """The nodes that cover the stretch, outermost first."""
    path: list[nodes.Node] = []
    candidates: list[nodes.Node] = [item.node] if item.node else []
    while node := next((node for node in candidates if node.start <= start and end <= node.end), None):
        path.append(node)
        candidates = node.children()
    return path


def last_name(named: nodes.Node) -> nodes.Name | None:
    """The `c` of `a::b::c`, `a[=T=]::c`, `c[=T=]` or `a.c`."""
    match named:
        case nodes.Name() | nodes.Path():
            return nodes.segments(named)[-1]
        case nodes.Specialised():
            return named.member or last_name(named.path)
        case nodes.Member():
            return named.name
    return None
