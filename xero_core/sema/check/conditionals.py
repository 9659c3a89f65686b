"""`if` as an expression."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import coerce
from xero_core.sema.check.conditions import check_guarded
from xero_core.sema.model import typed, types
from xero_core.sema.model.types import ERROR, F32, IntegerType, Type
from xero_core.sema.rules.conversions import common_type, implicit_rule, types_among
from xero_core.syntax import nodes


def check_conditional(checker: Checker, node: nodes.IfExpression, expected: Type | None) -> typed.Expression:
    def check_value(checker: Checker, value: nodes.Expression) -> typed.Expression:
        return checker.value(value, expected)

    conditions, values = [], []
    for branch in node.branches:
        condition, value = check_guarded(checker, branch.condition, branch.value, check_value)
        conditions.append(condition)
        values.append(value)
    values.append(check_value(checker, node.otherwise))

    type = _result_type(checker, values, _target(expected))
    *chosen, otherwise = [coerce(checker, value, type) for value in values]
    if ERROR in [value.resolved_type for value in (*chosen, otherwise)]:
        type = ERROR
    branches = [typed.ValueBranch(*parts) for parts in zip(node.branches, conditions, chosen, strict=True)]
    return typed.Conditional(node, type, tuple(branches), otherwise)


def _target(expected: Type | None) -> Type | None:
    if expected is None or expected is types.ANY or types.is_undecided(expected) or types.has_bare_part(expected):
        return None
    return types.value_type(expected)


def _result_type(checker: Checker, values: list[typed.Expression], target: Type | None) -> Type:
    """The type of the whole `if`. `target` is only a hint: a common type wins, and integers never become floats."""
    are_integers = all(isinstance(value.resolved_type, IntegerType) for value in values)
    if target and not (target is F32 and are_integers) and all(implicit_rule(value, target) for value in values):
        return target
    given = types_among(values)
    common = types.owning_type(given[0])
    for value, type in zip(values[1:], given[1:], strict=True):
        widened = common_type(common, type)
        if widened is None:
            if target is None:
                message = f"the branches have no common type: `{common}` and `{value.resolved_type}`"
                checker.report(Code.TYPE_MISMATCH, value.syntax, message)
            return target or ERROR
        common = widened
    return common
