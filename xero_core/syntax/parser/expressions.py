"""Expressions, by precedence climbing."""

from itertools import pairwise
from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.limits import range_problem
from xero_core.syntax.literals import integer_value, quoted_value
from xero_core.syntax.nodes import ErrorExpression, Expression, Name, Path, WrittenType
from xero_core.syntax.parser import conditionals, format_strings, functions, macros, patterns, types, value_blocks
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.lists import close_bracket, comma_list, rest_of_tuple
from xero_core.syntax.tokens import (
    ASSIGNMENTS,
    BINARY_PRECEDENCE,
    CHAR,
    COMPARISON_PRECEDENCE,
    FLOAT,
    FORMAT,
    INTEGER,
    INVALID,
    NAME,
    STRING,
)

LITERALS: Final = frozenset({INTEGER, FLOAT, CHAR, STRING, "true", "false", INVALID})
EXPRESSION_STARTS: Final = LITERALS | {NAME, FORMAT, "(", "[", "{", "fn", "if", "match", "-", "!", "&", "~"}

_MAP_HELP: Final = 'a map is written as in `["a": 1, "b": 2]`'
_PREFIXES: Final = frozenset({"-", "!", "&", "~"})
_POSTFIXES: Final = frozenset({"(", "[", ".", "?"})
_RANGES: Final = frozenset({"..", "..="})
_NAME_GOES_ON: Final = frozenset({"::", "{", "[=", "!"})
_PRECEDENCE: Final = {**BINARY_PRECEDENCE, NAME: COMPARISON_PRECEDENCE}
"""The only name that is an operator is `is`."""
AFTER_AN_OPERAND: Final = frozenset(
    {*BINARY_PRECEDENCE, *_POSTFIXES, *_RANGES, ")", "]", "}", ",", ":", "elif", "else"}
)


def expression(cursor: Cursor) -> Expression:
    left = _operand(cursor)
    kinds = cursor.kinds
    if kinds[cursor.position] in _PRECEDENCE:
        left = _binary(cursor, left, 0)
    return _range(cursor, left) if kinds[cursor.position] in _RANGES and not _at_open_end(cursor) else left


def expression_list(cursor: Cursor, closer: str) -> tuple[tuple[Expression, ...], bool]:
    return comma_list(cursor, closer, expression, EXPRESSION_STARTS, spoiled)


def spoiled(part: Expression) -> Expression:
    """Wraps `part` in an error node, so that the editor still has it and Sema reports nothing about its type."""
    return part if isinstance(part, ErrorExpression) else ErrorExpression(part.start, part.end, (part,))


def closed_by(cursor: Cursor, inner: Expression, closer: str) -> Expression:
    """Step over the bracket after `inner`. Without one, `inner` may be unfinished."""
    return inner if close_bracket(cursor, closer) else spoiled(inner)


def absent_expression(cursor: Cursor) -> Expression:
    return ErrorExpression(*cursor.gap(), ())


def at_literal(cursor: Cursor) -> bool:
    return cursor.kind in LITERALS or (cursor.kind == "-" and cursor.peek() in (INTEGER, FLOAT))


def tuple_from(cursor: Cursor, start: int, first: Expression) -> Expression:
    """The tuple whose first part has been parsed. The cursor is at the comma after that."""
    elements, is_complete = rest_of_tuple(cursor, first, expression, EXPRESSION_STARTS, spoiled)
    return nodes.TupleLiteral(start, cursor.end(), elements, is_complete)


def literal(cursor: Cursor) -> Expression:
    """The literal at the cursor, or the number after a minus."""
    position = cursor.position
    start = cursor.starts[position] - cursor.base
    is_negative = cursor.kinds[position] == "-"
    position += is_negative
    kind, text, end = cursor.kinds[position], cursor.texts[position], cursor.ends[position] - cursor.base
    cursor.position = position + 1
    if kind == INTEGER:
        value = integer_value(text, is_negative)
        if value is not None:
            return nodes.IntegerLiteral(start, end, value)
        cursor.problems.append(range_problem(start, end))
        cursor.is_muted = True
    elif kind == STRING:
        return nodes.StringLiteral(start, end, quoted_value(text))
    elif kind == FLOAT:
        return nodes.FloatLiteral(start, end, -float(text) if is_negative else float(text), text)
    elif kind == CHAR:
        return nodes.CharLiteral(start, end, quoted_value(text))
    elif kind != INVALID:
        return nodes.BoolLiteral(start, end, kind == "true")
    return ErrorExpression(start, end, ())


