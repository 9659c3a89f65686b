"""Function declarations and literals."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from xero_core.syntax import nodes
from xero_core.syntax.literals import quoted_value
from xero_core.syntax.nodes import BareEllipsis, FunctionHeader, Name, Parameter, TypeParameter
from xero_core.syntax.parser import expressions, mistakes, statements
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.habits import SHORT_FUNCTION_HELP
from xero_core.syntax.parser.lists import at_end_of_brackets, comma_list
from xero_core.syntax.parser.types import absent_type, accept_equals, is_type_word, spoiled_type, type_expression
from xero_core.syntax.tokens import NAME, STRING


def modifier(cursor: Cursor) -> str:
    """The `static`, `extern` or `native` before a `fn`, or nothing."""
    if cursor.kind != NAME or cursor.peek() != "fn":
        return ""
    word = cursor.texts[cursor.position]
    return word if word in ("static", "extern") or (word == "native" and cursor.in_builtins) else ""


def function_declaration(cursor: Cursor, has_body: bool = True) -> nodes.FunctionDeclaration:
    """The cursor is on `fn`, on its modifier, or on a header whose `fn` has been reported as absent or wrong."""
    words = (
        [] if cursor.kind == "fn" else ["static", "native"] if at_static_native(cursor) else modifier(cursor).split()
    )
    is_static, is_extern, is_native = "static" in words, "extern" in words, "native" in words
    has_body = has_body and not (is_extern or is_native)
    follower = "{" if has_body else "=" if is_native else ";"
    header = cursor.clause(partial(_named_header, words=len(words), follower=follower, is_extern=is_extern))
    facts = _native_facts(cursor) if is_native and cursor.accept("=") else None
    block = body(cursor) if has_body else None
    if not has_body and not cursor.accept(";") and cursor.kind == "{":  # Reported with the header.
        mistakes.skip_statement(cursor)
    if is_extern and header.type_parameters:
        cursor.complain_of(header.type_parameters[0], "a C function has no type parameters")
    return nodes.FunctionDeclaration(header.start, cursor.end(), header, block, is_static, is_extern, is_native, facts)


def _native_facts(cursor: Cursor) -> nodes.StringLiteral | None:
    facts = None
    if cursor.kind == STRING:
        start, text = cursor.start(), cursor.texts[cursor.position]
        cursor.position += 1
        facts = nodes.StringLiteral(start, cursor.end(), quoted_value(text))
    if facts is None or cursor.kind != ";":
        cursor.fail("`;`" if facts else "a string that says what the function does")
        skip_in_header(cursor, ())
    return facts


def at_static_native(cursor: Cursor) -> bool:
    words = cursor.texts[cursor.position : cursor.position + 3]
    return cursor.in_builtins and words == ["static", "native", "fn"]


def function_literal(cursor: Cursor) -> nodes.FunctionLiteral:
    start = cursor.start()
    cursor.position += 1
    header = _signature(cursor, start, None, (), "{")
    if _at_short_body(cursor):
        if header.result:
            cursor.complain("a function with `=>` has no `->`", "its result has the type of its expression")
        cursor.position += 1
        value = expressions.expression(cursor)
        return nodes.FunctionLiteral(start, value.end, header, value)
    cursor.forbid_cut()
    block = body(cursor)
    return nodes.FunctionLiteral(start, block.end, header, block)


def _at_short_body(cursor: Cursor) -> bool:
    """In `fn () => i32 { return 1; }`, the arrow is only the wrong one."""
    if cursor.kind != "=>":
        return False
    has_block = cursor.peek() == NAME and cursor.peek(2) == "{" and expressions.opens_block(cursor, cursor.position + 2)
    return not has_block or cursor.texts[cursor.position + 1] == "loop"


def type_parameters(cursor: Cursor) -> tuple[TypeParameter, ...]:
    kind = cursor.kind
    if kind == "<" and cursor.peek() == NAME:
        cursor.fail("`[=`", "type parameters are written as in `[=T=]`")
        return comma_list(cursor, ">", _type_parameter, (NAME,))[0]
    if kind != "[=":
        return ()
    if cursor.peek() == "=]":
        cursor.complain("expected a name between `[=` and `=]`, found none")
    return comma_list(cursor, "=]", _type_parameter, (NAME,))[0]


def _type_parameter(cursor: Cursor) -> TypeParameter:
    name = cursor.name("a name for the type parameter")
    bound = type_expression(cursor) if cursor.accept(":") else None
    return TypeParameter(name.start, cursor.end(), name, bound)


def _named_header(cursor: Cursor, words: int, follower: str, is_extern: bool) -> FunctionHeader:
    start = cursor.start()
    cursor.position += words
    cursor.position += cursor.kind == "fn" or cursor.peek() == NAME
    name = cursor.name("a function name")
    return _signature(cursor, start, name, type_parameters(cursor), follower, is_extern)


def _signature(
    cursor: Cursor,
    start: int,
    name: Name | None,
    generics: tuple[TypeParameter, ...],
    follower: str,
    is_extern: bool = False,
) -> FunctionHeader:
    parameters: tuple[Parameter, ...] = ()
    ellipsis = None
    has_parameters = cursor.kind == "("
    if not has_parameters:
        cursor.fail("`(`")
        has_parameters = _reach_parameters(cursor)
    if has_parameters:
        entries, _ = comma_list(cursor, ")", _parameter, (NAME,), _spoiled_parameter)
        parameters = tuple([entry for entry in entries if isinstance(entry, Parameter)])
        if len(parameters) < len(entries):
            ellipsis = _ellipsis_among(cursor, entries, is_extern)
        _check_order(cursor, parameters)
    result = type_expression(cursor) if cursor.accept("->") else None
    is_complete = not cursor.is_muted
    kind = cursor.kind
    if kind != follower and (follower, kind) != ("=", ";") and not (name is None and _at_short_body(cursor)):
        is_complete = False
        advice = _after_header_help(cursor, result is not None, name is None)
        if follower == ";":
            cursor.allow_semicolon()
        cursor.fail(f"`{follower}`", advice)
        skip_in_header(cursor, ())
        if result is not None:
            result = spoiled_type(result)
    return FunctionHeader(start, cursor.end(), name, generics, parameters, ellipsis, result, is_complete)


def _after_header_help(cursor: Cursor, has_result: bool, is_literal: bool) -> str:
    if cursor.kind == "{":
        return "this kind of function has no body"
    if cursor.at_line_start():
        return ""
    line = cursor.layout.rest_of_line(cursor.position)
    if cursor.kind == "=>" and not is_literal and ";" in line[: line.index("{") if "{" in line else None]:
        return "only a function literal has the form with `=>`; write a block, as in `-> i32 { return x * 2; }`"
    if not has_result:
        return "a result type is written as in `-> i32`" if cursor.kind in (":", "=>", NAME) else ""
    if cursor.kind == ",":
        return "several results are a tuple, as in `-> (i32, string)`"
    return SHORT_FUNCTION_HELP if is_literal and "{" not in line else ""


def _reach_parameters(cursor: Cursor) -> bool:
    """Move to the `(` of a header, or to the token before a first parameter that lacks it."""
    if cursor.kind == NAME and cursor.peek() == ":" and not cursor.at_line_start():
        cursor.position -= 1
        return True
    skip_in_header(cursor, ("(", "->"))
    return cursor.kind == "("


def skip_in_header(cursor: Cursor, stops: tuple[str, ...]) -> None:
    while cursor.kind not in stops and not cursor.at_line_start():
        if cursor.kind not in (")", "]", "=]") and at_end_of_brackets(cursor):
            return
        cursor.position += 1


def body(cursor: Cursor) -> nodes.Block:
    if cursor.kind == ";":  # A declaration in the manner of C.
        cursor.fail("`{`")
        cursor.position += 1
        if cursor.kind != "{":
            return nodes.Block(cursor.end(), cursor.end(), (), False)
    return statements.block(cursor)


def _parameter(cursor: Cursor) -> Parameter | BareEllipsis:
    kind = cursor.kinds[cursor.position]
    if kind == "...":
        start = cursor.start()
        cursor.position += 1
        if cursor.kind == NAME and not cursor.at_line_start():
            cursor.fail(
                "`)`", "a variadic parameter is written as in `rest: i32...`, and a C function's as `...` alone"
            )
        return BareEllipsis(start, cursor.end())
    if kind == "(" and cursor.peek(2) == ",":
        cursor.fail("a parameter name", "give the tuple one name, and take it apart in the body with `(a, b) := pair;`")
    name = cursor.name("a parameter name")
    if cursor.kinds[cursor.position] == ":":
        cursor.position += 1
        written = type_expression(cursor, before_equals=True)
    else:
        cursor.fail("`:` and the parameter's type", "a parameter is written as in `count: i32`")
        if cursor.kind == NAME and cursor.peek() in (",", ")") and is_type_word(name.text):
            name = cursor.name()
            written = absent_type(cursor)
        elif name.text and cursor.kind == NAME and cursor.peek() != ":" and not cursor.at_next_statement():
            written = spoiled_type(type_expression(cursor))
        else:
            written = absent_type(cursor)
    if cursor.kinds[cursor.position] in (",", ")"):
        return Parameter(name.start, cursor.end(), name, written, False)
    is_variadic = cursor.accept("...")
    default = expressions.expression(cursor) if not is_variadic and accept_equals(cursor) else None
    return Parameter(name.start, cursor.end(), name, written, is_variadic, default)


def _ellipsis_among(
    cursor: Cursor, entries: Sequence[Parameter | BareEllipsis], is_extern: bool
) -> BareEllipsis | None:
    """The bare `...` among the parameters. A misplaced one is reported, and left out of the tree."""
    ellipsis = next(entry for entry in entries if isinstance(entry, BareEllipsis))
    if not is_extern:
        advice = "give it a name and a type, as in `rest: i32...`"
        cursor.complain_of(ellipsis, "only an `extern fn` can have a bare `...`", advice)
    elif ellipsis is not entries[-1]:
        cursor.complain_of(ellipsis, "`...` must come after all the parameters", "move it to the end")
    elif any(isinstance(entry, Parameter) and entry.is_variadic for entry in entries):
        cursor.complain_of(ellipsis, "`...` cannot follow a variadic parameter")
    else:
        return ellipsis
    return None


def _check_order(cursor: Cursor, parameters: tuple[Parameter, ...]) -> None:
    for before, parameter in pairwise(parameters):
        if before.is_variadic:
            cursor.complain_of(before, "only the last parameter can be variadic", "move it to the end")
        elif before.default and not (parameter.default or parameter.is_variadic):
            message = f"`{parameter.name.text}` needs a default, since `{before.name.text}` before it has one"
            cursor.complain_of(parameter, message, "put the parameters with defaults last")


def _spoiled_parameter(parameter: Parameter | BareEllipsis) -> Parameter | BareEllipsis:
    if isinstance(parameter, BareEllipsis):
        return parameter
    if parameter.default:
        type, is_variadic, default = parameter.type, parameter.is_variadic, expressions.spoiled(parameter.default)
    else:
        type, is_variadic, default = spoiled_type(parameter.type), False, None
    return Parameter(parameter.start, parameter.end, parameter.name, type, is_variadic, default)
