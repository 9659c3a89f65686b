"""`if`, `while`, `for` and `match`."""

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Arm, Expression, Name, Pattern, Statement
from xero_core.syntax.parser import expressions, mistakes, patterns, statements
from xero_core.syntax.parser.braces import at_doubled_brace, body_follows, braced, lacks_opening_brace, skip_spare_brace
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import skip_inside_brackets
from xero_core.syntax.parser.module_words import module_word
from xero_core.syntax.tokens import END, NAME

_AFTER_PATTERN_HELP = {
    "..": "a range in a pattern includes its end, as in `1..=9`",
    "if": "an arm has no condition; put the `if` in its body",
    **dict.fromkeys((",", "||"), "alternatives are written as in `1 | 2`"),
}


def if_statement(cursor: Cursor) -> nodes.If:
    branches = [_branch(cursor)]
    while cursor.kind == "elif":
        _begin_part(cursor)
        branches.append(_branch(cursor))
    otherwise = None
    if cursor.kind == "else":
        _begin_part(cursor)
        cursor.position += 1
        otherwise = _body(cursor)
    return nodes.If(branches[0].start, cursor.end(), tuple(branches), otherwise)


def while_statement(cursor: Cursor) -> nodes.While:
    loop = _branch(cursor)
    return nodes.While(loop.start, cursor.end(), loop.condition, loop.body)


def for_statement(cursor: Cursor) -> nodes.For:
    start = cursor.start()
    cursor.position += 1
    name, subject = cursor.clause(_loop_header)
    body = _body(cursor)
    return nodes.For(start, body.end, name, subject, body)


def match_statement(cursor: Cursor) -> nodes.Match:
    start = cursor.start()
    cursor.position += 1
    subject = cursor.clause(condition)
    _, arms, is_complete = braced(cursor, _arm)
    return nodes.Match(start, cursor.end(), subject, arms, is_complete)


def condition(cursor: Cursor) -> Expression:
    """Parses a condition with its parentheses."""
    return _rest_of_header(cursor, _open_header(cursor))


def stray_branch(cursor: Cursor) -> Statement:
    """An `elif` or `else` that follows no `if`."""
    if cursor.kind == "elif":
        return if_statement(cursor)
    cursor.position += 1
    return _body(cursor)


def _begin_part(cursor: Cursor) -> None:
    cursor.statement_start = cursor.position
    cursor.is_muted = False


def _branch(cursor: Cursor) -> nodes.Branch:
    start = cursor.start()
    cursor.position += 1
    test = cursor.clause(condition)
    body = _body(cursor)
    if cursor.has_spare_brace and at_doubled_brace(cursor):
        skip_spare_brace(cursor)
    return nodes.Branch(start, body.end, test, body)


def _loop_header(cursor: Cursor) -> tuple[Name, Expression]:
    is_open = _open_header(cursor)
    name = cursor.name("a name for the loop's variable")
    if cursor.expect("in", "a loop is written as in `for (i in 0..10)`"):
        return name, _rest_of_header(cursor, is_open)
    if cursor.kind == NAME and cursor.peek() in ("in", "=", ":", ":=") and not cursor.at_line_start():
        name = cursor.name()  # As in `for (let i in` and `for (int i =`.
    skip_inside_brackets(cursor, ("in", ")"))
    while cursor.kind == ";" and ")" in cursor.layout.rest_of_line(cursor.position):
        cursor.position += 1
        skip_inside_brackets(cursor, (")",))
    cursor.accept("in")
    return name, expressions.spoiled(_rest_of_header(cursor, is_open))


def _open_header(cursor: Cursor) -> bool:
    if cursor.kinds[cursor.position] != "(":
        keyword = cursor.texts[cursor.position - 1]
        cursor.fail("`(`", f"write parentheses after `{keyword}`, as in `{keyword} (...) {{`")
        return False
    cursor.open_bracket()
    return True


def _rest_of_header(cursor: Cursor, is_open: bool) -> Expression:
    cursor.in_condition = True
    is_absent = cursor.is_muted and cursor.at_next_statement()
    value = expressions.absent_expression(cursor) if is_absent else expressions.expression(cursor)
    cursor.in_condition = False
    if not is_open:
        skip_inside_brackets(cursor, ())
        cursor.accept(")")
        return expressions.spoiled(value)
    if cursor.kinds[cursor.position] == "=":
        cursor.fail("`)`", "compare with `==`")
    return expressions.closed_by(cursor, value, ")")


def _body(cursor: Cursor) -> Statement:
    kind = cursor.kinds[cursor.position]
    if kind == "{" or lacks_opening_brace(cursor):
        return statements.block(cursor)
    if kind in ("}", "elif", "else", END) or (cursor.is_muted and cursor.at_next_statement()) or _is_cut(cursor):
        cursor.allow_semicolon()
        cursor.fail("a statement or `{`")
        return nodes.ErrorStatement(*cursor.gap(), ())
    if not cursor.is_muted:
        cursor.statement_start = cursor.position
    return statements.statement(cursor)


def _is_cut(cursor: Cursor) -> bool:
    """Whether a module-level declaration follows a header that has no body yet."""
    return (cursor.kind in ("struct", "enum", "use") or module_word(cursor) is not None) and cursor.at_next_statement()


def _arm(cursor: Cursor) -> Arm | None:
    if not patterns.at_pattern(cursor) and cursor.kind != "else":
        _skip_between_arms(cursor)
        return None
    pattern = cursor.clause(_arm_pattern)
    if cursor.kind == "{" or cursor.at_line_start() or cursor.kind == "}" or body_follows(cursor):
        body = statements.block(cursor)
    else:
        cursor.fail("`{`", "an arm's body is a block, as in `_ => { ... }`")
        start = cursor.start()
        inner = statements.statement(cursor)
        body = nodes.Block(start, inner.end, (inner,), False)
    return Arm(pattern.start, cursor.end(), pattern, body)


def _skip_between_arms(cursor: Cursor) -> None:
    if cursor.kind not in (",", ";"):
        cursor.fail("a pattern")
        mistakes.skip_token_and_statement(cursor)
        return
    cursor.is_muted, cursor.has_stray_commas = cursor.has_stray_commas, True
    cursor.fail("a pattern", "arms need nothing between them")
    cursor.position += 1


def _arm_pattern(cursor: Cursor) -> Pattern:
    start = cursor.start()
    pattern = nodes.WildcardPattern(start, cursor.end()) if cursor.accept("else") else patterns.arm_pattern(cursor)
    if cursor.expect("=>", _AFTER_PATTERN_HELP.get(cursor.kind, "")):
        return pattern
    while cursor.kind not in ("=>", "{", "}") and not cursor.at_line_start():
        cursor.position += 1
    cursor.accept("=>")
    return patterns.spoiled_pattern(pattern)
