"""The node that each rule of `grammar.peg` stands for."""

from collections.abc import Callable
from typing import Final

from xero_core.records import record
from xero_core.syntax import nodes
from xero_core.syntax.limits import range_problem
from xero_core.syntax.literals import integer_value, quoted_value
from xero_core.syntax.nodes import Block, Expression, Name, Node, Pattern, Statement, TypeExpression
from xero_core.syntax.reference.parts import OutOfRangeError, Parts, Token


def _type_declaration(parts: Parts) -> Node:
    name, *parameters = parts.all(Name)
    kinds = nodes.FieldDeclaration, nodes.VariantDeclaration, nodes.FunctionDeclaration
    members = tuple([node for node in parts.nodes if isinstance(node, kinds)])
    return nodes.TypeDeclaration(parts.start, parts.end, parts.has("enum"), name, tuple(parameters), members, True)


def _header(parts: Parts) -> Node:
    name, generics = parts.optional(Name), parts.all(Name)[1:]
    parameters, result = parts.all(nodes.Parameter), parts.optional(TypeExpression)
    return nodes.FunctionHeader(parts.start, parts.end, name, generics, parameters, result, True)


def _path(parts: Parts) -> Node:
    names = parts.all(Name)
    return names[0] if len(names) == 1 else nodes.Path(parts.start, parts.end, names)


def _variable(parts: Parts) -> Node:
    name, written = parts.first(Name), parts.first(TypeExpression)
    initializer = parts.all(Expression)[1] if parts.has("=") else None
    return nodes.VariableDeclaration(parts.start, parts.end, name, written, initializer, parts.has("const"))


def _expression_statement(parts: Parts) -> Node:
    target, *values = parts.all(Expression)
    if not values:
        return nodes.ExpressionStatement(parts.start, parts.end, target)
    operator = parts.first(Token)
    return nodes.Assignment(parts.start, parts.end, target, operator.text, operator.start, values[0])


def _branch(parts: Parts) -> Node:
    return nodes.Branch(parts.start, parts.end, parts.first(Expression), parts.first(Statement))


def _arm(parts: Parts) -> Node:
    pattern = parts.optional(Pattern) or nodes.WildcardPattern(parts.start, parts.first(Token).end)
    return nodes.Arm(parts.start, parts.end, pattern, parts.first(Block))


def _pattern(parts: Parts) -> Node:
    (value,) = parts.nodes
    if isinstance(value, Name) and value.text == "_":
        return nodes.WildcardPattern(parts.start, parts.end)
    return nodes.ValuePattern(parts.start, parts.end, value) if isinstance(value, Expression) else value


def _range(parts: Parts) -> Node:
    left, *rest = parts.all(Expression)
    if not rest:
        return left
    return nodes.Range(parts.start, parts.end, left, rest[0] if len(rest) == 2 else None, rest[-1], parts.has("..="))


def _binary(parts: Parts) -> Node:
    left, *operands = parts.all(Expression)
    for operator, right in zip(parts.all(Token), operands, strict=True):
        left = nodes.Binary(left.start, right.end, left, operator.text, operator.start, right)
    return left


def _prefix(parts: Parts) -> Node:
    return nodes.Prefix(parts.start, parts.end, parts.first(Token).text, parts.first(Expression))


def _postfix(parts: Parts) -> Node:
    base = parts.first(Expression)
    for suffix in parts.all(_Suffix):
        inside = suffix.parts
        if inside.has("("):
            base = nodes.Call(base.start, suffix.end, base, inside.all(Expression), True)
        elif inside.has("["):
            base = nodes.Index(base.start, suffix.end, base, inside.first(Expression), suffix.start)
        else:
            base = nodes.Member(base.start, suffix.end, base, inside.first(Name))
    return base


def _number(parts: Parts) -> Node:
    digits, is_negative = parts.all(Token)[-1].text, parts.has("-")
    if "." in digits:
        return nodes.FloatLiteral(parts.start, parts.end, -float(digits) if is_negative else float(digits))
    value = integer_value(digits, is_negative)
    if value is None:
        raise OutOfRangeError(range_problem(parts.start, parts.end))
    return nodes.IntegerLiteral(parts.start, parts.end, value)


