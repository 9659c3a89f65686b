"""The node that each of the grammar's rules for statements stands for."""

from collections.abc import Callable
from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Block, Expression, Name, Node, Pattern, Statement, WrittenType
from xero_core.syntax.reference.parts import Group, Part, Parts, Token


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


def _arm_head(arm: Parts) -> tuple[Pattern, Expression | None]:
    head = arm.first(Group).parts
    return head.optional(Pattern) or nodes.WildcardPattern(head.start, head.first(Token).end), head.optional(Expression)


def _value_arm(parts: Parts) -> Node:
    body = parts.optional(Expression) or parts.first(nodes.Return | nodes.Break | nodes.Continue)
    return nodes.ValueArm(parts.start, parts.end, *_arm_head(parts), body)


def _for(parts: Parts) -> Node:
    *variables, subject = parts.all(Expression | Pattern)
    assert isinstance(subject, Expression)
    named = Parts(list(variables)).all(Name | nodes.BindingPattern | nodes.TuplePattern)
    return nodes.For(parts.start, parts.end, named, subject, parts.first(Statement))


RULES: Final[dict[str, Callable[[Parts], Part]]] = {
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
    "for": _for,
    "loop": lambda p: nodes.Loop(p.start, p.end, p.first(Block)),
    "destructuring": lambda p: nodes.Destructuring(p.start, p.end, p.first(nodes.TuplePattern), p.first(Expression)),
    "match": lambda p: nodes.Match(p.start, p.end, p.first(Expression), p.all(nodes.Arm), True),
    "arm_head": lambda p: Group(p.start, p.end, p),
    "arm": lambda p: nodes.Arm(p.start, p.end, *_arm_head(p), p.first(Statement)),
    "value_arm": _value_arm,
    "break": lambda p: nodes.Break(p.start, p.end, p.optional(Expression)),
    "continue": lambda p: nodes.Continue(p.start, p.end),
    "return": lambda p: nodes.Return(p.start, p.end, p.optional(Expression)),
}
