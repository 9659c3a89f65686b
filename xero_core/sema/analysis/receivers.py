"""Whether a method changes `self`, and so may not be called on a constant or a capture."""

from typing import Final

from xero_core.diagnostics.record import Problem
from xero_core.sema.check import check_specialisation, check_unit
from xero_core.sema.check.changes import Change, read_only_problem
from xero_core.sema.check.units import query_owner_of
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Signature, TypeSymbol
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.members import methods_for, methods_named
from xero_core.sema.resolve.reachable import Reachable
from xero_core.sema.rules.traits import implementation, required_methods, satisfying_types

_MOST_SPECIALISATIONS: Final = 2_000
"""Where a search gives up, since a generic method may call ever larger specialisations."""

_Question = tuple[Signature, tuple[Module, ...]]
"""A method, and the modules whose types a trait value is taken to hold where it is called."""


def read_only_problems(findings: Findings) -> list[Problem]:
    """The calls on constants and captures whose method may change its receiver.

    A trait's method does if that of any built-in type does, or of a type in the trait's module, in the caller's, or in
    one that the calling code names.
    """
    named = tuple(dict.fromkeys(findings.imports)) if findings.read_only_calls else ()
    return [
        read_only_problem(call.receiver, call.site, Change.METHOD_CALL, call.signature.name)
        for call in findings.read_only_calls
        if _CHANGES.finds((call.signature, (call.receiver.unit.module, *named)))
    ]


def _examine(question: _Question) -> tuple[list[bool], list[_Question]]:
    """Whether the method or a specialisation that it calls changes `self`; if not, what else they call on it."""
    method, modules = question
    seen = {method}
    pending = [method]
    successors: list[_Question] = []
    while pending and len(seen) - len(successors) <= _MOST_SPECIALISATIONS:
        current = pending.pop()
        if current.template and current.is_generic:
            current = current.template
        if current.function.is_required:
            if types.is_view(current.result) or _built_in_changes(current):
                return [True], []
            called = implementations(current, *modules)
        else:
            checked = check_specialisation(current) if current.template else check_unit(current.function.unit)
            if current in checked.findings.receiver_changes:
                return [True], []
            called = checked.findings.receiver_calls.get(current, [])
        for callee in called:
            if callee not in seen:
                seen.add(callee)
                if callee.template or callee.function.module.declares_builtins:
                    pending.append(callee)
                else:
                    successors.append((callee, modules))
    return [], successors


_CHANGES: Final = Reachable(_examine, lambda question: query_owner_of(question[0]))


def implementations(required: Signature, *homes: Module) -> list[Signature]:
    """The methods that a call of a trait's method may run, of the types in its module and in `homes`."""
    trait = required.function.owner
    assert trait is not None
    modules = dict.fromkeys((trait.module, *homes))
    found = [implementation(type, required) for module in modules for type in satisfying_types(module, trait.type)]
    generic = [one.type for module in modules for one in module.type_symbols.get() if one.type_parameters]
    possible, prelude = [type for type in generic if _could_satisfy(type, trait)], trait.module.universe.prelude
    found += [method for type in possible for method in methods_for(prelude, type, required.name)]
    return [method for method in found if method and not method.function.is_native]


def _could_satisfy(type: types.Type, trait: TypeSymbol) -> bool:
    """Whether the type has each of the trait's methods. Only names count, since types depend on its arguments."""
    prelude = trait.module.universe.prelude
    return all(methods_for(prelude, type, required.name) for required in required_methods(trait.type))


def _built_in_changes(required: Signature) -> bool:
    trait = required.function.owner
    assert trait is not None
    containers = (
        types.STRING,
        types.array_of(types.I32),
        types.parametric(types.Constructor.MAP, (types.I32, types.I32)),
        types.parametric(types.Constructor.SET, (types.I32,)),
    )
    return any(
        method.function.native_facts.changes and method.result is required.result
        for container in containers
        if _could_satisfy(container, trait)
        for method in methods_named(trait.module.universe.prelude, container, required.name)
    )
