"""The node that each of the grammar's rules for statements stands for."""

from collections.abc import Callable
from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Block, Expression, Name, Node, Pattern, Statement, WrittenType
from xero_core.syntax.reference.parts import Parts, Token


def _variable(parts: Parts) -> Node:
    name, written = parts.first(Name), parts.optional(WrittenType)
    initializer = parts.all(Expression)[1] if parts.has("=") or parts.has(":=") else None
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


RULES: Final[dict[str, Callable[[Parts], Node]]] = {
    "block": lambda p: Block(p.start, p.end, p.all(Statement), True),
    "empty": lambda p: nodes.EmptyStatement(p.start, p.end),
    "constant": _variable,
    "variable": _variable,
    "inferred": _variable,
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
}
