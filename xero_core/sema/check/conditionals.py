"""`if` as an expression."""

from xero_core.sema.check.checker import Checker
from xero_core.sema.check.conditions import check_branches
from xero_core.sema.check.outcomes import check_outcome, require_an_end, settle
from xero_core.sema.model import typed
from xero_core.sema.model.types import ERROR, Type
from xero_core.syntax import nodes


def check_conditional(checker: Checker, node: nodes.IfExpression, expected: Type | None) -> typed.Expression:
    was_reachable = checker.frame.is_reachable
    written = [(branch.condition, branch.value) for branch in node.branches]
    # A `partial` would make a chain of `else if`s recurse through C.
    checked, otherwise = check_branches(
        checker, written, node.otherwise, lambda checker, value: check_outcome(checker, value, expected)
    )
    assert otherwise
    branches = [typed.ValueBranch(branch, *parts) for branch, parts in zip(node.branches, checked, strict=True)]
    conditional = typed.Conditional(node, ERROR, tuple(branches), otherwise)
    require_an_end(checker, conditional, was_reachable)
    return settle(checker, conditional, expected)
