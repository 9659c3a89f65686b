"""The node that each of the grammar's rules for expressions stands for."""

from collections.abc import Callable
from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.holes import text_value
from xero_core.syntax.limits import range_problem
from xero_core.syntax.literals import integer_value, quoted_value
from xero_core.syntax.nodes import Block, Expression, Name, Node, Pattern, WrittenType
from xero_core.syntax.reference.parts import Group, Part, Parts, RefusedError, Token
from xero_core.syntax.specifiers import read_specifier


def _range(parts: Parts) -> Node:
    left, *rest = parts.all(Expression)
    if not rest:
        return left
    return nodes.Range(parts.start, parts.end, left, rest[0] if len(rest) == 2 else None, rest[-1], parts.has("..="))


def _open_range(parts: Parts) -> Node:
    bound = parts.optional(Expression)
    left, right = (bound, None) if parts.nodes[0] is bound else (None, bound)
    return nodes.OpenRange(parts.start, parts.end, left, right, parts.has("..="))


def _binary(parts: Parts) -> Node:
    left = parts.first(Expression)
    for operator, right in zip(parts.all(Token), parts.nodes[2::2], strict=True):
        if isinstance(right, Pattern):
            left = nodes.Is(left.start, right.end, left, right)
        else:
            assert isinstance(right, Expression)
            left = nodes.Binary(left.start, right.end, left, operator.text, operator.start, right)
    return left


def _prefix(parts: Parts) -> Node:
    return nodes.Prefix(parts.start, parts.end, parts.first(Token).text, parts.first(Expression))


def _postfix(parts: Parts) -> Node:
    base = parts.first(Expression)
    for suffix in parts.all(Group):
        inside = suffix.parts
        if inside.has("("):
            base = nodes.Call(base.start, suffix.end, base, inside.all(Expression), True)
        elif inside.has("?"):
            base = nodes.Try(base.start, suffix.end, base)
        elif inside.has("["):
            base = nodes.Index(base.start, suffix.end, base, inside.first(Expression), suffix.start)
        else:
            base = nodes.Member(base.start, suffix.end, base, inside.first(Name), inside.all(WrittenType))
    return base


def _number(parts: Parts) -> Node:
    digits, is_negative = parts.all(Token)[-1].text, parts.has("-")
    if digits[:2].lower() != "0x" and set(digits) & set(".eE"):
        return nodes.FloatLiteral(parts.start, parts.end, -float(digits) if is_negative else float(digits), digits)
    value = integer_value(digits, is_negative)
    if value is None:
        raise RefusedError(range_problem(parts.start, parts.end))
    return nodes.IntegerLiteral(parts.start, parts.end, value)


def _hole(parts: Parts) -> Node:
    _, *after_value, _ = parts.all(Token)
    specifier = None
    if after_value:
        fields = read_specifier("".join([token.text for token in after_value[1:]]))
        assert fields is not None
        specifier = nodes.FormatSpecifier(after_value[0].end, parts.end - 1, *fields)
    return nodes.FormatHole(parts.start, parts.end, parts.first(Expression), specifier)


def _format_string(parts: Parts) -> Node:
    inside = [node for node in parts.nodes if isinstance(node, nodes.FormatText | nodes.FormatHole)]
    return nodes.FormatString(parts.start, parts.end, tuple(inside))


RULES: Final[dict[str, Callable[[Parts], Part]]] = {
    "expression": _range,
    **dict.fromkeys(("disjunction", "conjunction", "comparison", "bit_or", "bit_xor", "bit_and"), _binary),
    **dict.fromkeys(("shift", "sum", "product"), _binary),
    "prefix": _prefix,
    "negated_literal": _prefix,
    "postfix": _postfix,
    **dict.fromkeys(("call", "index", "member", "try"), lambda p: Group(p.start, p.end, p)),
    "named_argument": lambda p: nodes.NamedArgument(p.start, p.end, p.first(Name), p.all(Expression)[1]),
    "if_expression": lambda p: nodes.IfExpression(p.start, p.end, p.all(nodes.ValueBranch), p.first(Expression)),
    **dict.fromkeys(("if_value", "elif_value"), lambda p: nodes.ValueBranch(p.start, p.end, *p.all(Expression))),
    "macro_call": lambda p: nodes.MacroCall(p.start, p.end, p.path(), p.all(Expression)[1:], True),
    "format_string": _format_string,
    "format_text": lambda p: nodes.FormatText(p.start, p.end, text_value(p.text())),
    "hole": _hole,
    "parenthesized": lambda p: nodes.Parenthesized(p.start, p.end, p.first(Expression)),
    "array_literal": lambda p: nodes.ArrayLiteral(p.start, p.end, p.all(Expression), True),
    "struct_literal": lambda p: nodes.StructLiteral(
        p.start, p.end, p.path(), p.all(WrittenType), p.all(nodes.FieldValue)
    ),
    "field_value": lambda p: nodes.FieldValue(p.start, p.end, p.first(Name), p.all(Expression)[1]),
    "function_literal": lambda p: nodes.FunctionLiteral(p.start, p.end, p.first(nodes.FunctionHeader), p.first(Block)),
    "short_function": lambda p: nodes.FunctionLiteral(
        p.start, p.end, p.first(nodes.FunctionHeader), p.first(Expression)
    ),
    "open_range": _open_range,
    "part_number": lambda p: Name(p.start, p.end, p.text()),
    "tuple_literal": lambda p: nodes.TupleLiteral(p.start, p.end, p.all(Expression), True),
    "map_literal": lambda p: nodes.MapLiteral(p.start, p.end, p.all(nodes.MapPair), True),
    "map_pair": lambda p: nodes.MapPair(p.start, p.end, *p.all(Expression)),
    "block_expression": lambda p: nodes.BlockExpression(
        p.start, p.end, p.all(nodes.Statement), p.optional(Expression), True
    ),
    "loop_expression": lambda p: nodes.LoopExpression(p.start, p.end, p.first(Block)),
    "match_expression": lambda p: nodes.MatchExpression(
        p.start, p.end, p.first(Expression), p.all(nodes.ValueArm), True
    ),
    "negative_number": _number,
    "number": _number,
    "char": lambda p: nodes.CharLiteral(p.start, p.end, quoted_value(p.text())),
    "string": lambda p: nodes.StringLiteral(p.start, p.end, quoted_value(p.text())),
    "bool": lambda p: nodes.BoolLiteral(p.start, p.end, p.has("true")),
    "name": lambda p: Name(p.start, p.end, p.first(Token).text),
}
