"""The patterns of `match` arms."""

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, Name, Pattern, ValuePattern
from xero_core.syntax.parser import expressions
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import comma_list
from xero_core.syntax.parser.types import path
from xero_core.syntax.tokens import FLOAT, INTEGER, NAME


def pattern(cursor: Cursor) -> Pattern:
    if cursor.kind != NAME:
        value = _signed_literal(cursor)
        return ValuePattern(value.start, value.end, value)
    name = path(cursor)
    if cursor.kind == "{" and not _opens_arm_body(cursor):
        fields, _ = comma_list(cursor, "}", _field_pattern, (NAME,))
        return nodes.StructPattern(name.start, cursor.end(), name, fields)
    if isinstance(name, Name) and name.text == "_":
        return nodes.WildcardPattern(name.start, name.end)
    return ValuePattern(name.start, name.end, name)


def spoiled_pattern(written: Pattern) -> Pattern:
    """For a pattern that no `=>` follows. A path is kept, so that the editor can finish it."""
    if not isinstance(written, ValuePattern):
        return written
    return ValuePattern(written.start, written.end, expressions.spoiled(written.value))


def _opens_arm_body(cursor: Cursor) -> bool:
    """`color::red { ... }` lacks its `=>`, and has no struct pattern."""
    if cursor.peek() == "}":
        return cursor.peek(2) not in ("=>", ",", "}")
    return expressions.opens_block(cursor, cursor.position)


def _signed_literal(cursor: Cursor) -> Expression:
    if cursor.kind in expressions.LITERALS or (cursor.kind == "-" and cursor.peek() in (INTEGER, FLOAT)):
        return expressions.literal(cursor)
    start = cursor.start()
    if not cursor.accept("-"):
        cursor.fail("a pattern")
        return expressions.absent_expression(cursor)
    if cursor.kind not in expressions.LITERALS:
        cursor.fail("a number after `-`")
        return nodes.ErrorExpression(start, cursor.gap()[1], ())
    operand = expressions.literal(cursor)
    return nodes.Prefix(start, operand.end, "-", operand)


def _field_pattern(cursor: Cursor) -> nodes.FieldPattern:
    name = cursor.name("a field name")
    if cursor.expect("=", "a field is matched as in `x = 0`") or cursor.accept(":"):
        inner = pattern(cursor)
    else:
        absent = expressions.absent_expression(cursor)
        inner = ValuePattern(absent.start, absent.end, absent)
    return nodes.FieldPattern(name.start, inner.end, name, inner)
