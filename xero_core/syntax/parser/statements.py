"""Blocks, and the statements that hold no other statement."""

from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Block, Expression, Statement
from xero_core.syntax.parser import control_flow, expressions, functions, matches, mistakes, patterns, value_blocks
from xero_core.syntax.parser.braces import braced
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import at_closing_brace, at_statement_keyword
from xero_core.syntax.parser.types import absent_type, accept_equals, spoiled_type, type_expression
from xero_core.syntax.tokens import ASSIGNMENTS, CHAR, FLOAT, FORMAT, INTEGER, KEYWORDS, NAME, STRING

_NEVER_AFTER_A_NAME: Final = KEYWORDS | {NAME, INTEGER, FLOAT, CHAR, STRING, FORMAT}
_DECLARES: Final = (":", ":=")


def block(cursor: Cursor) -> Block:
    start, statements, is_complete = braced(cursor, statement)
    return Block(start, cursor.end(), statements, is_complete)


def statement(cursor: Cursor) -> Statement:
    """Parses a statement of at least one token. The caller has set `statement_start`, and is not at `END`."""
    kind, following = cursor.kinds[cursor.position], cursor.kinds[cursor.position + 1]
    if (following == "," or kind in ("(", "[", "const")) and mistakes.at_misdeclared_parts(cursor):
        return cursor.clause(mistakes.misdeclared_parts)
    if kind == NAME:
        if following in _DECLARES:
            return cursor.clause(variable_declaration)
        if following == "{" and value_blocks.at_loop(cursor):
            return control_flow.loop_statement(cursor)
        if (following in _NEVER_AFTER_A_NAME or following == "{") and (meant := mistakes.after_stray_word(cursor)):
            return meant
        if following == "(" and cursor.kinds[cursor.position + 3] in (":", "{", "->") and mistakes.lacks_fn(cursor):
            return functions.function_declaration(cursor)
        return cursor.clause(_expression_statement)
    if following in _DECLARES and kind in KEYWORDS:
        return mistakes.keyword_as_variable(cursor)
    match kind:
        case "return":
            return jump(cursor)
        case "if":
            return control_flow.if_statement(cursor)
        case "for":
            return control_flow.for_statement(cursor)
        case "while":
            return control_flow.while_statement(cursor)
        case "match":
            return matches.match_statement(cursor)
        case "fn" if following != "(":
            return functions.function_declaration(cursor)
        case "const":
            return cursor.clause(variable_declaration)
        case "{":
            return block(cursor)
        case "break" | "continue":
            return jump(cursor)
        case ";":
            start = cursor.start()
            cursor.position += 1
            return nodes.EmptyStatement(start, cursor.end())
        case "(" if _at_destructuring(cursor):
            return cursor.clause(_destructuring)
    if kind in expressions.EXPRESSION_STARTS:
        return cursor.clause(_expression_statement)
    return mistakes.no_statement(cursor)


def variable_declaration(cursor: Cursor) -> nodes.VariableDeclaration:
    start = cursor.starts[cursor.position] - cursor.base
    is_constant = cursor.accept("const")
    name = cursor.name()
    if cursor.kinds[cursor.position] == ("=" if is_constant else ":="):
        cursor.position += 1
        value = last_expression(cursor, expressions.expression(cursor))
        return nodes.VariableDeclaration(start, cursor.end(), name, None, value, is_constant)
    if cursor.accept(":"):
        if cursor.kinds[cursor.position] == "=":
            cursor.fail("a type", f"leave out the {'`:`' if is_constant else 'space in `:=`'} to have it inferred")
        written = type_expression(cursor, before_equals=True)
    else:
        shown = name.text or "count"
        example = f"const {shown} = 0;" if is_constant else f"{shown} := 0;"
        cursor.fail("`=`, or `:` and a type" if is_constant else "`:` and a type", f"declare it as in `{example}`")
        is_type_next = cursor.kind == NAME and not cursor.at_line_start()
        written = spoiled_type(type_expression(cursor)) if is_type_next else absent_type(cursor)
    initializer = None
    if cursor.kinds[cursor.position] == ":=":
        cursor.fail("`=`", "`:=` is for a variable whose type is not written")
    if accept_equals(cursor) or cursor.accept(":="):
        initializer = last_expression(cursor, expressions.expression(cursor))
    elif is_constant or not cursor.accept(";"):
        if is_constant:
            cursor.fail("`=` and the constant's value")
        else:
            cursor.allow_semicolon()
            cursor.fail_after_previous("`=` or `;`")
        # The type may be half typed, and what is missing may be the initializer that it needs.
        written, initializer = spoiled_type(written), expressions.absent_expression(cursor)
        mistakes.skip_statement(cursor)
    return nodes.VariableDeclaration(start, cursor.end(), name, written, initializer, is_constant)


def _at_destructuring(cursor: Cursor) -> bool:
    token = cursor.position
    while cursor.kinds[token] in (NAME, ",", "(", ")", "&"):
        token += 1
    return cursor.kinds[token] == ":=" and cursor.kinds[token - 1] == ")"


def _destructuring(cursor: Cursor) -> nodes.Destructuring:
    pattern = patterns.declared_names(cursor)
    if cursor.expect(":="):
        value = last_expression(cursor, expressions.expression(cursor))
    else:
        value = expressions.absent_expression(cursor)
        mistakes.skip_statement(cursor)
    return nodes.Destructuring(pattern.start, cursor.end(), pattern, value)


