"""Going through the syntax of an item."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_core.syntax.walk import nodes_under


def nodes_of(item: nodes.Item) -> Iterator[nodes.Node]:
    """The item's nodes in the order written, each before its children."""
    return nodes_under(item.node) if item.node else iter(())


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


def argument_names(call: nodes.Call) -> list[str | None]:
    """For each argument, the name that it is given with, or None."""
    return [one.name.text if isinstance(one, nodes.NamedArgument) else None for one in call.arguments]
