"""Turns the matches of parsimonious into items. A rule that `rules.py` does not list passes its parts on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xero_core.syntax.lexer import shifted
from xero_core.syntax.nodes import Item, Node, Statement, TypeDeclaration, Use
from xero_core.syntax.reference.parts import OutOfRangeError, Parts, Token
from xero_core.syntax.reference.rules import RULES

if TYPE_CHECKING:
    from parsimonious.nodes import Node as Match


def build_items(module: Match) -> tuple[list[Item], list[int]]:
    text = module.full_text
    _, _, matches, _ = module.children
    items, starts = [], [0]
    for match in matches.children:
        start = starts[-1]
        found: list[Node] = []
        try:
            _collect(match, start, found)
        except OutOfRangeError as error:
            raise OutOfRangeError(shifted(error.problem, start)) from None
        (node,) = found
        assert isinstance(node, Use | TypeDeclaration | Statement)
        items.append(Item(text[start : start + node.end], node, ()))
        starts.append(start + node.end)
    return [*items, Item(text[starts[-1] :], None, ())], starts


def _collect(match: Match, item_start: int, found: list[Node]) -> None:
    if match.expr_name == "_" or match.start == match.end:
        return
    first = len(found)
    if not match.children:
        found.append(Token(match.start - item_start, match.end - item_start, match.text))
    for child in match.children:
        _collect(child, item_start, found)
    if build := RULES.get(match.expr_name):
        found[first:] = [build(Parts(found[first:]))]
