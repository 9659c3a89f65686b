"""Turns the matches of parsimonious into items. A rule for which there is no builder passes its parts on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xero_core.syntax.lexer import shifted
from xero_core.syntax.nodes import Item, TopLevelNode
from xero_core.syntax.reference import declarations, expressions, patterns, statements
from xero_core.syntax.reference.parts import Part, Parts, RefusedError, Token

if TYPE_CHECKING:
    from parsimonious.nodes import Node as Match

_RULES = declarations.RULES | statements.RULES | patterns.RULES | expressions.RULES


def build_items(module: Match) -> tuple[list[Item], list[int]]:
    text = module.full_text
    _, _, matches, _ = module.children
    items, starts = [], [0]
    for match in matches.children:
        start = starts[-1]
        found: list[Part] = []
        try:
            _collect(match, start, found)
        except RefusedError as error:
            raise RefusedError(shifted(error.problem, start)) from None
        (node,) = found
        assert isinstance(node, TopLevelNode)
        items.append(Item(text[start : start + node.end], node, ()))
        starts.append(start + node.end)
    return [*items, Item(text[starts[-1] :], None, ())], starts


def _collect(match: Match, item_start: int, found: list[Part]) -> None:
    if match.expr_name == "_" or match.start == match.end:
        return
    first = len(found)
    if not match.children:
        found.append(Token(match.start - item_start, match.end - item_start, match.text))
    for child in match.children:
        _collect(child, item_start, found)
    if build := _RULES.get(match.expr_name):
        found[first:] = [build(Parts(found[first:]))]
