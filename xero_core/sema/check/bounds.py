"""Calls of a trait's method on a value whose type is a parameter with that bound.

In `fn f[=T: shape=](s: T) { s.scale(by = 2); }`, the name `by` and any default are those that `shape` declares, as they
are for a trait value. A specialisation sees only the concrete type, so it asks the generic body which calls these are.
"""

from collections.abc import Hashable

from xero_core.sema.check.arguments import (
    call_overload,
    check_arguments,
    names_given,
    note_named_arguments,
    unresolved_call,
)
from xero_core.sema.check.call_errors import report_wrong_name
from xero_core.sema.check.changes import note_method_call
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.operators import finish_method_call, negated
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import BindingType, Type
from xero_core.sema.resolve.members import own_methods
from xero_core.sema.resolve.written_types import bound_of
from xero_core.sema.rules.overloads import CallForm, best_overloads
from xero_core.sema.rules.traits import implementation
from xero_core.syntax import nodes


def call_through_bound(
    checker: Checker, node: nodes.Call, name: nodes.Name, receiver: typed.Expression, expected: Type | None
) -> typed.Expression | None:
    """Checks a method call against the receiver's bound. It gives None for an ordinary call of an own method."""
    type = receiver.resolved_type
    if isinstance(type, BindingType):
        trait = bound_of(type.declaration) if type.declaration else None
        promised = own_methods(trait, name.text) if trait else ()
        if trait and name.text == "@copy" and not node.arguments:
            return typed.Unresolved(node, type, (receiver,))  # A copy has the same bound.
        return _call_as_written(checker, node, promised, receiver, expected) if promised else None
    if not checker.calls_as_written or not (promised := checker.calls_as_written.get(_keys(checker, node)[-1], ())):
        return None
    _note_call(checker, node, promised)  # The specialisations of a generic inner function ask this check in turn.
    call = call_overload(checker, node, name, promised, None, expected)
    method = implementation(type, call.signature) if isinstance(call, typed.Call) else None
    if method is None or not isinstance(call, typed.Call):
        return unresolved_call(node, promised, receiver, call.arguments)
    checker.require(method, name)
    note_method_call(checker, method, receiver, name)
    call = call.with_operands(receiver, call.arguments)
    is_negated, call.signature = method.name != name.text, method
    return negated(checker, call) if is_negated else finish_method_call(checker, call)


def _call_as_written(
    checker: Checker,
    node: nodes.Call,
    promised: tuple[Signature, ...],
    receiver: typed.Expression,
    expected: Type | None,
) -> typed.Expression:
    arguments = check_arguments(checker, node, promised, expected)
    names, count = names_given(node), len(arguments)
    if names and node.complete:
        report_wrong_name(checker, promised, names, count - len(names))
    spelt = tuple([name.text for name in names])
    fitting = best_overloads(promised, arguments, CallForm(spelt))
    note_named_arguments(checker, names, fitting or promised)
    if names or any(count < len(one.parameters) for one in fitting):
        _note_call(checker, node, promised)
    return unresolved_call(node, promised, receiver, arguments, CallForm(spelt))


def _note_call(checker: Checker, node: nodes.Call, promised: tuple[Signature, ...]) -> None:
    checker.findings.calls_through_bounds |= dict.fromkeys(_keys(checker, node), promised)


def _keys(checker: Checker, node: nodes.Node) -> list[Hashable]:
    """The keys by which other checks know the node, though each check expands macros and defaults anew.

    The last is for a check that starts from the same syntax as this one. The others are for the specialisations of a
    function that an expansion declares, which start from that expansion's copy.
    """
    origin = checker.findings.origins.get(node)
    if origin is None:
        return [node]
    if isinstance(origin.expansion.source, Function):
        return [node, origin.written]
    return [node, *[(key, origin.written) for key in _keys(checker, origin.expansion.call)]]
