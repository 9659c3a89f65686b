"""Refuses the forms that are parsed but not yet checked."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.model import typed
from xero_core.sema.model.types import ERROR, Type
from xero_core.syntax import nodes


def expression(checker: Checker, node: nodes.Node, expected: Type | None = None) -> typed.Expression:
    checker.report(Code.SYNTAX, node, "this is not supported yet")
    return typed.Unresolved(node, ERROR)


def statement(checker: Checker, node: nodes.Node) -> typed.Statement:
    return typed.ExpressionStatement(node, expression(checker, node))
