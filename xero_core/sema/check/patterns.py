"""The patterns of `match` and `is`. Their bindings are declared in the current scope."""

from __future__ import annotations

from typing import assert_never

from xero_core.diagnostics.codes import Code
from xero_core.sema.check import tuples
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import both_sides, coerce, mismatch
from xero_core.sema.check.literals import find_field_once, struct_named
from xero_core.sema.check.references import bind_references
from xero_core.sema.check.variants import variant_named
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.constants.constant_folding import fold
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Field, Local, LocalKind
from xero_core.sema.model.types import (
    BOOL,
    CHAR,
    ERROR,
    STRING,
    BaseNominalType,
    BasePlaceholder,
    IntegerType,
    TraitType,
    Type,
)
from xero_core.sema.model.values import Value, VariantValue
from xero_core.sema.patterns.pattern_matrix import inner_types
from xero_core.sema.resolve.members import field_type, payload_types, variant_number
from xero_core.sema.rules.conversions import could_be_same
from xero_core.sema.rules.traits import describe_unmet, satisfies
from xero_core.syntax import nodes


def check_subject(checker: Checker, node: nodes.Expression, keyword: str) -> tuple[typed.Expression, Type]:
    """What is matched, and the type to check its patterns against."""
    subject = checker.decided(checker.value(node))
    if subject.resolved_type is types.STRINGVIEW:
        subject = coerce(checker, subject, STRING)
    type = subject.resolved_type
    is_plain = isinstance(type, IntegerType) or type in (BOOL, CHAR, STRING)
    if is_plain or isinstance(type, (BaseNominalType, types.TupleType, BasePlaceholder)):
        return subject, type
    message = (
        f"`{keyword}` takes an integer, `bool`, `char`, `string`, tuple, enum, struct or trait value, not `{type}`"
    )
    checker.report(Code.TYPE_MISMATCH, node, message)
    return subject, ERROR


def check_whole_pattern(checker: Checker, node: nodes.Pattern, subject: typed.Expression, type: Type) -> typed.Pattern:
    """The pattern of an `is` or an arm, given what `check_subject` gave."""
    pattern = check_pattern(checker, node, type)
    bind_references(checker, pattern, subject)
    return pattern


def check_pattern(checker: Checker, node: nodes.Pattern, type: Type) -> typed.Pattern:
    """A pattern that is wrong has the error type."""
    match node:
        case nodes.ValuePattern():
            written, value = _check_value(checker, node.value, type)
            return typed.ValuePattern(node, ERROR if written.resolved_type is ERROR else type, value, written)
        case nodes.PayloadPattern():
            return _check_payloads(checker, node, type)
        case nodes.BindingPattern():
            named = types.reference_to(type) if node.is_reference and type is not ERROR else type
            return typed.BindingPattern(node, type, declare_binding(checker, node, node.name, named))
        case nodes.StructPattern():
            return _check_fields(checker, node, type)
        case nodes.TuplePattern():
            wanted = tuples.parts_to_take(checker, node, len(node.parts), type)
            parts = [check_pattern(checker, *pair) for pair in zip(node.parts, wanted.types, strict=True)]
            return typed.TuplePattern(node, type if wanted.is_valid else ERROR, tuple(parts))
        case nodes.RangePattern():
            return _check_range(checker, node, type)
        case nodes.TypePattern():
            return _check_content(checker, node, type)
        case nodes.AlternativesPattern():
            return _check_alternatives(checker, node, type)
        case nodes.WildcardPattern():
            return typed.WildcardPattern(node, type)
        case _:
            assert_never(node)


def declare_binding(checker: Checker, node: nodes.Node, name: nodes.Name, type: Type) -> Local:
    local = Local(checker.unit, node, name, LocalKind.BINDING, type)
    local.visible_from = name.end
    checker.declare(local)
    return local


def _check_value(checker: Checker, node: nodes.Expression, type: Type) -> tuple[typed.Expression, Value | None]:
    written = checker.value(node, type)
    found = written.resolved_type
    if not could_be_same(found, type) and not _widens(found, type):
        advice = f"test its content with a type pattern, such as `x: {found}`" if isinstance(type, TraitType) else ""
        return mismatch(checker, written, type, advice), None
    if types.is_undecided(found) and not isinstance(type, BasePlaceholder):
        written = coerce(checker, written, type)
    value = fold(written)
    if value is None and not found.is_vague and not isinstance(written, typed.ConstantUse | typed.Unresolved):
        advice = "a name at the top of a pattern must be a constant" if isinstance(node, nodes.Name) else ""
        checker.report(Code.NOT_CONSTANT, node, "this is not known at compile time", help=advice)
    elif value is not None and (part := _incomparable_part(value, found)):
        checker.report(Code.TYPE_MISMATCH, node, f"a pattern cannot compare a value of type `{part}`")
        value = None
    elif isinstance(value, int) and _widens(found, type):
        value = to_number(value, type)
    return written, value


def _widens(found: Type, type: Type) -> bool:
    if not isinstance(found, IntegerType):
        return False
    if isinstance(type, IntegerType):
        return found is not type and type.includes(found)
    return found.bits < 64 and isinstance(type, types.FloatType)


def _incomparable_part(value: Value, type: Type) -> Type | None:
    if isinstance(value, VariantValue):
        parts = zip(value.payloads, inner_types(type, value.number), strict=True)
    elif isinstance(value, tuple) and isinstance(type, (types.StructType, types.TupleType)):
        parts = zip(value, inner_types(type, 0), strict=True)
    else:
        is_plain = isinstance(type, (types.EnumType, BasePlaceholder)) or type in (BOOL, CHAR, STRING)
        return None if is_plain or type in types.NUMERIC_TYPES else type
    return next(filter(None, [_incomparable_part(part, part_type) for part, part_type in parts]), None)


