"""Generic access to the parts of a node."""

from dataclasses import fields
from functools import cache

from xero_core.syntax.nodes import Node


def children(node: Node) -> list[Node]:
    """The nodes directly inside `node`, in the order written."""
    found: list[Node] = []
    for name in field_names(type(node)):
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            found += value
    return found


@cache
def field_names(node_class: type) -> tuple[str, ...]:
    """The fields of a class of node, besides its span."""
    return tuple([field.name for field in fields(node_class) if field.name not in ("start", "end")])
