"""Giving a value to a type or to a reference, with the conversion written into the tree."""

from collections.abc import Sequence
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.changes import Change, note_change, note_method_call
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.container_advice import conversion_advice
from xero_core.sema.check.enum_advice import unwrapping_advice
from xero_core.sema.check.references import keep_view_inside
from xero_core.sema.constants.arithmetic import literal_as_f32
from xero_core.sema.model import typed, types
from xero_core.sema.model.outcomes import WithOutcomes, never_ends, with_outcomes
from xero_core.sema.model.places import could_be_place, is_place, referent_of
from xero_core.sema.model.problem_facts import Mismatch
from xero_core.sema.model.typed import ConversionKind
from xero_core.sema.model.types import ReferenceType, Type
from xero_core.sema.rules.conversions import (
    Rule,
    as_written,
    common_type,
    could_be_same,
    explicit_rule,
    implicit_rule,
    literal_fits,
    parts_as,
    passes_to_outcomes,
)
from xero_core.sema.rules.overloads import is_wrong
from xero_core.sema.rules.traits import describe_unmet, implementation, required_methods, unmet_methods
from xero_core.syntax import nodes

_LONGEST_QUOTATION: Final = 40


def check_against(checker: Checker, node: nodes.Expression, target: Type) -> typed.Expression:
    return coerce(checker, checker.value(node, target), target)


def coerce(checker: Checker, value: typed.Expression, target: Type) -> typed.Expression:
    if value.resolved_type is target:
        return value
    rule = implicit_rule(value, target)
    if rule is not None:
        return apply_rule(checker, value, rule, target)
    if literal_fits(value, target):
        return refit(checker, value, target)
    if isinstance(value, WithOutcomes) and passes_to_outcomes(value, target):
        return coerce_outcomes(checker, value, target)
    if isinstance(target, types.TraitType):
        return _unsatisfied(checker, value, target)
    return mismatch(checker, value, target, _mismatch_advice(checker, value, target))


def pass_argument(checker: Checker, argument: typed.Expression, parameter: Type) -> typed.Expression:
    if isinstance(parameter, ReferenceType):
        return bind_reference(checker, argument, parameter)
    if parameter is types.ANY:
        return checker.decided(referent_of(argument))
    return lend_view(checker, coerce(checker, referent_of(argument), parameter))


def coerce_outcomes(checker: Checker, whole: WithOutcomes, target: Type) -> typed.Expression:
    """Gives the type to each branch, arm or other outcome, so that a mismatch stands at the one that is wrong."""
    values = [as_written(one) for one in whole.values]
    values = [
        with_outcomes(one, target, [])
        if isinstance(one, typed.BlockValue) and never_ends(one)
        else coerce(checker, one, target)
        for one in values
    ]
    return _with_values(checker, whole, target, values)


def _mismatch_advice(checker: Checker, value: typed.Expression, target: Type) -> str:
    found = value.resolved_type
    if types.is_map(target) and isinstance(value, typed.ArrayLiteral) and not value.elements:
        return f"there is no empty map literal; a map without an initializer is empty, as in `m: {target};`"
    is_other_tuple = isinstance(target, types.TupleType) and types.have_same_shape(found, target)
    if is_other_tuple and not isinstance(value, typed.TupleLiteral):
        return "only a literal converts part by part; write one, as in `(t.0, t.1)`"
    if types.is_fallible(found) and common_type(found.parts[0], target) is target:
        return unwrapping_advice(found)
    if advice := conversion_advice(found, target) or _wrapping_advice(checker, value, target):
        return advice
    can_be_cast = target.depth < 2 and not target.is_vague and explicit_rule(value, target) is not None
    return _cast_advice(checker, value.syntax, target) if can_be_cast else ""


def _wrapping_advice(checker: Checker, value: typed.Expression, target: Type) -> str:
    """For a value that would fit if it were put into an `option` or a `result`."""
    if not types.is_fallible(target) or value.resolved_type.is_vague or target.is_vague:
        return ""
    variants = ("option::some",) if types.is_option(target) else ("result::ok", "result::error")
    fitting = [name for name, part in zip(variants, target.parts, strict=True) if implicit_rule(value, part)]
    calls = " or ".join(f"`{name}({quotation(checker, value.syntax)})`" for name in fitting)
    return calls and f"write {calls}"


def _cast_advice(checker: Checker, written: nodes.Node, target: Type) -> str:
    if isinstance(written, nodes.IntegerLiteral) and isinstance(target, types.IntegerType):
        limits = f"`{target}` holds {target.minimum} to {target.maximum}"
        return f"{limits}; `{target}({quotation(checker, written)})` would keep the low bits"
    if isinstance(written, nodes.Assignment):
        return f"convert the result, as in `a = {target}(a {written.operator.removesuffix('=')} b)`"
    return f"convert it with `{target}({quotation(checker, written)})`"


def apply_rule(checker: Checker, value: typed.Expression, rule: Rule, target: Type) -> typed.Expression:
    if rule.kind is None:
        return refit(checker, value, target) if types.is_undecided(value.resolved_type) else value
    if rule.cast is not None:
        checker.require(rule.cast, value.syntax)
        note_method_call(checker, rule.cast, value, value.syntax)
    elif rule.kind is ConversionKind.PRINTED:
        checker.note_printed(value)
    elif rule.kind is ConversionKind.TO_TRAIT and isinstance(target, types.TraitType):
        value = _as_content(checker, checker.decided(value), target)
    elif target is types.F32 and isinstance(value, typed.Literal) and isinstance(value.syntax, nodes.FloatLiteral):
        value = typed.Literal(value.syntax, value.resolved_type, literal_as_f32(value.syntax))
    return typed.Conversion(value.syntax, target, value, rule.kind, signature=rule.cast)