def _check_range(checker: Checker, node: nodes.RangePattern, type: Type) -> typed.Pattern:
    if not isinstance(type, (IntegerType, BasePlaceholder)) and type is not CHAR:
        checker.report(Code.TYPE_MISMATCH, node, f"a range pattern takes an integer or a `char`, not `{type}`")
        type = ERROR
    left, low = _check_value(checker, node.left, type)
    right, high = _check_value(checker, node.right, ERROR if left.resolved_type is ERROR else type)
    if ERROR in (left.resolved_type, right.resolved_type):
        type = ERROR
    if not type.is_vague and _is_above(low, high):
        checker.report(Code.EMPTY_RANGE, node, "this range is empty: it starts above its end", help="swap its bounds")
    return typed.RangePattern(node, type, low, high, (left, right))


def _is_above(low: Value | None, high: Value | None) -> bool:
    if isinstance(low, str) and isinstance(high, str):
        return low > high
    return isinstance(low, int) and isinstance(high, int) and low > high


def _check_alternatives(checker: Checker, node: nodes.AlternativesPattern, type: Type) -> typed.Pattern:
    # A binding here is a syntax error. It is still declared, and may be repeated, so that nothing follows from it.
    variables = checker.scope.variables
    misplaced: dict[str, Local] = {}
    alternatives = []
    for alternative in node.alternatives:
        checker.scope.variables = {}
        alternatives.append(check_pattern(checker, alternative, type))
        misplaced |= checker.scope.variables
    checker.scope.variables = variables
    variables |= misplaced
    return typed.AlternativesPattern(node, type, tuple(alternatives))


def _check_payloads(checker: Checker, node: nodes.PayloadPattern, type: Type) -> typed.Pattern:
    found = variant_named(checker, node.path, type)
    if found is None:
        return _unresolved(node, [check_pattern(checker, payload, ERROR) for payload in node.payloads])
    named, variant = found
    owner, is_valid = _owner(checker, node.path, named, type)
    wanted = payload_types(variant, owner)
    if len(wanted) != len(node.payloads) or not wanted or not node.complete:
        if is_valid and node.complete and not variant.is_damaged:
            _report_payload_count(checker, node, f"{variant.owner.name}::{variant.name}", len(wanted))
        wanted, is_valid = (*wanted, *[ERROR] * len(node.payloads)), False
    payloads = [check_pattern(checker, payload, one) for payload, one in zip(node.payloads, wanted, strict=False)]
    return typed.VariantPattern(node, type if is_valid else ERROR, variant, variant_number(variant), tuple(payloads))


def _report_payload_count(checker: Checker, node: nodes.PayloadPattern, name: str, count: int) -> None:
    if count:
        message = f"`{name}` has {count} payload{'s' * (count > 1)}, not {len(node.payloads)}"
        advice = "write `_` for a payload that does not matter" if count > len(node.payloads) else ""
    else:
        message, advice = f"`{name}` has no payloads", "leave out the parentheses"
    checker.report(Code.ARGUMENT_COUNT, node, message, help=advice)


def _check_fields(checker: Checker, node: nodes.StructPattern, type: Type) -> typed.Pattern:
    named, is_valid = _owner(checker, node.path, struct_named(checker, node.path, node.type_arguments, type), type)
    fields = []
    strays = []
    seen: dict[Field, nodes.Name] = {}
    for written in node.fields:
        if field := find_field_once(checker, named, written.name, seen):
            inner = check_pattern(checker, written.pattern, field_type(field, named))
            fields.append(typed.FieldPattern(written, field, inner))
        else:
            strays.append(check_pattern(checker, written.pattern, ERROR))
    pattern = typed.StructPattern(node, type if is_valid and len(seen) == len(node.fields) else ERROR, tuple(fields))
    return _unresolved(node, [pattern, *strays]) if strays else pattern


def _owner(checker: Checker, path: nodes.Node, named: Type, type: Type) -> tuple[Type, bool]:
    """The type that a pattern names, with the subject's type arguments, and whether the subject can be one."""
    fits = could_be_same(named, type)
    if not fits:
        checker.report(Code.TYPE_MISMATCH, path, both_sides(type, named))
    elif isinstance(named, BaseNominalType) and not isinstance(type, BasePlaceholder):
        return (type if named.is_vague else named), True
    unknown = types.unknown_like(type) if fits else ERROR
    return types.substitute(named, {types.UNDECIDED: unknown}), fits and named is not ERROR


def _check_content(checker: Checker, node: nodes.TypePattern, type: Type) -> typed.Pattern:
    tested = checker.types.field(node.type, "the content of a trait value")
    if not isinstance(type, (TraitType, BasePlaceholder)):
        message = f"a type pattern takes a trait value, such as an `any`, not `{type}`"
        checker.report(Code.TYPE_MISMATCH, node, message)
        type = ERROR
    elif isinstance(tested, TraitType):
        message = f"a type pattern is exact, and no content has the type `{tested}`, which is a trait"
        checker.report(Code.TYPE_MISMATCH, node.type, message)
        type = ERROR
    elif isinstance(type, TraitType) and not tested.is_vague and not satisfies(tested, type):
        checker.findings.report_violations([describe_unmet(tested, type)], node.type)
        type = ERROR
    local = declare_binding(checker, node, node.name, tested) if node.name else None
    return typed.TypePattern(node, ERROR if types.has_error(tested) else type, tested, local)


def _unresolved(node: nodes.Pattern, parts: list[typed.Pattern]) -> typed.Pattern:
    """Keeps the parts of a wrong pattern in the tree, for the editor."""
    return typed.AlternativesPattern(node, ERROR, tuple(parts))
