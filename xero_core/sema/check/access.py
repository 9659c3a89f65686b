"""Reaching into a value: `a.field`, and the lookup behind `a.method()`."""

from functools import partial

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.container_advice import as_array, only_for_arrays
from xero_core.sema.check.enum_advice import unwrapping_advice
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Universe
from xero_core.sema.model.symbols import Field, Signature
from xero_core.sema.model.types import ERROR, BaseNominalType, BasePlaceholder, Type
from xero_core.sema.resolve.after_dot import all_after_dot, functions_after_dot
from xero_core.sema.resolve.members import (
    field_named,
    field_type,
    is_withheld,
    member_names,
    methods_named,
    static_methods,
)
from xero_core.sema.resolve.suggestions import Choices
from xero_core.sema.resolve.written_types import type_argument_count_message
from xero_core.syntax import nodes


def check_member(checker: Checker, node: nodes.Member, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    return check_field(checker, node, checker.decided(checker.value(node.base)))


def check_field(checker: Checker, node: nodes.Member, base: typed.Expression) -> typed.Expression:
    if names_a_part(base.resolved_type, node.name):
        return _check_part(checker, node, base)
    if field := find_field(checker, base.resolved_type, node.name):
        if node.type_arguments:
            checker.report(Code.TYPE_ARGUMENT_COUNT, node.name, type_argument_count_message(field.name, 0, 1))
        return typed.FieldAccess(node, field_type(field, base.resolved_type), base, field)
    return typed.Unresolved(node, type_after_failure(base), (base,))


def names_a_part(owner: Type, name: nodes.Name) -> bool:
    """Whether it is the number after the dot in `pair.0`."""
    return isinstance(owner, types.TupleType) and name.text.isdigit()


def find_field(checker: Checker, owner: Type, name: nodes.Name) -> Field | None:
    field = field_named(owner, name.text)
    if field is None and _is_surely_absent(owner, name):
        advice = ""
        universe = checker.module.universe
        if methods_named(checker.prelude, owner, name.text) or functions_after_dot(universe, owner, name.text):
            advice = f"`{name.text}` is a method; call it with `{name.text}(...)`"
        elif isinstance(owner, types.TupleType) and owner.parts:
            advice = "the parts of a tuple have numbers for names: `.0`, `.1` and so on"
        elif _is_member_of_value(checker, owner, name.text):
            advice = unwrapping_advice(owner)
        checker.report(Code.UNDEFINED_MEMBER, name, f"`{owner}` has no field `{name.text}`", help=advice)
        checker.findings.note_choices(name, Choices(partial(member_names, checker.prelude, owner)))
    return field


def find_methods(checker: Checker, owner: Type, name: nodes.Name) -> tuple[Signature, ...]:
    has_none = isinstance(owner, BasePlaceholder) or is_withheld(owner, name.text)
    methods = () if has_none else methods_named(checker.prelude, owner, name.text)
    if not methods and _is_surely_absent(owner, name):
        advice = ""
        if field_named(owner, name.text):
            advice = f"`{name.text}` is a field; leave out the parentheses"
        elif isinstance(owner, BaseNominalType) and static_methods(owner, name.text):
            advice = f"`{name.text}` is `static`; call it as `{owner}::{name.text}(...)`"
        elif _is_member_of_value(checker, owner, name.text):
            advice = unwrapping_advice(owner)
        elif (array := as_array(owner)) and functions_after_dot(checker.module.universe, array, name.text):
            is_misnamed = types.is_set(owner) and name.text == "contains"  # A set's `has` is suggested instead.
            advice = "" if is_misnamed else only_for_arrays(f"`{name.text}`")
        checker.report(Code.UNDEFINED_MEMBER, name, f"`{owner}` has no method `{name.text}`", help=advice)
        checker.findings.note_choices(name, Choices(partial(_names_after_dot, checker.module.universe, owner)))
    return methods


def type_after_failure(base: typed.Expression) -> Type:
    """A lookup on a placeholder is left to each specialisation; any other that fails has been reported."""
    return types.unknown_like(base.resolved_type) if isinstance(base.resolved_type, BasePlaceholder) else ERROR


def _names_after_dot(universe: Universe, owner: Type) -> list[str]:
    return [*member_names(universe.prelude, owner), *[one.name for one in all_after_dot(universe, owner)]]


def _is_member_of_value(checker: Checker, owner: Type, name: str) -> bool:
    """Whether the owner is an `option` or a `result` whose value has the member."""
    if not types.is_fallible(owner) or owner.parts[0].is_vague:
        return False
    is_part = isinstance(owner.parts[0], types.TupleType) and name.isdigit()
    return is_part or name in _names_after_dot(checker.module.universe, owner.parts[0])


def _check_part(checker: Checker, node: nodes.Member, base: typed.Expression) -> typed.Expression:
    type = base.resolved_type
    if node.name.text not in map(str, range(len(type.parts))):
        advice = f"its parts are numbered from 0 to {len(type.parts) - 1}" if type.parts else ""
        checker.report(Code.UNDEFINED_MEMBER, node.name, f"`{type}` has no part `{node.name.text}`", help=advice)
        return typed.Unresolved(node, ERROR, (base,))
    if node.type_arguments:
        checker.report(Code.TYPE_ARGUMENT_COUNT, node.name, type_argument_count_message(node.name.text, 0, 1))
    index = int(node.name.text)
    return typed.FieldAccess(node, type.parts[index], base, index)


def _is_surely_absent(owner: Type, name: nodes.Name) -> bool:
    if isinstance(owner, BaseNominalType) and not owner.symbol.syntax.complete:
        return False
    return bool(name.text) and not isinstance(owner, BasePlaceholder)
