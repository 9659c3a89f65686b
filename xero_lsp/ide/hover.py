"""Hover: what is under the cursor, as Xero code, with its documentation."""

from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.modules import Module, Unit
from xero_core.sema.symbols import Field, TypeSymbol
from xero_core.sema.types import DEPENDENT, ERROR, contains
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments
from xero_core.syntax.walk import children
from xero_lsp.ide.cursor import Pointed, candidates_at, mentions_at, nodes_at
from xero_lsp.ide.descriptions import declaration_of, documentation_of, type_declaration
from xero_lsp.ide.struct_layout import layout_of
from xero_lsp.ide.undecided import in_terms_of_operands

_LITERALS = (nodes.IntegerLiteral, nodes.FloatLiteral, nodes.BoolLiteral, nodes.CharLiteral, nodes.StringLiteral)


class Hover(NamedTuple):
    span: Span
    code: str
    note: str = ""
    """A sentence about this use, such as the implicit conversion that is applied to it."""
    documentation: str = ""


def hover_at(module: Module, offset: int) -> Hover | None:
    if pointed := mentions_at(module, offset) or candidates_at(module, offset):
        return _symbol_hover(module.unit_at(pointed.span.start), pointed)
    unit = module.unit_at(offset)
    here, before = (_expression_at(unit, offset - unit.start - back) for back in (0, 1))
    # As with a name, a cursor just after a literal is on it.
    expression = before if isinstance(before, _LITERALS) and not isinstance(here, _LITERALS) else here
    return _expression_hover(unit, expression) if expression else None


def _symbol_hover(unit: Unit, pointed: Pointed) -> Hover:
    code = "\n".join(declaration_of(mention.symbol, mention.signature) for mention in pointed.mentions)
    symbol = pointed.mentions[0].symbol
    note = "" if isinstance(symbol, Module | TypeSymbol) else _conversion(nodes_at(unit, pointed.span.start))
    if isinstance(symbol, TypeSymbol) and len(pointed.mentions) == 1 and (layout := layout_of(symbol)):
        code, note = type_declaration(symbol, layout.place_of), layout.summary()
    elif isinstance(symbol, Field) and symbol.span == pointed.span and (layout := layout_of(symbol.owner)):
        note = (place := layout.place_of(symbol)) and f"At {place}."
    return Hover(pointed.span, code, note, documentation_of(symbol))


def _expression_hover(unit: Unit, written: nodes.Expression) -> Hover | None:
    inner = written
    while isinstance(inner, nodes.Parenthesized):
        inner = inner.inner
    path = nodes_at(unit, unit.start + inner.start)
    while path and not (isinstance(path[-1], typed.Expression) and path[-1].syntax is inner):
        path.pop()
    expression = path[-1] if path else None
    if not isinstance(expression, typed.Expression) or contains(expression.resolved_type, lambda part: part is ERROR):
        return None
    if contains(expression.resolved_type, lambda part: part is DEPENDENT):
        note = "Its type depends on those that the function is called with."
        return Hover(unit.span_of(written), in_terms_of_operands(unit, expression), note)
    return Hover(unit.span_of(written), str(expression.resolved_type), _conversion(path))


def _expression_at(unit: Unit, relative: int) -> nodes.Expression | None:
    """The expression that the character at `relative` is directly part of. The typed tree has no parentheses."""
    item = unit.item.value
    path: list[nodes.Node] = []
    candidates: list[nodes.Node] = [item.node] if item.node else []
    while node := next((node for node in candidates if node.start <= relative < node.end), None):
        path.append(node)
        candidates = children(node)
    match path:
        case [*_, nodes.Expression() as found] | [*_, nodes.FunctionLiteral() as found, nodes.FunctionHeader()]:
            is_in_comment = any(start <= relative < end for start, end in comments(item.text, found.start, found.end))
            return None if is_in_comment else found
    return None


def _conversion(path: list[typed.Node]) -> str:
    """About the implicit conversions directly around the last node of `path`."""
    targets = []
    for node in reversed(path[:-1]):
        if not isinstance(node, typed.Conversion) or node.is_explicit:
            break
        targets.append(f"`{node.resolved_type}`")
    return f"Converted implicitly to {', then to '.join(targets)}." if targets else ""
