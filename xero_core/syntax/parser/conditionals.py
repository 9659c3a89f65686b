"""`if` as an expression."""

from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, ValueBranch
from xero_core.syntax.parser import control_flow, expressions, value_blocks
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.tokens import CLOSERS, OPENERS

_HELP: Final = "an `if` that gives a value is written as in `if (a > b) a else b`"


def at_if_statement(cursor: Cursor) -> bool:
    """Whether the `if` starts a line that no expression could, so that the line above is unfinished."""
    if not cursor.at_next_statement():
        return False
    line = cursor.layout.rest_of_line(cursor.position)
    depth = groups = 0
    for kind in line[1:]:
        if not depth and (kind in ("elif", "else") or kind in CLOSERS):
            return False
        if not depth and kind == ";":
            return True
        if not depth and kind == "{" and groups == 1:
            return not _are_braces_values(cursor)
        depth += (kind in OPENERS) - (kind in CLOSERS)
        groups += not depth
    return False


def _are_braces_values(cursor: Cursor) -> bool:
    """Whether an expression goes on after the last branch of the `if (...) { ... }` at the cursor."""
    kinds, token = cursor.kinds, cursor.position
    while kinds[token] in ("if", "elif", "else"):
        token += 1
        if kinds[token] == "(":
            token = cursor.layout.after_bracket(token)
        if kinds[token] == "{":
            token = cursor.layout.after_bracket(token)
            if kinds[token] not in ("elif", "else"):
                return value_blocks.can_follow_value(cursor, token)
    return True


def if_expression(cursor: Cursor) -> Expression:
    in_condition = cursor.in_condition
    branches = [_branch(cursor)]
    while cursor.kind == "elif":
        branches.append(_branch(cursor))
    cursor.in_condition = in_condition
    otherwise = (
        expressions.expression(cursor) if cursor.expect("else", _HELP) else expressions.absent_expression(cursor)
    )
    whole = nodes.IfExpression(branches[0].start, cursor.end(), tuple(branches), otherwise)
    # Without its `else`, the last value may be half typed.
    return expressions.spoiled(whole) if isinstance(otherwise, nodes.ErrorExpression) else whole


def _branch(cursor: Cursor) -> ValueBranch:
    start = cursor.start()
    cursor.position += 1
    condition = control_flow.condition(cursor)
    is_absent = cursor.is_muted and cursor.at_next_statement()
    value = expressions.absent_expression(cursor) if is_absent else expressions.expression(cursor)
    return ValueBranch(start, cursor.end(), condition, value)