def opens_block(cursor: Cursor, brace: int) -> bool:
    """Whether what follows the `{` after a name reads as statements. It never does in a valid struct literal."""
    kinds = cursor.kinds
    if kinds[brace + 1] == "}":
        return False
    if kinds[brace + 1] != NAME:
        return kinds[brace + 1] != ")"
    if kinds[brace + 2] != "=":
        return kinds[brace + 2] not in ("}", ",", ")")
    ends = [kind for kind in cursor.layout.rest_of_line(brace + 1) if kind in (";", "{", "}")]
    return ends[:1] == [";"]


def opens_fields(cursor: Cursor) -> bool:
    """Whether the `{` after a name goes with it. `if (a > b {` lacks its `)`, and has no struct literal."""
    if not cursor.in_condition:
        return True
    if cursor.is_muted:
        return False
    if cursor.peek() != "}":
        return not opens_block(cursor, cursor.position)
    return cursor.peek(2) in AFTER_AN_OPERAND or cursor.texts[cursor.position + 2] == "is"


def as_struct_name(value: Expression) -> tuple[Name | Path, tuple[WrittenType, ...]] | None:
    """Its path and type arguments, if it can name a struct."""
    if isinstance(value, nodes.Specialised):
        return None if value.member else (value.path, value.arguments)
    return (value, ()) if isinstance(value, Name | Path) else None


def _range(cursor: Cursor, left: Expression) -> Expression:
    step = None
    is_closed, right = _range_bound(cursor)
    if not is_closed and cursor.kind in _RANGES and not _at_open_end(cursor):
        step = right
        is_closed, right = _range_bound(cursor)
    return nodes.Range(left.start, right.end, left, step, right, is_closed)


def _at_open_end(cursor: Cursor) -> bool:
    return cursor.kinds[cursor.position] == ".." and cursor.peek() == "]"


def _range_bound(cursor: Cursor) -> tuple[bool, Expression]:
    is_closed = cursor.kind == "..="
    cursor.position += 1
    return is_closed, _binary(cursor, _operand(cursor), 0)


def _binary(cursor: Cursor, left: Expression, floor: int) -> Expression:
    """Join to `left` the operators that bind tighter than `floor`."""
    kinds = cursor.kinds
    while (precedence := _PRECEDENCE.get(operator := kinds[cursor.position], 0)) > floor:
        if operator == NAME:
            if cursor.texts[cursor.position] != "is":
                break
            left = _test(cursor, left)
            continue
        operator_start = cursor.starts[cursor.position] - cursor.base
        cursor.position += 1
        right = _operand(cursor)
        if _PRECEDENCE.get(kinds[cursor.position], 0) > precedence:
            right = _binary(cursor, right, precedence)
        left = nodes.Binary(left.start, right.end, left, operator, operator_start, right)
    return left


def _test(cursor: Cursor, subject: Expression) -> Expression:
    cursor.position += 1
    pattern = patterns.tested_pattern(cursor)
    whole = nodes.Is(subject.start, pattern.end, subject, pattern)
    if BINARY_PRECEDENCE.get(cursor.kind, 0) <= COMPARISON_PRECEDENCE and cursor.kind not in ASSIGNMENTS:
        return whole
    cursor.complain(f"a pattern cannot hold `{cursor.kind}`", "compare with a computed value by `==`")
    return spoiled(whole)


