"""`match`: its arms, and whether they cover every value."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check import not_yet
from xero_core.sema.check.blocks import check_block
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.patterns import check_pattern, check_subject
from xero_core.sema.model import typed, types
from xero_core.sema.model.problem_facts import MissingArms
from xero_core.sema.model.types import BaseNominalType, BasePlaceholder, TraitType, Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.patterns.exhaustiveness import TooComplexError, coverage_of
from xero_core.syntax import nodes

_MOST_LISTED = 8


def check_match(checker: Checker, node: nodes.Match) -> typed.Statement:
    subject, type = check_subject(checker, node.subject, "match")
    frame = checker.frame
    was_reachable = frame.is_reachable
    falls_through = was_reachable and not node.arms
    arms = []
    for arm in node.arms:
        frame.is_reachable = was_reachable
        if arm.guard:
            not_yet.expression(checker, arm.guard)
        checker.enter_scope(arm.start, arm.end)
        arms.append(typed.Arm(arm, check_pattern(checker, arm.pattern, type), check_block(checker, arm.body)))
        checker.leave_scope()
        falls_through |= frame.is_reachable
    frame.is_reachable = falls_through

    patterns = [arm.pattern for arm in arms]
    # Recovery in a broken arm may have skipped the arms after it.
    is_whole = node.complete and not any(_is_cut_short(checker, arm) for arm in node.arms)
    if is_whole and _is_known(type) and not any(map(_is_unknown, descendants(patterns))):
        _check_coverage(checker, node, type, patterns)
    return typed.Match(node, subject, tuple(arms))


def _is_cut_short(checker: Checker, arm: nodes.Arm) -> bool:
    return not arm.body.complete if isinstance(arm.body, nodes.Block) else checker.is_damaged(arm.start, arm.end)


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


def _check_coverage(checker: Checker, node: nodes.Match, type: Type, patterns: list[typed.Pattern]) -> None:
    try:
        coverage = coverage_of(type, patterns)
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
        advice = "add the missing arms, or `_ => { }`"
        if isinstance(type, TraitType):
            advice = "a trait value may hold another type, or nothing: add `_ => { }`"
        message, facts = f"this `match` does not cover {listed}", (MissingArms(tuple(coverage.missing)),)
        checker.report(Code.NON_EXHAUSTIVE_MATCH, node.subject, message, help=advice, facts=facts)
