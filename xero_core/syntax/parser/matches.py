"""`match`, as a statement and as an expression."""

from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, Pattern
from xero_core.syntax.parser import control_flow, expressions, mistakes, patterns, statements, value_blocks
from xero_core.syntax.parser.braces import body_follows, braced
from xero_core.syntax.parser.cursor import Cursor

_AFTER_PATTERN_HELP: Final = {
    "..": "a range in a pattern includes its end, as in `1..=9`",
    "&": "a reference is bound inside a pattern, as in `option::some(value&)`",
    "||": "alternatives are written as in `1 | 2`",
    ",": "alternatives are written as in `1 | 2`, and a tuple as in `(1, 2)`",
}


def match_statement(cursor: Cursor) -> nodes.Match:
    start = cursor.start()
    cursor.position += 1
    subject = cursor.clause(control_flow.subject)
    _, arms, is_complete = braced(cursor, _arm)
    return nodes.Match(start, cursor.end(), subject, arms, is_complete)


def match_expression(cursor: Cursor) -> nodes.MatchExpression:
    start, in_condition = cursor.start(), cursor.in_condition
    cursor.position += 1
    subject = control_flow.subject(cursor)
    cursor.in_condition = in_condition
    _, arms, is_complete = braced(cursor, _value_arm)
    return nodes.MatchExpression(start, cursor.end(), subject, arms, is_complete)


def _arm(cursor: Cursor) -> nodes.Arm | None:
    if not _reach_arm(cursor):
        return None
    pattern, guard = cursor.clause(_arm_head)
    has_body = cursor.kinds[cursor.position - 1] == "=>" and not cursor.at_line_start()
    is_unfinished = (cursor.is_muted and not has_body) or cursor.kind == "}" or _at_next_arm(cursor)
    lacks_brace = cursor.has_spare_brace and body_follows(cursor)
    body = statements.block(cursor) if is_unfinished or lacks_brace else control_flow.body_of_header(cursor)
    return nodes.Arm(pattern.start, cursor.end(), pattern, guard, body)


def _value_arm(cursor: Cursor) -> nodes.ValueArm | None:
    if not _reach_arm(cursor):
        return None
    pattern, guard = cursor.clause(_arm_head)
    body: Expression | nodes.Return | nodes.Break | nodes.Continue
    if cursor.kind in ("return", "break", "continue"):
        body = statements.jump(cursor)
    elif cursor.kind == "{":
        body = value_blocks.braced_value(cursor)
        cursor.accept(";")
    elif _at_next_arm(cursor):
        cursor.fail("an expression")
        body = expressions.absent_expression(cursor)
    else:
        body = cursor.clause(_arm_value)
    return nodes.ValueArm(pattern.start, cursor.end(), pattern, guard, body)


def _arm_value(cursor: Cursor) -> Expression:
    is_braced = cursor.kind == "match" or value_blocks.at_loop(cursor)
    value = value_blocks.braced_value(cursor) if is_braced else expressions.expression(cursor)
    if cursor.kinds[cursor.position - 1] == "}" and cursor.kind not in (";", ","):
        cursor.fail_for_semicolon("an arm's value ends with `;`, unless it is a plain block")
        if patterns.at_pattern(cursor) or cursor.kind in ("else", "}"):
            return value
    if cursor.kind not in (",", "}"):
        return statements.last_expression(cursor, value)
    fail_at_end_of_arm(cursor)
    cursor.accept(",")
    return value


def fail_at_end_of_arm(cursor: Cursor) -> None:
    """Reports the `,` or `}` that stands for an arm's `;`. Commas after all the arms are one mistake."""
    cursor.is_muted |= cursor.has_stray_commas
    cursor.fail_for_semicolon('an arm ends with `;`, as in `0 => "none";`')
    cursor.has_stray_commas |= cursor.kind == ","


def _reach_arm(cursor: Cursor) -> bool:
    """Whether an arm starts here. If none does, some text is reported and skipped."""
    if patterns.at_pattern(cursor) or cursor.kind == "else":
        return True
    if cursor.kind in (",", ";"):
        cursor.is_muted, cursor.has_stray_commas = cursor.has_stray_commas, True
        cursor.fail("a pattern", "arms need nothing between them")
        cursor.position += 1
    else:
        cursor.fail("a pattern")
        mistakes.skip_token_and_statement(cursor)
    return False


def _at_next_arm(cursor: Cursor) -> bool:
    """Whether the line at the cursor is another arm, so that the one above has no body yet."""
    if not cursor.at_line_start():
        return False
    return [kind for kind in cursor.layout.rest_of_line(cursor.position) if kind in ("=>", ";", "{", "fn")][:1] == [
        "=>"
    ]


def _arm_head(cursor: Cursor) -> tuple[Pattern, Expression | None]:
    start = cursor.start()
    is_else = cursor.accept("else")
    pattern = nodes.WildcardPattern(start, cursor.end()) if is_else else patterns.arm_pattern(cursor)
    guard = None
    if cursor.kind == "if":
        if is_else:
            cursor.complain("`else` takes no guard", "write `_ if (...) =>`")
        cursor.position += 1
        guard = control_flow.condition(cursor)
    if cursor.expect("=>", _AFTER_PATTERN_HELP.get(cursor.kind, "")):
        return pattern, guard
    while cursor.kind not in ("=>", "{", "}") and not cursor.at_line_start():
        cursor.position += 1
    cursor.accept("=>")
    return patterns.spoiled_pattern(pattern), guard