def _operand(cursor: Cursor) -> Expression:
    kinds = cursor.kinds
    position = cursor.position
    kind = kinds[position]
    operand: Expression
    if kind == NAME:
        if kinds[position + 1] in _NAME_GOES_ON:
            operand = _named(cursor)
        else:
            base = cursor.base
            operand = Name(cursor.starts[position] - base, cursor.ends[position] - base, cursor.texts[position])
            cursor.position = position + 1
    elif kind in LITERALS:
        operand = literal(cursor)
    elif kind in _PREFIXES:
        return _prefix(cursor)
    elif kind == "(":
        operand = _parenthesized(cursor)
    elif kind == "[":
        operand = _array_or_map(cursor)
    elif kind == "fn" and (kinds[position + 1] == "(" or not cursor.at_line_start()):
        operand = functions.function_literal(cursor)
        if not isinstance(operand.body, nodes.Block):
            return operand
    elif kind == FORMAT:
        operand = format_strings.format_string(cursor)
    elif kind == "if" and not conditionals.at_if_statement(cursor):
        return conditionals.if_expression(cursor)
    elif kind in ("{", "match") and value_blocks.at_braced_value(cursor):
        operand = value_blocks.braced_value(cursor)
    else:
        cursor.fail("an expression", _operand_help(cursor))
        return absent_expression(cursor)
    return _postfixes(cursor, operand) if kinds[cursor.position] in _POSTFIXES else operand


def _operand_help(cursor: Cursor) -> str:
    match cursor.kinds[cursor.position - 1], cursor.kind:
        case "+", "+":
            return "write `+= 1` to add one"
        case "/", "/" | "*":
            return "a comment starts with `#`"
        case "*", "*":
            return "raise to a power with `xero::math::power`, or for floats with `xero::math::pow`"
        case "==" | "!=", "=":
            return "compare with `==` or `!=`"
        case _, "." if cursor.peek() == INTEGER:
            return "a float has digits on both sides of its point"
        case (_, ".." | "..=") | (".." | "..=", _):
            return "only a slice may leave a bound out, as in `items[2..]` or `items[..=2]`"
    return ""


def _prefix(cursor: Cursor) -> Expression:
    operator, start = cursor.kind, cursor.start()
    if operator == "-" and cursor.peek() in (INTEGER, FLOAT) and cursor.peek(2) not in _POSTFIXES:
        return literal(cursor)
    cursor.position += 1
    operand = _operand(cursor)
    return nodes.Prefix(start, operand.end, operator, operand)


def _postfixes(cursor: Cursor, base: Expression) -> Expression:
    kinds = cursor.kinds
    while (kind := kinds[cursor.position]) in _POSTFIXES:
        if cursor.is_muted and cursor.at_next_statement():
            break
        if kind == "(":
            arguments, is_complete = comma_list(cursor, ")", _argument, EXPRESSION_STARTS, _spoiled_argument)
            if len(arguments) > 1 and nodes.NamedArgument in map(type, arguments):
                is_complete = _names_come_last(cursor, arguments) and is_complete
            base = nodes.Call(base.start, cursor.end(), base, arguments, is_complete)
        elif kind == "[":
            bracket_start = cursor.start()
            index = _index(cursor)
            base = nodes.Index(base.start, cursor.end(), base, index, bracket_start)
        elif kind == "?":
            cursor.position += 1
            base = nodes.Try(base.start, cursor.end(), base)
        elif kinds[cursor.position + 1] == INTEGER and cursor.texts[cursor.position + 1].isdecimal():
            cursor.position += 1
            number = Name(cursor.start(), cursor.ends[cursor.position] - cursor.base, cursor.texts[cursor.position])
            cursor.position += 1
            base = nodes.Member(base.start, number.end, base, number)
        else:
            cursor.position += 1
            name = cursor.name("a field or method name")
            generics = types.type_arguments(cursor) if kinds[cursor.position] == "[=" else ()
            base = nodes.Member(base.start, cursor.end() if generics else name.end, base, name, generics)
    return base


def _argument(cursor: Cursor) -> Expression:
    if cursor.kinds[cursor.position + 1] not in ("=", ":", ":=") or cursor.kind != NAME:
        return expression(cursor)
    if cursor.peek() != "=" and cursor.at_next_statement():
        return expression(cursor)
    name = cursor.name()
    if not cursor.expect("=", f"an argument is named as in `{name.text} = 1`"):
        cursor.position += 1
    value = expression(cursor)
    return nodes.NamedArgument(name.start, value.end, name, value)


def _spoiled_argument(argument: Expression) -> Expression:
    if isinstance(argument, nodes.NamedArgument):
        return nodes.NamedArgument(argument.start, argument.end, argument.name, spoiled(argument.value))
    return spoiled(argument)


