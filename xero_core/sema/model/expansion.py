"""Copies of syntax that is written in one place and checked in another: a macro's body, or a default argument.

Every node of a copy has the span of the call, so errors and faults stand there. Each name in it is an `ExpandedName`,
which is told apart from the caller's names, and looked up where it was written. Arguments are put in as they are.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from xero_core.syntax import nodes
from xero_core.syntax.declared_names import DeclaredNames, names_declared_by
from xero_core.syntax.walk import field_names

if TYPE_CHECKING:
    from xero_core.sema.model.symbols import Function, Macro, TypeScope


class Expansion:
    def __init__(self, source: Macro | Function, call: nodes.Node, type_scope: TypeScope) -> None:
        self.source = source
        """The macro, or the function that has the default."""
        self.call = call
        self.type_scope = type_scope
        self.substitutions: list[tuple[nodes.Name, nodes.Expression]] = []
        """Each use of a parameter in the body as written, with the argument that took its place."""


class ExpandedName(nodes.Name):
    __slots__ = ("expansion",)

    def __init__(self, start: int, end: int, text: str, expansion: Expansion) -> None:
        super().__init__(start, end, text)
        self.expansion = expansion


class Origin(NamedTuple):
    """Where a copied node was written, in the unit of `expansion.source`."""

    expansion: Expansion
    written: nodes.Node


def key_of(name: nodes.Name) -> str:
    """Equal for two names that could mean the same local."""
    return f"{name.text} {id(name.expansion)}" if type(name) is ExpandedName else name.text


class Copier:
    def __init__(
        self, expansion: Expansion, arguments: dict[str, nodes.Expression], origins: dict[nodes.Node, Origin]
    ) -> None:
        self._expansion = expansion
        self._arguments = arguments
        self._origins = origins

    def copy(self, written: nodes.Node) -> Any:
        return self._copy(written, True, set())

    def _copy(self, node: nodes.Node, is_expression: bool, hidden: set[str]) -> nodes.Node:
        """`hidden` are the parameters whose names the body has given to something of its own."""
        expansion = self._expansion
        start, end = expansion.call.start, expansion.call.end
        copy: nodes.Node
        if not isinstance(node, nodes.Name):
            names = names_declared_by(node)
            make: Callable[..., nodes.Node] = type(node)
            copy = make(start, end, *self._copy_fields(node, names, set(hidden) if names.is_scope else hidden))
            hidden.update([name.text for name in names.afterwards if name.text in self._arguments])
        elif is_expression and node.text in self._arguments and node.text not in hidden:
            expansion.substitutions.append((node, self._arguments[node.text]))
            return self._arguments[node.text]
        else:
            copy = ExpandedName(start, end, node.text, node.expansion if type(node) is ExpandedName else expansion)
        self._origins[copy] = Origin(expansion, node)
        return copy

    def _copy_fields(self, node: nodes.Node, names: DeclaredNames, hidden: set[str]) -> list[object]:
        copies: list[object] = []
        for field in field_names(node):
            value: Any = getattr(node, field)
            is_expression = field not in node.NAMES
            if field in node.OFFSETS:
                value = self._expansion.call.start
            elif isinstance(value, tuple):
                value = tuple([self._copy(part, is_expression, hidden) for part in value])
            elif isinstance(value, nodes.BaseNode):
                if value is names.body:
                    hidden.update([name.text for name in names.in_body])
                value = self._copy(cast("nodes.Node", value), is_expression, hidden)
            copies.append(value)
        return copies
