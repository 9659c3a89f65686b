"""A block, `loop` or `match` that gives a value, and telling one from a statement that follows unfinished code."""

from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, Statement
from xero_core.syntax.parser import expressions, matches, statements
from xero_core.syntax.parser.braces import braced
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.tokens import ASSIGNMENTS, CLOSERS, END, OPENERS

_LONGEST_GLANCE: Final = 200
"""In tokens. It keeps the parse of a condition linear, however many blocks it holds."""


def at_loop(cursor: Cursor) -> bool:
    return cursor.at_word("loop") and cursor.peek() == "{"


def at_braced_value(cursor: Cursor) -> bool:
    """Whether the `{`, `loop` or `match` at the cursor is the operand that is wanted there.

    In a valid program it always is. It is not in `while (a < { ... }`, nor on the line after a lone `x :=`.
    """
    if cursor.is_muted and (cursor.kind == "{" or cursor.at_line_start()):
        return False
    if not cursor.in_condition and not cursor.at_next_statement():
        return True
    brace = cursor.position + (cursor.kind != "{")
    if cursor.kinds[brace] == "(":
        brace = cursor.layout.after_bracket(brace)
    if cursor.kinds[brace] != "{":
        return False
    following = cursor.layout.after_bracket(brace)
    return can_follow_value(cursor, following) and (not cursor.in_condition or _is_in_brackets(cursor, following))


def can_follow_value(cursor: Cursor, token: int) -> bool:
    kind = cursor.kinds[token]
    if kind == "}":
        return cursor.in_value_braces
    return kind in expressions.AFTER_AN_OPERAND or kind in ASSIGNMENTS or kind == ";" or cursor.texts[token] == "is"


def braced_value(cursor: Cursor) -> Expression:
    cursor.forbid_cut()
    if cursor.kind == "match":
        return matches.match_expression(cursor)
    if cursor.kind == "{":
        return _block(cursor)
    start = cursor.start()
    cursor.position += 1
    body = statements.block(cursor)
    return nodes.LoopExpression(start, body.end, body)


def _block(cursor: Cursor) -> Expression:
    start, found, is_complete = braced(cursor, _statement_or_value, has_value=True)
    last = found[-1] if found else None
    if isinstance(last, nodes.ExpressionStatement) and last.end == last.expression.end:
        return nodes.BlockExpression(start, cursor.end(), found[:-1], last.expression, is_complete)
    return nodes.BlockExpression(start, cursor.end(), found, None, is_complete)


def _statement_or_value(cursor: Cursor) -> Statement:
    cursor.value_start = cursor.position
    return statements.statement(cursor)


def _is_in_brackets(cursor: Cursor, token: int) -> bool:
    """Whether a bracket that is open at `token` closes before the statement ends."""
    for _ in range(_LONGEST_GLANCE):
        kind = cursor.kinds[token]
        if kind in CLOSERS or kind in (";", END):
            return kind in (")", "]") or (kind == "}" and cursor.in_value_braces)
        token = cursor.layout.after_bracket(token) if kind in OPENERS else cursor.layout.glance_at(token + 1)
    return True
