"""The statements `if`, `while`, `for` and `loop`, and the headers and bodies that they share with `match`."""

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Expression, Name, Statement
from xero_core.syntax.parser import expressions, patterns, statements
from xero_core.syntax.parser.braces import at_doubled_brace, lacks_opening_brace, skip_spare_brace
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import skip_inside_brackets
from xero_core.syntax.parser.module_words import module_word
from xero_core.syntax.tokens import END, NAME


def if_statement(cursor: Cursor) -> nodes.If:
    branches = [_branch(cursor)]
    while cursor.kind == "elif":
        _begin_part(cursor)
        branches.append(_branch(cursor))
    otherwise = None
    if cursor.kind == "else" and cursor.peek() != "=>":
        _begin_part(cursor)
        cursor.position += 1
        otherwise = body_of_header(cursor)
    return nodes.If(branches[0].start, cursor.end(), tuple(branches), otherwise)


def while_statement(cursor: Cursor) -> nodes.While:
    loop = _branch(cursor)
    return nodes.While(loop.start, cursor.end(), loop.condition, loop.body)


def for_statement(cursor: Cursor) -> nodes.For:
    start = cursor.start()
    cursor.position += 1
    variables, subject = cursor.clause(_loop_header)
    body = body_of_header(cursor)
    return nodes.For(start, body.end, variables, subject, body)


def loop_statement(cursor: Cursor) -> nodes.Loop:
    start = cursor.start()
    cursor.position += 1
    body = statements.block(cursor)
    return nodes.Loop(start, body.end, body)


def subject(cursor: Cursor) -> Expression:
    """What a `match` looks at, with its parentheses."""
    start = cursor.start()
    return _rest_of_header(cursor, _open_header(cursor), start)


def condition(cursor: Cursor) -> Expression:
    """Parses a condition with its parentheses."""
    return _rest_of_header(cursor, _open_header(cursor))


def stray_branch(cursor: Cursor) -> Statement:
    """An `elif` or `else` that follows no `if`."""
    if cursor.kind == "elif":
        return if_statement(cursor)
    cursor.position += 1
    return body_of_header(cursor)


def _begin_part(cursor: Cursor) -> None:
    cursor.statement_start = cursor.position
    cursor.is_muted = False


def _branch(cursor: Cursor) -> nodes.Branch:
    start = cursor.start()
    cursor.position += 1
    test = cursor.clause(condition)
    body = body_of_header(cursor)
    if cursor.has_spare_brace and at_doubled_brace(cursor):
        skip_spare_brace(cursor)
    return nodes.Branch(start, body.end, test, body)


def _loop_header(cursor: Cursor) -> tuple[tuple[Name | nodes.BindingPattern | nodes.TuplePattern, ...], Expression]:
    is_open = _open_header(cursor)
    variables = [patterns.loop_variable(cursor)]
    if cursor.accept(","):
        variables.append(patterns.loop_variable(cursor))
    advice = "a loop is written as in `for (i in 0..10)`"
    if cursor.kind == ":" and "in" in cursor.layout.rest_of_line(cursor.position):
        advice = "a loop's variable has no written type; a reference is declared as in `for (item& in items)`"
    if cursor.expect("in", advice):
        return tuple(variables), _rest_of_header(cursor, is_open)
    if cursor.kind == NAME and cursor.peek() in ("in", "=", ":", ":=") and not cursor.at_line_start():
        variables = [cursor.name()]  # As in `for (let i in` and `for (int i =`.
    skip_inside_brackets(cursor, ("in", ")"))
    while cursor.kind == ";" and ")" in cursor.layout.rest_of_line(cursor.position):
        cursor.position += 1
        skip_inside_brackets(cursor, (")",))
    cursor.accept("in")
    return tuple(variables), expressions.spoiled(_rest_of_header(cursor, is_open))


def _open_header(cursor: Cursor) -> bool:
    if cursor.kinds[cursor.position] != "(":
        keyword = cursor.texts[cursor.position - 1]
        cursor.fail("`(`", f"write parentheses after `{keyword}`, as in `{keyword} (...) {{`")
        return False
    cursor.open_bracket()
    return True


def _rest_of_header(cursor: Cursor, is_open: bool, tuple_start: int | None = None) -> Expression:
    """With a `tuple_start`, the header's own parentheses may be those of a tuple."""
    cursor.in_condition = True
    is_absent = cursor.is_muted and cursor.at_next_statement()
    value = expressions.absent_expression(cursor) if is_absent else expressions.expression(cursor)
    cursor.in_condition = False
    if not is_open:
        skip_inside_brackets(cursor, ("=>",))
        cursor.accept(")")
        return expressions.spoiled(value)
    if tuple_start is not None and cursor.kind == ",":
        return expressions.tuple_from(cursor, tuple_start, value)
    if cursor.kinds[cursor.position] == "=":
        cursor.fail("`)`", "compare with `==`")
    return expressions.closed_by(cursor, value, ")")


def body_of_header(cursor: Cursor) -> Statement:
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