def _names_come_last(cursor: Cursor, arguments: tuple[Expression, ...]) -> bool:
    for before, argument in pairwise(arguments):
        if isinstance(before, nodes.NamedArgument) and not isinstance(argument, nodes.NamedArgument):
            message = f"this argument needs a name, since it follows `{before.name.text} = ...`"
            cursor.complain_of(argument, message, "put the named arguments last")
            return False
    return True


def _parenthesized(cursor: Cursor) -> Expression:
    start = cursor.start()
    is_empty = cursor.peek() == ")"
    cursor.open_bracket()
    if is_empty:
        close_bracket(cursor, ")")
        return nodes.TupleLiteral(start, cursor.end(), (), True)
    inner = expression(cursor)
    if cursor.kinds[cursor.position] == "," and not cursor.is_muted:
        return tuple_from(cursor, start, inner)
    inner = closed_by(cursor, inner, ")")
    return nodes.Parenthesized(start, cursor.end(), inner)


def _index(cursor: Cursor) -> Expression:
    cursor.open_bracket()
    start = cursor.start()
    index = None if cursor.kinds[cursor.position] in _RANGES else expression(cursor)
    if _at_open_end(cursor) and not isinstance(index, nodes.Range):
        cursor.position += 1
        index = nodes.OpenRange(start, cursor.end(), index, None, False)
    elif index is None:
        is_closed, right = _range_bound(cursor)
        index = nodes.OpenRange(start, right.end, None, right, is_closed)
    return closed_by(cursor, index, "]")


def _array_or_map(cursor: Cursor) -> Expression:
    """The first element decides which it is."""
    start = cursor.start()
    is_map: bool | None = None

    def element(cursor: Cursor) -> Expression | nodes.MapPair:
        nonlocal is_map
        first = expression(cursor)
        if is_map is None:
            is_map = cursor.kind == ":" and not cursor.is_muted
        if not is_map:
            return first
        value = expression(cursor) if cursor.expect(":", _MAP_HELP) else absent_expression(cursor)
        return nodes.MapPair(first.start, value.end, first, value)

    found, is_complete = comma_list(cursor, "]", element, EXPRESSION_STARTS, _spoiled_element)
    if is_map:
        pairs = [each for each in found if isinstance(each, nodes.MapPair)]
        return nodes.MapLiteral(start, cursor.end(), tuple(pairs), is_complete)
    elements = [each for each in found if not isinstance(each, nodes.MapPair)]
    return nodes.ArrayLiteral(start, cursor.end(), tuple(elements), is_complete)


def _spoiled_element(element: Expression | nodes.MapPair) -> Expression | nodes.MapPair:
    if isinstance(element, nodes.MapPair):
        return nodes.MapPair(element.start, element.end, element.key, spoiled(element.value))
    return spoiled(element)


def _named(cursor: Cursor) -> Expression:
    """A path, and the macro call, type arguments or struct literal that it begins."""
    if value_blocks.at_loop(cursor):
        if value_blocks.at_braced_value(cursor):
            return value_blocks.braced_value(cursor)
        if cursor.at_next_statement():
            cursor.fail("an expression")
            return absent_expression(cursor)
    name = types.path(cursor)
    kind = cursor.kind
    if kind == "!" and (cursor.peek() == "(" or not cursor.at_line_start()):
        return macros.macro_call(cursor, name)
    value = types.specialised(cursor, name) if kind == "[=" else name
    if cursor.kind != "{" or not (struct := as_struct_name(value)) or not opens_fields(cursor):
        return value
    in_value_braces, cursor.in_value_braces = cursor.in_value_braces, True
    fields, _ = comma_list(cursor, "}", _field_value, (NAME,))
    cursor.in_value_braces = in_value_braces
    whole = nodes.StructLiteral(name.start, cursor.end(), name, struct[1], fields)
    # A field without a value may have only half of its name, too.
    return spoiled(whole) if any(isinstance(field.value, ErrorExpression) for field in fields) else whole


def _field_value(cursor: Cursor) -> nodes.FieldValue:
    name = cursor.name("a field name")
    has_value = cursor.expect("=", "a field is given as in `x = 1`") or cursor.accept(":")
    value = expression(cursor) if has_value else absent_expression(cursor)
    return nodes.FieldValue(name.start, value.end, name, value)
