"""Generic access to the parts of a node."""

from collections.abc import Sequence

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Node

_WRITTEN_ORDER: dict[type[Node], tuple[str, ...]] = {
    nodes.StructLiteral: ("path", "type_arguments", "fields"),
    nodes.StructPattern: ("path", "type_arguments", "fields"),
    nodes.FunctionHeader: ("name", "type_parameters", "parameters", "ellipsis", "result", "complete"),
    nodes.FunctionTypeExpression: ("arguments", "result", "is_reference", "complete"),
}


def children(node: Node) -> list[Node]:
    """The nodes directly inside `node`, in the order written."""
    found: list[Node] = []
    for name in field_names(node):
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            found += value
    return found


def field_names(node: Node) -> tuple[str, ...]:
    """The fields of a node, besides its span."""
    return _WRITTEN_ORDER.get(type(node)) or node.__match_args__[len(Node.__match_args__) :]


def first_binding(patterns: Sequence[Node]) -> nodes.Name | None:
    """The first name that the patterns bind, apart from those under a further `|`."""
    pending = list(reversed(patterns))
    while pending:
        node = pending.pop()
        if isinstance(node, nodes.BindingPattern | nodes.TypePattern) and node.name:
            return node.name
        if not isinstance(node, nodes.AlternativesPattern):
            pending += reversed(children(node))
    return None


def is_same_tree(first: Node | None, second: Node | None) -> bool:
    """Whether the two have the same shape, values and spans."""
    pending: list[tuple[object, object]] = [(first, second)]
    while pending:
        left, right = pending.pop()
        if type(left) is not type(right):
            return False
        if isinstance(left, Node):
            pending += [(getattr(left, name), getattr(right, name)) for name in left.__match_args__]
        elif isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
            pending += zip(left, right, strict=True)
        elif left != right:
            return False
    return True
