"""Hover: what is under the cursor, as Xero code, with its documentation."""

from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.modules import Module
from xero_core.sema.types import ERROR, contains
from xero_core.source import Span
from xero_lsp.ide.cursor import candidates_at, mentions_at, nodes_at
from xero_lsp.ide.descriptions import declaration_of, documentation_of


class Hover(NamedTuple):
    span: Span
    code: str
    documentation: str = ""
    conversion: str = ""
    """A sentence about the implicit conversion that is applied to an expression."""


def hover_at(module: Module, offset: int) -> Hover | None:
    pointed = mentions_at(module, offset) or candidates_at(module, offset)
    if pointed is None:
        return _expression_hover(module, offset)
    code = "\n".join(declaration_of(mention.symbol, mention.signature) for mention in pointed.mentions)
    return Hover(pointed.span, code, documentation_of(pointed.mentions[0].symbol))


def _expression_hover(module: Module, offset: int) -> Hover | None:
    for position, wanted in ((offset, typed.Literal), (offset - 1, typed.Literal), (offset, typed.Expression)):
        if position < 0:
            continue
        unit = module.unit_at(position)
        path = nodes_at(unit, position)
        expression = path[-1] if path else None
        if not isinstance(expression, wanted):
            continue
        if contains(expression.resolved_type, lambda part: part is ERROR):
            return None
        return Hover(unit.span_of(expression.syntax), str(expression.resolved_type), conversion=_conversion(path))
    return None


def _conversion(path: list[typed.Node]) -> str:
    """About the implicit conversions directly around the last node of `path`."""
    targets = []
    for node in reversed(path[:-1]):
        if not isinstance(node, typed.Conversion) or node.is_explicit:
            break
        targets.append(f"`{node.resolved_type}`")
    return f"Converted implicitly to {', then to '.join(targets)}." if targets else ""
