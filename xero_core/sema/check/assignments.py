"""`target = value;` and `target op= value;`."""

from xero_core.diagnostics.codes import Code
from xero_core.sema.check import destructuring
from xero_core.sema.check.arguments import expected_for, make_call
from xero_core.sema.check.call_errors import report_ambiguity
from xero_core.sema.check.changes import Change, note_change
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import coerce
from xero_core.sema.check.operators import apply_binary, operand_hint, right_hint
from xero_core.sema.model import typed, types
from xero_core.sema.model.copies import copy_holding
from xero_core.sema.model.operator_names import BINARY_METHODS
from xero_core.sema.model.places import is_assignable, referent_of, root_of
from xero_core.sema.model.symbols import LocalKind, Signature
from xero_core.sema.model.typed import Store
from xero_core.sema.model.types import ReferenceType, Type
from xero_core.sema.resolve.members import own_methods
from xero_core.sema.rules.conversions import can_take
from xero_core.sema.rules.overloads import best_overloads, is_wrong, parameter_at
from xero_core.syntax import nodes


def check_assignment(checker: Checker, node: nodes.Assignment) -> typed.Statement:
    if isinstance(nodes.unparenthesized(node.target), nodes.TupleLiteral):
        return destructuring.check_tuple_assignment(checker, node)
    assignment = _check_single_assignment(checker, node)
    if copy_holding(assignment.target):
        checker.doubt(assignment)
    return assignment


def _check_single_assignment(checker: Checker, node: nodes.Assignment) -> typed.Assignment:
    target = check_target(checker, node.target)
    if node.operator == "=":
        return assign(checker, node, target, checker.argument(node.value, hint_for(node.value, target)))

    type = target.resolved_type
    method = BINARY_METHODS[node.operator.removesuffix("=")]
    current = typed.TargetValue(node.target, type)
    hint = operand_hint(type)
    operand = checker.argument(node.value, right_hint(current, method, hint))
    operation = apply_binary(checker, node, method, current, operand, hint)
    value, store, signature = _store(checker, node, target, operation)
    return typed.Assignment(node, target, value, store, signature, operation)


def assign(
    checker: Checker, node: nodes.Assignment, target: typed.Expression, given: typed.Expression
) -> typed.Assignment:
    """`target = given;`, of which both sides have been checked."""
    if isinstance(target, typed.Entry):
        value = coerce(checker, referent_of(given), target.resolved_type)
        return typed.Assignment(node, target, value, Store.INSERT, None)
    return typed.Assignment(node, target, *_store(checker, node, target, given))


def check_target(checker: Checker, node: nodes.Expression) -> typed.Expression:
    target = checker.expression(node)
    root = root_of(target)
    is_unknown = isinstance(root, typed.Unresolved) and root.resolved_type.is_vague
    if is_wrong(root) or is_unknown or isinstance(root, typed.UnresolvedCall):
        return target
    if not is_assignable(target):
        message = "only a variable, or a field, element or slice of one, can be assigned"
        checker.report(Code.INVALID_ASSIGNMENT, node, message)
        return typed.Unresolved(node, types.ERROR, (target,))
    note_change(checker, target, Change.ASSIGNMENT)
    if isinstance(root, typed.LocalUse) and root.local.kind is LocalKind.LOOP_VARIABLE and not root.local.subject:
        advice = f"to change the original, declare it as `{root.local.name}&`"
        checker.report(
            Code.LOOP_VARIABLE_ASSIGNED,
            node,
            f"`{root.local.name}` is a fresh copy in each round",
            label="this changes neither the loop nor what it goes over",
            help=advice if root.local.could_be_reference else "",
        )
    return target


def hint_for(value: nodes.Expression, place: typed.Expression) -> Type | None:
    """The type that reaches into a value that is assigned to the place."""
    target = place.resolved_type
    if isinstance(place, typed.Entry):
        return target
    if types.is_view(target):
        element = types.element_type(target)
        if element is None or types.takes_array_literal(element):
            # `[1, 2]` may be the sequence or one element, which only its own type can tell.
            return None
        return types.owning_type(target) if _is_sequence_literal(value) else element
    methods = own_methods(target, "@assign")
    return expected_for(methods[0], 0) if len(methods) == 1 else None if methods else target


def type_taken(place: typed.Expression, value: typed.Expression) -> Type | None:
    """The type that assigning converts a temporary to. None if that is open, or is inferred from the value."""
    target = place.resolved_type
    if isinstance(place, typed.Entry):
        return target
    if types.is_view(target):
        return _written_through(target, value)
    by_value = [one for one in own_methods(target, "@assign") if not isinstance(parameter_at(one, 0), ReferenceType)]
    best = best_overloads(by_value, [value]) if by_value else []
    return target if not best else expected_for(best[0], 0) if len(best) == 1 else None


def _is_sequence_literal(node: nodes.Expression) -> bool:
    match node:
        case nodes.Parenthesized(inner=first) | nodes.Prefix(operand=first) | nodes.Binary(left=first):
            return _is_sequence_literal(first)
    return isinstance(node, nodes.ArrayLiteral)


def _store(
    checker: Checker, node: nodes.Assignment, target: typed.Expression, given: typed.Expression
) -> tuple[typed.Expression, Store, Signature | None]:
    type = target.resolved_type
    value = referent_of(given)
    if types.is_view(type):
        value, store = _write_through_view(checker, type, value)
        return value, store, None
    if methods := own_methods(type, "@assign"):
        site = checker.site_of(node, node.operator_start, node.operator_start + len(node.operator))
        best = best_overloads(methods, [given])
        if len(best) == 1:
            # The change to the target has been noted already, so the call goes without its receiver.
            call = make_call(checker, node, site, best[0], None, [given], methods)
            return call.arguments[0], Store.USER, call.signature
        if best:
            report_ambiguity(checker, site, best, [given])
            return given, Store.REPLACE, None
    return coerce(checker, value, type), Store.REPLACE, None


def _write_through_view(checker: Checker, view: Type, value: typed.Expression) -> tuple[typed.Expression, Store]:
    written = _written_through(view, value)
    return coerce(checker, value, written), Store.FILL if written is types.element_type(view) else Store.SPLICE


def _written_through(view: Type, value: typed.Expression) -> Type:
    """The view's element type if the value fills it, and its owning type if the value is spliced in."""
    owner, element = types.owning_type(view), types.element_type(view)
    assert element is not None
    fills = value.resolved_type is element or (not can_take(value, owner) and can_take(value, element))
    return element if fills else owner
