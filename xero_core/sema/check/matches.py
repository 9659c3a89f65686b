"""`match`: its arms, and whether they cover every value."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, TypeVar

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.blocks import check_block
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.conditions import check_guarded
from xero_core.sema.check.outcomes import check_outcome, require_an_end, settle
from xero_core.sema.check.patterns import check_subject, check_whole_pattern, declare_binding
from xero_core.sema.model import typed, types
from xero_core.sema.model.problem_facts import MissingArms
from xero_core.sema.model.types import ERROR, BaseNominalType, BasePlaceholder, TraitType, Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.patterns.exhaustiveness import TooComplexError, coverage_of
from xero_core.sema.resolve.lookup import meanings_of_name, not_found_message
from xero_core.syntax import nodes

_MOST_LISTED: Final = 8

_Match = nodes.Match | nodes.MatchExpression
_Body = TypeVar("_Body")


def check_match(checker: Checker, node: nodes.Match) -> typed.Statement:
    subject, arms = _check_arms(checker, node, check_block)
    return typed.Match(node, subject, tuple([typed.Arm(*parts) for parts in arms]))


def check_match_value(checker: Checker, node: nodes.MatchExpression, expected: Type | None) -> typed.Expression:
    if checker.computes_constant:
        return typed.Unresolved(node, ERROR)
    was_reachable = checker.frame.is_reachable
    subject, arms = _check_arms(checker, node, partial(check_outcome, expected=expected))
    whole = typed.MatchValue(node, ERROR, subject, tuple([typed.ValueArm(*parts) for parts in arms]))
    require_an_end(checker, whole, was_reachable)
    return settle(checker, whole, expected)


def _check_arms(
    checker: Checker, node: _Match, check: Callable[[Checker, Any], _Body]
) -> tuple[typed.Expression, list[tuple[nodes.Node, typed.Pattern, typed.Expression | None, _Body]]]:
    """The subject, and for each arm its syntax, pattern and guard, and what `check` makes of its body."""
    subject, type = check_subject(checker, node.subject, "match")
    frame = checker.frame
    was_reachable = frame.is_reachable
    falls_through = was_reachable and not node.arms
    arms: list[tuple[nodes.Node, typed.Pattern, typed.Expression | None, _Body]] = []
    for arm in node.arms:
        frame.is_reachable = was_reachable
        checker.enter_scope(arm.start, arm.end)
        pattern = _misplaced_binding(checker, arm) or check_whole_pattern(checker, arm.pattern, subject, type)
        if arm.guard:
            arms.append((arm, pattern, *check_guarded(checker, arm.guard, arm.body, check)))
        else:
            arms.append((arm, pattern, None, check(checker, arm.body)))
        checker.leave_scope()
        falls_through |= frame.is_reachable
    frame.is_reachable = falls_through

    patterns = [pattern for _, pattern, _, _ in arms]
    # Recovery in a broken arm may have skipped the arms after it.
    is_whole = node.complete and not any(_is_cut_short(checker, arm) for arm in node.arms)
    if is_whole and _is_known(type) and not any(map(_is_unknown, descendants(patterns))):
        _check_coverage(checker, node, type, patterns)
    return subject, arms


def _misplaced_binding(checker: Checker, arm: nodes.Arm | nodes.ValueArm) -> typed.Pattern | None:
    """Reports `n if (n > 0) =>`, whose pattern is an unknown name that the arm uses, and declares that name."""
    name = arm.pattern.value if isinstance(arm.pattern, nodes.ValuePattern) else None
    if type(name) is not nodes.Name or checker.scope.variable_named(name):
        return None
    if meanings_of_name(checker.module, name.text):
        return None
    parts: list[nodes.Node] = [part for part in (arm.guard, arm.body) if part]
    for part in parts:
        parts += part.children()
    if not any(isinstance(part, nodes.Name) and part.text == name.text for part in parts):
        return None
    advice = "a name binds only inside a pattern, and alone it is a constant; write `_`, and use the subject itself"
    checker.report(Code.UNDEFINED_NAME, name, not_found_message("name", name), help=advice)
    local = declare_binding(checker, name, name, ERROR)
    local.is_used = True
    return typed.AlternativesPattern(arm.pattern, ERROR, (typed.BindingPattern(name, ERROR, local),))


def _is_cut_short(checker: Checker, arm: nodes.Arm | nodes.ValueArm) -> bool:
    if isinstance(arm.body, nodes.Block | nodes.BlockExpression) and not arm.guard:
        return not arm.body.complete
    return checker.is_damaged(arm.start, arm.end)


def _is_known(type: Type) -> bool:
    """Whether its forms are known, as those of an `option[=T=]` are."""
    if isinstance(type, BaseNominalType) and not type.symbol.syntax.complete:
        return False
    return not isinstance(type, BasePlaceholder) and not types.has_error(type)


def _is_unknown(node: typed.Node) -> bool:
    match node:
        case typed.WildcardPattern() | typed.BindingPattern():
            return False
        case typed.ValuePattern(value=None) | typed.RangePattern(low=None) | typed.RangePattern(high=None):
            return True
        case typed.ValuePattern() if node.resolved_type.is_vague and not isinstance(node.written, typed.VariantUse):
            return True
    return isinstance(node, typed.BasePattern) and not _is_known(node.resolved_type)


def _check_coverage(checker: Checker, node: _Match, type: Type, patterns: list[typed.Pattern]) -> None:
    arms: tuple[nodes.Arm | nodes.ValueArm, ...] = node.arms
    guarded = {index for index, arm in enumerate(arms) if arm.guard}
    try:
        coverage = coverage_of(type, patterns, guarded)
    except TooComplexError:
        checker.report(Code.LIMIT_EXCEEDED, node.subject, "these patterns make too many cases to check")
        return
    for index in coverage.unreachable:
        message = "this arm can never run: no value is left for it"
        checker.report(Code.UNREACHABLE_CODE, node.arms[index].pattern, message)
    if coverage.missing:
        listed = ", ".join(f"`{pattern}`" for pattern in coverage.missing[:_MOST_LISTED])
        if len(coverage.missing) > _MOST_LISTED:
            listed += f" and {len(coverage.missing) - _MOST_LISTED} more"
        last_arm = "`_ => { }`" if isinstance(node, nodes.Match) else "`_ => value;`"
        advice = f"add the missing arms, or {last_arm}"
        if isinstance(type, TraitType):
            advice = f"a trait value may hold another type, or nothing: add {last_arm}"
        elif guarded:
            advice = f"an arm with a guard covers nothing: {advice}"
        message, facts = f"this `match` does not cover {listed}", (MissingArms(tuple(coverage.missing)),)
        checker.report(Code.NON_EXHAUSTIVE_MATCH, node.subject, message, help=advice, facts=facts)