def _expression_statement(cursor: Cursor) -> Statement:
    """One that ends with its expression, having no `;`, is the value of a block expression."""
    may_be_value = cursor.position == cursor.value_start
    target = expressions.expression(cursor)
    operator = cursor.kinds[cursor.position]
    if operator == ";":
        cursor.position += 1
        return nodes.ExpressionStatement(target.start, cursor.end(), target)
    if operator == "}" and may_be_value:
        return nodes.ExpressionStatement(target.start, target.end, target)
    if operator in ASSIGNMENTS:
        target = expressions.spoiled(target) if cursor.is_muted else target
        operator_start = cursor.starts[cursor.position] - cursor.base
        cursor.position += 1
        value = last_expression(cursor, expressions.expression(cursor))
        return nodes.Assignment(target.start, cursor.end(), target, operator, operator_start, value)
    advice = _value_help(cursor) or _misspelling_help(cursor, target)
    if operator == "}" and not isinstance(target, nodes.Call) and not cursor.in_value_braces:
        advice = "this block has no value: write `return` before a result, or `(...)` around an `if` that gives one"
    _fail_for_semicolon(cursor, advice)
    # Only a call is likely to be a whole statement; anything else is still being typed.
    if isinstance(target, nodes.Call) and _only_lacks_semicolon(cursor):
        return nodes.ExpressionStatement(target.start, cursor.end(), target)
    found = mistakes.skip_statement(cursor)
    kept = nodes.ExpressionStatement(target.start, target.end, expressions.spoiled(target))
    return nodes.ErrorStatement(target.start, cursor.end(), (kept, *found))


def _fail_for_semicolon(cursor: Cursor, advice: str) -> None:
    if cursor.kind == "," and cursor.kinds[cursor.statement_start - 1] == "=>":
        matches.fail_at_end_of_arm(cursor)
    else:
        cursor.fail_for_semicolon(advice)


def _misspelling_help(cursor: Cursor, statement: Expression) -> str:
    """The help for a misspelt keyword, as in `whle (ready) {`, which reads as a call until its `{`."""
    if cursor.kind == ":=":
        return "`:=` declares a name; assign with `=`"
    if cursor.kind != "{" or not isinstance(statement, nodes.Call) or not isinstance(statement.callee, nodes.Name):
        return ""
    if statement.callee.text == "test":
        return mistakes.TEST_HELP
    meant = mistakes.keyword_meant(statement.callee.text)
    return f"did you mean `{meant}` for `{statement.callee.text}`?" if meant else ""


def _value_help(cursor: Cursor) -> str:
    """For values that are written as in other languages: `a, b`, `{1, 2}` and `{ if (a) b else c }`."""
    if cursor.in_value_braces and cursor.kind in ("else", "elif"):
        return "this `if` is a statement; to make it the block's value, put it in parentheses"
    if cursor.in_value_braces and cursor.kind in (",", ":", "}") and cursor.kinds[cursor.position - 1] != "?":
        return 'an array is written as `[1, 2]`, a map as `["a": 1]`, and a struct as `point { x = 1 }`'
    if cursor.kind == "," and cursor.peek() in expressions.EXPRESSION_STARTS:
        return "a tuple stands in parentheses, as in `(a, b) = (b, a);` or `return (a, b);`"
    return ""


def jump(cursor: Cursor) -> nodes.Return | nodes.Break | nodes.Continue:
    return cursor.clause(_jump)


def _jump(cursor: Cursor) -> nodes.Return | nodes.Break | nodes.Continue:
    kind, start = cursor.kind, cursor.start()
    cursor.position += 1
    cursor.allow_semicolon()
    value = None
    following = cursor.kind
    if following != ";" and (kind == "return" or (kind == "break" and following in expressions.EXPRESSION_STARTS)):
        value = last_expression(cursor, expressions.expression(cursor))
    elif not cursor.accept(";"):
        cursor.fail_for_semicolon()
        mistakes.skip_statement(cursor)
    if kind == "continue":
        return nodes.Continue(start, cursor.end())
    return (nodes.Return if kind == "return" else nodes.Break)(start, cursor.end(), value)


def last_expression(cursor: Cursor, value: Expression) -> Expression:
    """Step over the `;` after `value`. Without one, `value` may be unfinished."""
    if cursor.kinds[cursor.position] == ";":
        cursor.position += 1
        return value
    _fail_for_semicolon(cursor, _value_help(cursor))
    if not _only_lacks_semicolon(cursor):
        mistakes.skip_statement(cursor)
    elif isinstance(value, nodes.FunctionLiteral | nodes.StructLiteral | nodes.ArrayLiteral | nodes.MapLiteral):
        return value
    return expressions.spoiled(value)


def _only_lacks_semicolon(cursor: Cursor) -> bool:
    if at_closing_brace(cursor) or at_statement_keyword(cursor):
        return True
    if cursor.kind == NAME and (cursor.peek() in ASSIGNMENTS or cursor.peek() in _DECLARES):
        return True
    return cursor.at_line_start() and cursor.kind != "{" and cursor.at_next_statement()