@record
class _Suffix(Node):
    """A call, index or member, until `_postfix` gives it its base."""

    parts: Parts


RULES: Final[dict[str, Callable[[Parts], Node]]] = {
    "use": lambda p: nodes.Use(p.start, p.end, p.path()),
    "struct": _type_declaration,
    "enum": _type_declaration,
    "field": lambda p: nodes.FieldDeclaration(p.start, p.end, p.first(Name), p.first(TypeExpression)),
    "variant": lambda p: nodes.VariantDeclaration(p.start, p.end, p.first(Name)),
    "function": lambda p: nodes.FunctionDeclaration(p.start, p.end, p.first(nodes.FunctionHeader), p.optional(Block)),
    "named_header": _header,
    "native_header": _header,
    "literal_header": _header,
    "parameter": lambda p: nodes.Parameter(p.start, p.end, p.first(Name), p.first(TypeExpression), p.has("...")),
    "type": lambda p: TypeExpression(p.start, p.end, p.path(), p.all(TypeExpression), p.has("&"), True),
    "path": _path,
    "block": lambda p: Block(p.start, p.end, p.all(Statement), True),
    "empty": lambda p: nodes.EmptyStatement(p.start, p.end),
    "constant": _variable,
    "variable": _variable,
    "expression_statement": _expression_statement,
    "if": lambda p: nodes.If(p.start, p.end, p.all(nodes.Branch), p.optional(Statement)),
    "if_branch": _branch,
    "elif_branch": _branch,
    "while": lambda p: nodes.While(p.start, p.end, p.first(Expression), p.first(Statement)),
    "for": lambda p: nodes.For(p.start, p.end, p.first(Name), p.all(Expression)[1], p.first(Statement)),
    "match": lambda p: nodes.Match(p.start, p.end, p.first(Expression), p.all(nodes.Arm), True),
    "arm": _arm,
    "break": lambda p: nodes.Break(p.start, p.end),
    "continue": lambda p: nodes.Continue(p.start, p.end),
    "return": lambda p: nodes.Return(p.start, p.end, p.optional(Expression)),
    "pattern": _pattern,
    "struct_pattern": lambda p: nodes.StructPattern(p.start, p.end, p.path(), p.all(nodes.FieldPattern)),
    "field_pattern": lambda p: nodes.FieldPattern(p.start, p.end, p.first(Name), p.first(Pattern)),
    "negated_literal": _prefix,
    "expression": _range,
    **dict.fromkeys(("disjunction", "conjunction", "comparison", "sum", "product"), _binary),
    "prefix": _prefix,
    "postfix": _postfix,
    **dict.fromkeys(("call", "index", "member"), lambda p: _Suffix(p.start, p.end, p)),
    "parenthesized": lambda p: nodes.Parenthesized(p.start, p.end, p.first(Expression)),
    "array_literal": lambda p: nodes.ArrayLiteral(p.start, p.end, p.all(Expression), True),
    "struct_literal": lambda p: nodes.StructLiteral(p.start, p.end, p.path(), p.all(nodes.FieldValue)),
    "field_value": lambda p: nodes.FieldValue(p.start, p.end, p.first(Name), p.all(Expression)[1]),
    "function_literal": lambda p: nodes.FunctionLiteral(p.start, p.end, p.first(nodes.FunctionHeader), p.first(Block)),
    "negative_number": _number,
    "number": _number,
    "char": lambda p: nodes.CharLiteral(p.start, p.end, quoted_value(p.first(Token).text)),
    "string": lambda p: nodes.StringLiteral(p.start, p.end, quoted_value(p.first(Token).text)),
    "bool": lambda p: nodes.BoolLiteral(p.start, p.end, p.has("true")),
    "name": lambda p: Name(p.start, p.end, p.first(Token).text),
}
