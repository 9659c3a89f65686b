"""`match` and its patterns."""

from xero_core.diagnostics.codes import Code
from xero_core.sema import typed, types
from xero_core.sema.arithmetic import to_number
from xero_core.sema.check.blocks import check_block
from xero_core.sema.check.checker import Checker, checks
from xero_core.sema.check.coercion import both_sides, coerce, mismatch
from xero_core.sema.check.literals import find_field_once, struct_named
from xero_core.sema.conversions import could_be_same
from xero_core.sema.exhaustiveness import TooComplexError, coverage_of
from xero_core.sema.folding import fold
from xero_core.sema.members import field_type, fields_of
from xero_core.sema.symbols import Field
from xero_core.sema.types import BOOL, CHAR, ERROR, I32, I64, STRING, IntegerType, NominalType, Placeholder, Type
from xero_core.sema.walk import descendants
from xero_core.syntax import nodes

_MOST_LISTED = 8


@checks(nodes.Match)
def check_match(checker: Checker, node: nodes.Match) -> typed.Statement:
    subject = checker.decided(checker.value(node.subject))
    if subject.resolved_type is types.STRINGVIEW:
        subject = coerce(checker, subject, STRING)
    type = subject.resolved_type
    if not _can_be_matched(type):
        message = f"`match` takes an integer, `bool`, `char`, `string`, enum or struct, not `{type}`"
        checker.report(Code.TYPE_MISMATCH, node.subject, message)
        type = ERROR

    frame = checker.frame
    was_reachable = frame.is_reachable
    falls_through = was_reachable and not node.arms
    arms = []
    for arm in node.arms:
        frame.is_reachable = was_reachable
        arms.append(typed.Arm(arm, _check_pattern(checker, arm.pattern, type), check_block(checker, arm.body)))
        falls_through |= frame.is_reachable
    frame.is_reachable = falls_through

    patterns = [arm.pattern for arm in arms]
    is_cut_short = not node.complete or (isinstance(type, NominalType) and not type.symbol.syntax.complete)
    if not is_cut_short and not type.is_vague and not any(map(_is_unknown, descendants(patterns))):
        _check_coverage(checker, node, type, patterns)
    return typed.Match(node, subject, tuple(arms))


def _can_be_matched(type: Type) -> bool:
    return isinstance(type, (IntegerType, NominalType, Placeholder)) or type in (BOOL, CHAR, STRING)


def _is_unknown(node: typed.Node) -> bool:
    if isinstance(node, typed.ValuePattern) and node.value is None:
        return True
    return isinstance(node, typed.Pattern) and node.resolved_type.is_vague


def _check_pattern(checker: Checker, node: nodes.Pattern, type: Type, is_nested: bool = False) -> typed.Pattern:
    if isinstance(node, nodes.StructPattern):
        return _check_struct_pattern(checker, node, type)
    if not isinstance(node, nodes.ValuePattern):
        return typed.WildcardPattern(node, type)
    if is_nested and isinstance(node.value, nodes.Name):
        advice = f"name a constant by its path, as in `{checker.module.full_name}::{node.value.text}`"
        checker.report(Code.SYNTAX, node, "a bare name cannot stand inside another pattern", help=advice)
        return typed.WildcardPattern(node, ERROR)

    written = checker.value(node.value, type)
    found, value = written.resolved_type, fold(written)
    if not could_be_same(found, type) and not (found is I32 and type in (I64, types.F32, types.F64)):
        return typed.ValuePattern(node, ERROR, None, mismatch(checker, written, type))
    if value is None and not found.is_vague and not isinstance(written, typed.ConstantUse):
        advice = "a pattern is `_`, a literal, a variant, a constant or a struct pattern"
        checker.report(Code.NOT_CONSTANT, node, "this is not known at compile time", help=advice)
    elif value is not None and not _can_be_compared(found):
        checker.report(Code.TYPE_MISMATCH, node, f"a pattern cannot compare a value of type `{found}`")
        value = None
    elif isinstance(value, int) and found is I32 and not type.is_vague:
        value = to_number(value, type)
    return typed.ValuePattern(node, type, value, written)


def _can_be_compared(type: Type) -> bool:
    if isinstance(type, types.StructType):
        return all(_can_be_compared(field_type(field)) for field in fields_of(type))
    return _can_be_matched(type) or type in types.NUMERIC_TYPES


def _check_struct_pattern(checker: Checker, node: nodes.StructPattern, type: Type) -> typed.Pattern:
    named = struct_named(checker, node.path)
    is_valid = named is type
    if not could_be_same(named, type):
        checker.report(Code.TYPE_MISMATCH, node.path, both_sides(type, named))
    fields = []
    seen: dict[Field, nodes.Name] = {}
    for written in node.fields:
        if field := find_field_once(checker, named, written.name, seen):
            pattern = _check_pattern(checker, written.pattern, field_type(field), is_nested=True)
            fields.append(typed.FieldPattern(written, field, pattern))
    return typed.StructPattern(node, type if is_valid and len(seen) == len(node.fields) else ERROR, tuple(fields))


def _check_coverage(checker: Checker, node: nodes.Match, type: Type, patterns: list[typed.Pattern]) -> None:
    try:
        coverage = coverage_of(type, patterns)
    except TooComplexError:
        checker.report(Code.LIMIT_EXCEEDED, node.subject, "these patterns make too many cases to check")
        return
    for index in coverage.unreachable:
        message = "this arm can never run: the arms above cover it"
        checker.report(Code.UNREACHABLE_CODE, node.arms[index].pattern, message)
    if coverage.missing:
        listed = ", ".join(f"`{pattern}`" for pattern in coverage.missing[:_MOST_LISTED])
        if len(coverage.missing) > _MOST_LISTED:
            listed += f" and {len(coverage.missing) - _MOST_LISTED} more"
        message = f"this `match` does not cover {listed}"
        checker.report(Code.NON_EXHAUSTIVE_MATCH, node.subject, message, help="add the missing arms, or `_ => { }`")
