"""Conditions and `is`, whose bindings reach the rest of a condition and what it guards."""

from collections.abc import Callable
from typing import Final, TypeVar

from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import check_against
from xero_core.sema.check.macros import expand_expression
from xero_core.sema.check.patterns import check_subject, check_whole_pattern
from xero_core.sema.model import typed
from xero_core.sema.model.types import BOOL, ERROR, Type
from xero_core.syntax import nodes

_MAY_BIND: Final = (nodes.Is, nodes.MacroCall)

_Node = TypeVar("_Node", bound=nodes.Node)
_Checked = TypeVar("_Checked")


def check_guarded(
    checker: Checker, condition: nodes.Expression, guarded: _Node, check: Callable[[Checker, _Node], _Checked]
) -> tuple[typed.Expression, _Checked]:
    """A condition, and what `check` makes of the body or value that it guards."""
    if not _may_bind(condition):
        return check_against(checker, condition, BOOL), check(checker, guarded)
    checker.enter_scope(condition.start, guarded.end)
    checked = _check_operands(checker, condition), check(checker, guarded)
    checker.leave_scope()
    return checked


def check_branches(
    checker: Checker,
    branches: list[tuple[nodes.Expression, _Node]],
    otherwise: _Node | None,
    check: Callable[[Checker, _Node], _Checked],
) -> tuple[list[tuple[typed.Expression, _Checked]], _Checked | None]:
    """Each condition of an `if` with what it guards, and the `else`. What follows is reachable if any of them ends."""
    frame = checker.frame
    goes_on, any_ends = frame.is_reachable, False

    def check_branch(checker: Checker, guarded: _Node) -> _Checked:
        nonlocal goes_on
        goes_on = frame.is_reachable
        return check(checker, guarded)

    checked = []
    for condition, guarded in branches:
        checked.append(check_guarded(checker, condition, guarded, check_branch))
        any_ends |= frame.is_reachable
        frame.is_reachable = goes_on
    last = check(checker, otherwise) if otherwise else None
    frame.is_reachable |= any_ends
    return checked, last


def check_is(checker: Checker, node: nodes.Is, expected: Type | None) -> typed.Expression:
    """Checks an `is` outside a condition, where nothing sees its bindings."""
    subject, type = check_subject(checker, node.subject, "is")
    checker.enter_scope(node.pattern.start, node.pattern.end)
    pattern = check_whole_pattern(checker, node.pattern, subject, type)
    checker.leave_scope()
    return typed.Is(node, BOOL, subject, pattern)


def _may_bind(node: nodes.Expression) -> bool:
    if type(node) is nodes.Binary:
        return node.operator == "&&" and (_may_bind(node.right) or _may_bind(node.left))
    if isinstance(node, nodes.ErrorExpression):
        return True in [_may_bind(part) for part in node.parts]
    return _may_bind(node.inner) if isinstance(node, nodes.Parenthesized) else isinstance(node, _MAY_BIND)


def _check_operands(checker: Checker, node: nodes.Expression) -> typed.Expression:
    match node:
        case nodes.Is():
            subject, type = check_subject(checker, node.subject, "is")
            return typed.Is(node, BOOL, subject, check_whole_pattern(checker, node.pattern, subject, type))
        case nodes.Binary(operator="&&"):
            left = _check_operands(checker, node.left)
            was_reachable = checker.frame.is_reachable
            right = _check_operands(checker, node.right)
            checker.frame.is_reachable = was_reachable  # The right operand may be skipped.
            return typed.Logical(node, BOOL, True, left, right)
        case nodes.Parenthesized():
            return _check_operands(checker, node.inner)
        case nodes.MacroCall():
            return expand_expression(checker, node, lambda copy: _check_operands(checker, copy))
        case nodes.ErrorExpression(parts=[_, *_]):
            with checker.findings.unreported():
                return typed.Unresolved(node, ERROR, tuple([_check_operands(checker, part) for part in node.parts]))
    return check_against(checker, node, BOOL)
