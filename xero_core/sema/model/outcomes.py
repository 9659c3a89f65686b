"""The expressions whose value is that of one of their outcomes: a branch, an arm, a block's value or a `break`'s."""

from typing import assert_never

from xero_core.sema.model import typed
from xero_core.sema.model.types import Type

WithOutcomes = typed.Conditional | typed.MatchValue | typed.BlockValue | typed.LoopValue


def with_outcomes(whole: WithOutcomes, type: Type, values: list[typed.Expression]) -> WithOutcomes:
    """`whole` with another type, and these in place of its `values`. It takes the place of `whole` in the tree."""
    match whole:
        case typed.Conditional():
            branches = [
                typed.ValueBranch(branch.syntax, branch.condition, value)
                for branch, value in zip(whole.branches, values, strict=False)
            ]
            return typed.Conditional(whole.syntax, type, tuple(branches), values[-1])
        case typed.MatchValue():
            arms = [
                typed.ValueArm(arm.syntax, arm.pattern, arm.guard, value)
                for arm, value in zip(whole.arms, values, strict=True)
            ]
            return typed.MatchValue(whole.syntax, type, whole.subject, tuple(arms))
        case typed.BlockValue():
            return typed.BlockValue(whole.syntax, type, whole.statements, values[0] if values else None)
        case typed.LoopValue():
            for jump, value in zip(whole.breaks, values, strict=True):
                jump.value = value
            return typed.LoopValue(whole.syntax, type, whole.body, whole.breaks)
        case _:
            assert_never(whole)


def never_ends(value: typed.Expression) -> bool:
    """Whether it is an outcome that gives no value, and so fits any type."""
    return isinstance(value, typed.BlockValue) and value.value is None
