"""Generic access to the parts of a node."""

from collections.abc import Sequence

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Node


def field_names(node: Node) -> tuple[str, ...]:
    """The fields of a node, besides its span."""
    return node.FIELDS[len(nodes.BaseNode.FIELDS) :]


def first_binding(patterns: Sequence[Node]) -> nodes.Name | None:
    """The first name that the patterns bind, apart from those under a further `|`."""
    pending = list(reversed(patterns))
    while pending:
        node = pending.pop()
        if isinstance(node, nodes.BindingPattern | nodes.TypePattern) and node.name:
            return node.name
        if not isinstance(node, nodes.AlternativesPattern):
            pending += reversed(node.children())
    return None


def is_same_tree(first: Node | None, second: Node | None) -> bool:
    """Whether the two have the same shape, values and spans."""
    pending: list[tuple[object, object]] = [(first, second)]
    while pending:
        left, right = pending.pop()
        if type(left) is not type(right):
            return False
        if isinstance(left, nodes.BaseNode):
            pending += [(getattr(left, name), getattr(right, name)) for name in left.FIELDS]
        elif isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
            pending += zip(left, right, strict=True)
        elif left != right:
            return False
    return True
