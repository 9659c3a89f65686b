"""Going through a typed tree."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache

from xero_core.sema.model import typed

_NOT_CHILDREN = frozenset({"syntax", "resolved_type", "signature", "candidates", "folded", "operation"})


def children(node: typed.Node) -> list[typed.Node]:
    found: list[typed.Node] = []
    kind: type = type(node)
    for name in _child_fields(kind):
        value = getattr(node, name)
        if isinstance(value, typed.Node):
            found.append(value)
        elif type(value) is tuple and value and isinstance(value[0], typed.Node):
            found += value
    return found


def descendants(roots: Iterable[typed.Node]) -> Iterator[typed.Node]:
    """The roots and all under them, each before its children."""
    pending = list(roots)[::-1]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))


@cache
def _child_fields(kind: type) -> list[str]:
    return [field.name for field in fields(kind) if field.name not in _NOT_CHILDREN]
