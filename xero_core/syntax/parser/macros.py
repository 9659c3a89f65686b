"""Macro declarations and calls."""

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Name, Path
from xero_core.syntax.parser import expressions, functions, statements, value_blocks
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import comma_list, skip_inside_brackets
from xero_core.syntax.tokens import NAME


def macro_declaration(cursor: Cursor) -> nodes.MacroDeclaration:
    start = cursor.start()
    name, parameters = cursor.clause(_header)
    is_complete = not cursor.is_muted
    body = cursor.clause(_value) if cursor.kind in ("=>", "=") else functions.body(cursor)
    return nodes.MacroDeclaration(start, cursor.end(), name, parameters, body, is_complete)


def macro_call(cursor: Cursor, name: Name | Path) -> nodes.MacroCall:
    cursor.position += 1
    if cursor.kind != "(":
        cursor.fail("`(`", "a macro is called as in `swap!(a, b)`")
        return nodes.MacroCall(name.start, cursor.end(), name, (), False)
    arguments, is_complete = expressions.expression_list(cursor, ")")
    return nodes.MacroCall(name.start, cursor.end(), name, arguments, is_complete)


def _header(cursor: Cursor) -> tuple[Name, tuple[Name, ...]]:
    cursor.position += 1
    name = cursor.name()
    if cursor.kind != "(":
        cursor.fail("`(`", "only a call of the macro has the `!`" if cursor.kind == "!" else "")
        functions.skip_in_header(cursor, ("(", "=>"))
    parameters = comma_list(cursor, ")", _parameter, (NAME,))[0] if cursor.kind == "(" else ()
    if cursor.kind not in ("{", "=>"):
        cursor.fail("`{` or `=>`")
        functions.skip_in_header(cursor, ("=>", "="))
    return name, parameters


def _parameter(cursor: Cursor) -> Name:
    name = cursor.name("a parameter name")
    if cursor.kind == ":":
        cursor.fail("`,` or `)`", "a macro's parameters have no types")
        skip_inside_brackets(cursor, (",", ")"))
    return name


def _value(cursor: Cursor) -> nodes.Block | nodes.Expression:
    cursor.position += 1
    is_block = cursor.kind == "{" and not value_blocks.can_follow_value(
        cursor, cursor.layout.after_bracket(cursor.position)
    )
    if not is_block or cursor.at_next_statement():
        return statements.last_expression(cursor, expressions.expression(cursor))
    cursor.fail("an expression", "a macro with a block has no `=>`")
    cursor.forbid_cut()
    return statements.block(cursor)
