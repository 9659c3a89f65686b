"""Copies of syntax that is written in one place and checked in another: a macro's body, or a default argument.

Every node of a copy has the span of the call, so errors and faults stand there. Each name in it is an `ExpandedName`,
which is told apart from the caller's names, and looked up where it was written. Arguments are put in as they are.
"""

from __future__ import annotations

from dataclasses import field
from typing import TYPE_CHECKING, Any, NamedTuple

from xero_core.records import record
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.model.symbols import Function, Macro, TypeScope

_NO_EXPRESSIONS = frozenset({"name", "path", "segments", "member"})
_OFFSETS = frozenset({"operator_start", "bracket_start"})
_SCOPES = (
    nodes.Block,
    nodes.For,
    nodes.While,
    nodes.Branch,
    nodes.ValueBranch,
    nodes.Arm,
    nodes.FunctionLiteral,
    nodes.FunctionDeclaration,
)
_DECLARATIONS = (
    nodes.VariableDeclaration,
    nodes.Parameter,
    nodes.BindingPattern,
    nodes.TypePattern,
    nodes.FunctionDeclaration,
)


@record
class Expansion:
    source: Macro | Function
    """The macro, or the function that has the default."""
    call: nodes.Node
    type_scope: TypeScope
    substitutions: list[tuple[nodes.Name, nodes.Expression]] = field(default_factory=list)
    """Each use of a parameter in the body as written, with the argument that took its place."""


@record
class ExpandedName(nodes.Name):
    expansion: Expansion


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
            copy = type(node)(
                start, end, **self._copy_fields(node, set(hidden) if isinstance(node, _SCOPES) else hidden)
            )
            if isinstance(node, _DECLARATIONS) and node.name and node.name.text in self._arguments:
                hidden.add(node.name.text)
        elif is_expression and node.text in self._arguments and node.text not in hidden:
            expansion.substitutions.append((node, self._arguments[node.text]))
            return self._arguments[node.text]
        else:
            copy = ExpandedName(start, end, node.text, node.expansion if type(node) is ExpandedName else expansion)
        self._origins[copy] = Origin(expansion, node)
        return copy

    def _copy_fields(self, node: nodes.Node, hidden: set[str]) -> dict[str, object]:
        copies: dict[str, object] = {}
        declared_order: tuple[str, ...] = node.__match_args__
        for name in declared_order[len(nodes.Node.__match_args__) :]:
            if name == "body" and isinstance(node, nodes.For):
                hidden.add(node.name.text)
            value = getattr(node, name)
            is_expression = name not in _NO_EXPRESSIONS
            if isinstance(value, nodes.Node):
                value = self._copy(value, is_expression, hidden)
            elif isinstance(value, tuple):
                value = tuple([self._copy(part, is_expression, hidden) for part in value])
            copies[name] = self._expansion.call.start if name in _OFFSETS else value
        return copies
