"""Generic access to the parts of a node."""

from xero_core.syntax.nodes import Node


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
    return node.__match_args__[len(Node.__match_args__) :]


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
