"""The branches, arms and `break` values that may give an expression its value, and the one type that they take."""

from typing import assert_never

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import coerce_outcomes
from xero_core.sema.model import typed, types
from xero_core.sema.model.outcomes import WithOutcomes, never_ends
from xero_core.sema.model.types import ERROR, F32, NONE, IntegerType, Type
from xero_core.sema.rules.conversions import common_type_among, implicit_rule, passes_to_outcomes
from xero_core.syntax import nodes


def check_outcome(
    checker: Checker, node: nodes.Expression | nodes.Statement, expected: Type | None
) -> typed.Expression:
    """An outcome as it is written. One that cannot end becomes a block without a value, for `settle` to give a type."""
    if isinstance(node, nodes.BaseStatement):
        return typed.BlockValue(node, NONE, (checker.statement(node),), None)
    frame = checker.frame
    with frame.as_if_reachable():
        value = checker.expression(node, expected)
        frame.is_reachable &= not ends_path(value)
        can_end = frame.is_reachable
    if never_ends(value):
        return value
    if can_end:
        return checker.as_value(node, value)
    return typed.BlockValue(node, NONE, (typed.ExpressionStatement(node, checker.decided(value)),), None)


def ends_path(expression: typed.Expression) -> bool:
    """Whether it is a call that never returns."""
    if isinstance(expression, typed.Call):
        return expression.signature.function.native_facts.never_returns
    if not isinstance(expression, typed.UnresolvedCall):
        return False
    return any(one.function.native_facts.never_returns for one in expression.candidates)


def settle(checker: Checker, whole: WithOutcomes, expected: Type | None) -> typed.Expression:
    """Gives `whole` its type, and each of its outcomes that type."""
    target = target_of(expected)
    if target and not passes_to_outcomes(whole, target):
        target = None
    values = [value for value in whole.values if not never_ends(value)]
    return coerce_outcomes(checker, whole, _result_type(checker, whole, values, target) if values else ERROR)


def require_an_end(checker: Checker, whole: WithOutcomes, was_reachable: bool) -> None:
    """Reports an `if`, `match` or `loop` that can give no value."""
    if not all(map(never_ends, whole.values)):
        return
    node, (keyword, outcomes) = whole.syntax, _words_for(whole)
    # The mistake says nothing about the code after it.
    checker.frame.is_reachable, checker.frame.may_loop_forever = was_reachable, True
    if checker.is_damaged(node.start, node.end):
        return
    if whole.values:
        reason, advice = f"none of its {outcomes} can end", f"write the `{keyword}` as a statement"
    elif isinstance(whole, typed.LoopValue):
        reason, advice = "it has no `break`", "leave it with `break value;`"
    else:
        return  # A `match` without arms is not exhaustive.
    site = checker.site_of(node, node.start, node.start + len(keyword))
    checker.report(Code.NONE_VALUE, site, f"this `{keyword}` has no value: {reason}", help=advice)


def target_of(expected: Type | None) -> Type | None:
    """The expected type, if it is definite enough for outcomes to take."""
    if expected is None or expected is types.ANY or types.is_undecided(expected) or types.has_bare_part(expected):
        return None
    return types.value_type(expected)


def _result_type(checker: Checker, whole: WithOutcomes, values: list[typed.Expression], target: Type | None) -> Type:
    """The type of the whole: `target` if each value converts to that, and otherwise their common type."""
    # `f32` also reaches an operand, where turning integers into floats would change what `/` does.
    keeps_own = target is F32 and all(isinstance(one.resolved_type, IntegerType) for one in values)
    if target and not keeps_own and all(implicit_rule(value, target) for value in values):
        return target
    common, misfit = common_type_among([_literal_in(value) or value for value in values])
    if misfit is None:
        return common
    if target is None:
        _, outcomes = _words_for(whole)
        message = f"the {outcomes} have no common type: `{common}` and `{values[misfit].resolved_type}`"
        checker.report(Code.TYPE_MISMATCH, values[misfit].syntax, message)
    return target or ERROR


def _literal_in(outcome: typed.Expression) -> typed.Literal | None:
    """The literal that a block ends with. It can take the type of the other outcomes as a bare one can."""
    last = outcome.value if isinstance(outcome, typed.BlockValue) else None
    return last if isinstance(last, typed.Literal) else None


def _words_for(whole: WithOutcomes) -> tuple[str, str]:
    """The keyword that it starts with, and what a message calls its outcomes."""
    match whole:
        case typed.Conditional():
            return "if", "branches"
        case typed.MatchValue():
            return "match", "arms"
        case typed.LoopValue():
            return "loop", "`break` values"
        case typed.BlockValue():
            return "{", "values"
        case _:
            assert_never(whole)
