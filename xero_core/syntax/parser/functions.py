"""Function declarations and literals."""

from xero_core.syntax import nodes
from xero_core.syntax.nodes import FunctionHeader, Name, Parameter
from xero_core.syntax.parser import statements
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import at_end_of_brackets, comma_list
from xero_core.syntax.parser.types import absent_type, is_type_word, spoiled_type, type_expression
from xero_core.syntax.tokens import NAME


def at_native_function(cursor: Cursor) -> bool:
    return cursor.in_builtins and cursor.texts[cursor.position] == "native" and cursor.peek() == "fn"


def function_declaration(cursor: Cursor) -> nodes.FunctionDeclaration:
    """The cursor is on `fn`, on `native fn`, or on a header whose `fn` has been reported as absent or wrong."""
    is_native = at_native_function(cursor)
    header = cursor.clause(_native_header if is_native else _named_header)
    body = None if is_native else _body(cursor)
    return nodes.FunctionDeclaration(header.start, cursor.end(), header, body, is_native=is_native)


def function_literal(cursor: Cursor) -> nodes.FunctionLiteral:
    start = cursor.start()
    cursor.position += 1
    header = _signature(cursor, start, None, (), "{")
    cursor.forbid_cut()
    body = _body(cursor)
    return nodes.FunctionLiteral(start, body.end, header, body)


def type_parameters(cursor: Cursor) -> tuple[nodes.TypeParameter, ...]:
    if cursor.kind != "[=":
        return ()
    if not cursor.in_builtins:
        cursor.complain("only built-in types and functions have type parameters")
    elif cursor.peek() == "=]":
        cursor.complain("expected a name between `[=` and `=]`, found none")
    names, _ = comma_list(cursor, "=]", Cursor.name, (NAME,))
    return tuple([nodes.TypeParameter(name.start, name.end, name, None) for name in names])


def _native_header(cursor: Cursor) -> FunctionHeader:
    start = cursor.start()
    cursor.position += 2
    header = _signature(cursor, start, cursor.name("a function name"), type_parameters(cursor), ";")
    cursor.accept(";")
    return header


def _named_header(cursor: Cursor) -> FunctionHeader:
    start = cursor.start()
    cursor.position += cursor.kind == "fn" or cursor.peek() == NAME
    return _signature(cursor, start, cursor.name("a function name"), type_parameters(cursor), "{")


def _signature(
    cursor: Cursor, start: int, name: Name | None, generics: tuple[Name, ...], follower: str
) -> FunctionHeader:
    parameters: tuple[Parameter, ...] = ()
    has_parameters = cursor.kind == "("
    if not has_parameters:
        cursor.fail("`(`")
        has_parameters = _reach_parameters(cursor)
    if has_parameters:
        parameters, _ = comma_list(cursor, ")", _parameter, (NAME,), _spoiled_parameter)
    result = type_expression(cursor) if cursor.accept("->") else None
    is_complete = not cursor.is_muted
    if cursor.kind != follower:
        is_complete = False
        is_result_next = result is None and cursor.kind in (":", "=>", NAME) and not cursor.at_line_start()
        cursor.fail(f"`{follower}`", "a result type is written as in `-> i32`" if is_result_next else "")
        _skip_in_header(cursor, ())
        if result is not None:
            result = spoiled_type(result)
    return FunctionHeader(start, cursor.end(), name, generics, parameters, result, is_complete)


def _reach_parameters(cursor: Cursor) -> bool:
    """Move to the `(` of a header, or to the token before a first parameter that lacks it."""
    if cursor.kind == NAME and cursor.peek() == ":" and not cursor.at_line_start():
        cursor.position -= 1
        return True
    _skip_in_header(cursor, ("(", "->"))
    return cursor.kind == "("


def _skip_in_header(cursor: Cursor, stops: tuple[str, ...]) -> None:
    while cursor.kind not in stops and not cursor.at_line_start():
        if cursor.kind not in (")", "]", "=]") and at_end_of_brackets(cursor):
            return
        cursor.position += 1


def _body(cursor: Cursor) -> nodes.Block:
    if cursor.kind == ";":  # A declaration in the manner of C, already reported.
        cursor.position += 1
        if cursor.kind != "{":
            return nodes.Block(cursor.end(), cursor.end(), (), False)
    return statements.block(cursor)


def _parameter(cursor: Cursor) -> Parameter:
    name = cursor.name("a parameter name")
    if cursor.kinds[cursor.position] == ":":
        cursor.position += 1
        written = type_expression(cursor)
    else:
        cursor.fail("`:` and the parameter's type", "a parameter is written as in `count: i32`")
        if cursor.kind == NAME and cursor.peek() in (",", ")") and is_type_word(name.text):
            name = cursor.name()
            written = absent_type(cursor)
        elif name.text and cursor.kind == NAME and cursor.peek() != ":" and not cursor.at_next_statement():
            written = spoiled_type(type_expression(cursor))
        else:
            written = absent_type(cursor)
    is_variadic = cursor.in_builtins and cursor.accept("...")
    return Parameter(name.start, cursor.end(), name, written, is_variadic)


def _spoiled_parameter(parameter: Parameter) -> Parameter:
    return Parameter(parameter.start, parameter.end, parameter.name, spoiled_type(parameter.type), False)