def refit(checker: Checker, literal: typed.Expression, target: Type) -> typed.Expression:
    """Rebuilds a literal with the type arguments of `target`, which it is known to fit."""
    parts = parts_as(literal, target)
    if parts is None:
        return checker.decided(literal) if target is types.ANY else literal
    values = [
        coerce(checker, part, wanted) if parts_as(part, wanted) is None else refit(checker, part, wanted)
        for part, wanted in parts
    ]
    if not types.is_undecided(target):
        target = checker.types.admit(target, literal.syntax)
    match literal:
        case typed.VariantUse():
            return typed.VariantUse(literal.syntax, target, literal.variant, literal.number, tuple(values))
        case typed.TupleLiteral():
            return typed.TupleLiteral(literal.syntax, target, tuple(values))
        case typed.StructLiteral():
            fields = [
                typed.FieldValue(field.syntax, field.field, value)
                for field, value in zip(literal.fields, values, strict=True)
            ]
            return typed.StructLiteral(literal.syntax, target, tuple(fields))
        case typed.MapLiteral():
            return map_literal(literal.syntax, target, [pair.syntax for pair in literal.pairs], values)
    if isinstance(literal, WithOutcomes):
        return _with_values(checker, literal, target, values)
    assert isinstance(literal, typed.ArrayLiteral), "each kind that `parts_as` takes apart is rebuilt here"
    return typed.ArrayLiteral(literal.syntax, target, tuple(values))


def map_literal(
    syntax: nodes.Node, type: Type, written: Sequence[nodes.Node], parts: list[typed.Expression]
) -> typed.MapLiteral:
    """`parts` has the key and then the value of each written pair."""
    return typed.MapLiteral(syntax, type, tuple(map(typed.MapPair, written, parts[::2], parts[1::2])))


def bind_reference(checker: Checker, given: typed.Expression, target: ReferenceType) -> typed.Expression:
    place = referent_of(given)
    if is_wrong(place):
        return given
    stands_before_dot = given is not place and given.syntax is place.syntax
    if not stands_before_dot and not require_place(checker, place):
        return typed.Unresolved(given.syntax, types.ERROR, (given,))
    if not could_be_same(place.resolved_type, target.referent):
        return mismatch(checker, given, target, "a reference needs a place of exactly its type")
    return given if isinstance(given, typed.Borrow) else borrow(checker, place, place.syntax)


def require_place(checker: Checker, value: typed.Expression) -> bool:
    if is_place(value) or could_be_place(value):
        return True
    checker.report(
        Code.NOT_A_PLACE,
        value.syntax,
        "a reference needs a variable, a field or an element",
        label="this is a temporary value",
        help="store it in a variable first",
    )
    return False


def borrow(checker: Checker, place: typed.Expression, site: nodes.Node) -> typed.Borrow:
    note_change(checker, place, Change.REFERENCE)
    return typed.Borrow(site, types.reference_to(place.resolved_type), place)


def lend_view(checker: Checker, value: typed.Expression) -> typed.Expression:
    """Notes that a view given to a variable or a parameter may be used to change its owner."""
    if value.resolved_type.is_view:
        note_change(checker, value, Change.VIEW)
    return value


def mismatch(checker: Checker, value: typed.Expression, target: Type, advice: str = "") -> typed.Expression:
    if not is_wrong(value) and not types.has_error(target):
        sides = both_sides(target, value.resolved_type)
        checker.report(
            Code.TYPE_MISMATCH, value.syntax, sides, help=advice, facts=(Mismatch(target, value.resolved_type),)
        )
    return typed.Unresolved(value.syntax, types.ERROR, (value,))


def both_sides(expected: Type, found: Type) -> str:
    are_spelt_alike = str(expected) == str(found)
    return f"expected `{expected.spell(are_spelt_alike)}`, found `{found.spell(are_spelt_alike)}`"


def quotation(checker: Checker, node: nodes.Node) -> str:
    """The user's own text, for a suggestion, if it is short enough to repeat."""
    text = checker.text_of(node) if node.end - node.start <= _LONGEST_QUOTATION else "..."
    return text if text.isprintable() else "..."


def _with_values(checker: Checker, whole: WithOutcomes, type: Type, values: list[typed.Expression]) -> typed.Expression:
    if isinstance(whole, typed.Conditional):
        branches = zip(whole.branches, values, strict=False)
        values = [*[keep_view_inside(checker, branch.condition, value) for branch, value in branches], values[-1]]
    return with_outcomes(whole, types.ERROR if any(map(is_wrong, values)) else type, values)


def _as_content(checker: Checker, value: typed.Expression, trait: types.TraitType) -> typed.Expression:
    """Makes the value a trait value's content. It may then be printed, and any of the trait's methods called."""
    value = coerce(checker, value, types.owning_type(value.resolved_type))
    checker.note_printed(value)
    for required in () if value.resolved_type.is_vague else required_methods(trait):
        if method := implementation(value.resolved_type, required):
            checker.require(method, value.syntax)
            if method.function.is_native:
                checker.note_comparison(value.resolved_type, method.name, value.syntax)
    return value


def _unsatisfied(checker: Checker, value: typed.Expression, trait: types.TraitType) -> typed.Expression:
    content = types.owning_type(value.resolved_type)
    related = tuple((method.function, "required here") for method in unmet_methods(content, trait))
    checker.findings.report_violations([describe_unmet(content, trait)], value.syntax, related)
    return typed.Unresolved(value.syntax, types.ERROR, (value,))
