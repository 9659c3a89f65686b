"""Giving a value to a type or to a reference, with the conversion written into the tree."""

from xero_core.diagnostics.codes import Code
from xero_core.sema import typed, types
from xero_core.sema.check.changes import note_change, note_method_call
from xero_core.sema.check.checker import Checker
from xero_core.sema.conversions import Rule, as_written, could_be_same, explicit_rule, implicit_rule
from xero_core.sema.overloads import is_wrong
from xero_core.sema.places import is_place, referent_of
from xero_core.sema.types import ReferenceType, Type
from xero_core.syntax import nodes

_LONGEST_QUOTATION = 40


def check_against(checker: Checker, node: nodes.Expression, target: Type) -> typed.Expression:
    return coerce(checker, checker.value(node, target), target)


def coerce(checker: Checker, value: typed.Expression, target: Type) -> typed.Expression:
    if value.resolved_type is target:
        return value
    rule = implicit_rule(value, target)
    if rule is not None:
        return apply_rule(checker, value, rule, target)
    can_be_cast = isinstance(target, types.BasicType) and explicit_rule(value, target) is not None
    advice = f"convert it with `{target}({quotation(checker, value.syntax)})`" if can_be_cast else ""
    return mismatch(checker, value, target, advice)


def apply_rule(checker: Checker, value: typed.Expression, rule: Rule, target: Type) -> typed.Expression:
    if rule.kind is None:
        return refit(checker, value, target) if types.is_undecided(value.resolved_type) else value
    if rule.cast is not None:
        note_method_call(checker, rule.cast, value, value.syntax)
    return typed.Conversion(value.syntax, target, value, rule.kind, signature=rule.cast)


def refit(checker: Checker, literal: typed.Expression, target: Type) -> typed.Expression:
    """An array literal over again, with the element type of `target`, which it is known to fit."""
    if not isinstance(literal, typed.ArrayLiteral) or not types.is_array(target):
        return checker.decided(literal) if target is types.ANY else literal
    wanted = target.parts[0]
    elements = [
        refit(checker, element, wanted) if isinstance(element, typed.ArrayLiteral) else coerce(checker, element, wanted)
        for element in map(as_written, literal.elements)
    ]
    return typed.ArrayLiteral(literal.syntax, target, tuple(elements))


def bind_reference(checker: Checker, given: typed.Expression, target: ReferenceType) -> typed.Expression:
    place = referent_of(given)
    if is_wrong(place):
        return given
    if not require_place(checker, place):
        return typed.Unresolved(given.syntax, types.ERROR, (given,))
    if not could_be_same(place.resolved_type, target.referent):
        return mismatch(checker, given, target, "a reference needs a place of exactly its type")
    return given if isinstance(given, typed.Borrow) else borrow(checker, place, place.syntax)


def require_place(checker: Checker, value: typed.Expression) -> bool:
    if is_place(value) or isinstance(value, typed.Unresolved):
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
    note_change(checker, place, "bound to a reference")
    return typed.Borrow(site, types.reference_to(place.resolved_type), place)


def lend_view(checker: Checker, value: typed.Expression) -> typed.Expression:
    """For what is given to a variable or a parameter: if that is a view, its owner can be written through it."""
    if types.is_view(value.resolved_type):
        note_change(checker, value, "sliced into a view")
    return value


def mismatch(checker: Checker, value: typed.Expression, target: Type, advice: str = "") -> typed.Expression:
    if not is_wrong(value) and not types.has_error(target):
        sides = both_sides(target, value.resolved_type)
        checker.report(Code.TYPE_MISMATCH, value.syntax, sides, help=advice)
    return typed.Unresolved(value.syntax, types.ERROR, (value,))


def both_sides(expected: Type, found: Type) -> str:
    are_spelt_alike = str(expected) == str(found)
    return f"expected `{expected.spell(are_spelt_alike)}`, found `{found.spell(are_spelt_alike)}`"


def quotation(checker: Checker, node: nodes.Node) -> str:
    """The user's own text, for a suggestion, if it is short enough to repeat."""
    text = checker.text_of(node) if node.end - node.start <= _LONGEST_QUOTATION else "..."
    return text if text.isprintable() else "..."
