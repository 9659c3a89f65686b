"""`fn f(a: T)` becomes `fn f(a: T&)`, and each `f(x)` becomes `f(&x)`."""

from collections import defaultdict
from typing import NamedTuple

from xero_core.mir.type_facts import TypeTable
from xero_core.sema.effects import Effects, Location
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.places import is_reference
from xero_core.sema.model.symbols import Function
from xero_core.sema.model.types import is_reference_or_view, is_view
from xero_core.sema.program import body_of
from xero_core.sema.semantics import signature_of
from xero_core.workspace import Workspace
from xero_lsp.ide.actions.by_reference.uses import (
    can_be_reference,
    is_last_use,
    modules_that_may_use,
    variable_under,
)
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.find.occurrences import occurrences_of


class Parameter(NamedTuple):
    function: Function
    number: int

    @property
    def name(self) -> str:
        return self.function.syntax.header.parameters[self.number].name.text


def changed_parameter_at(site: Site) -> Parameter | None:
    """The by-value parameter at `site`, if its function changes it."""
    body = innermost(site.path, typed.Body)
    for number, local in enumerate(body.parameters if body else ()):
        if body and local.syntax.start <= site.start <= local.syntax.end and not is_reference_or_view(local.type):
            return Parameter(body.signature.function, number) if _is_changed(body, number) else None
    return None


def parameter_edits(workspace: Workspace, parameter: Parameter) -> dict[Module, list[Edit]]:
    """The edits that make the parameter a reference, or none if the meaning of any call might change."""
    function, number = parameter
    if function.module.is_library or not is_called_by_name(function):
        return {}
    written = function.syntax.header.parameters[number]
    if written.default is not None or written.is_variadic:
        return {}
    body = body_of(signature_of(function))
    # A view that a call returns borrows each of its reference arguments.
    if is_view(body.signature.result) or not can_be_reference(body.parameters[number], [body.block]):
        return {}
    calls = _calls_of(workspace, function)
    analyses = {module: EffectAnalysis(module) for module in {site.module for site, _ in calls}}
    if not calls or not all(_can_lend(site, call, number, analyses[site.module]) for site, call in calls):
        return {}
    if not any(TypeTable().facts(call.arguments[number].resolved_type).has_sequence for _, call in calls):
        return {}
    edits: dict[Module, list[Edit]] = defaultdict(list)
    end = function.unit.span_of(written.type).end
    edits[function.module].append(Edit(end, end, "&"))
    for site, call in calls:
        if not is_reference(call.arguments[number]):
            edits[site.module].append(site.inserting(call.arguments[number].syntax.start, "&"))
    return dict(edits)


def is_called_by_name(function: Function) -> bool:
    """Whether a search for its name finds its calls, as it does not for an operator or a function literal."""
    return bool(function.name) and not function.name.startswith("@")


def _is_changed(body: typed.Body, number: int) -> bool:
    return EffectAnalysis(body.unit.module).effects(body.block).changes([Location(body.parameters[number])])


def _calls_of(workspace: Workspace, function: Function) -> list[tuple[Site, typed.Call]]:
    modules = modules_that_may_use(workspace, function.module)
    units = [function.unit] if function.closure else [unit for module in modules for unit in module.units]
    return calls_in(units, function) or []


def calls_in(units: list[Unit], function: Function) -> list[tuple[Site, typed.Call]] | None:
    """The function's calls. None if it is also used as a value, in a macro, or among overloads."""
    calls = []
    for unit, span, _ in occurrences_of([function], units):
        if span == function.span or unit.is_use:
            continue
        site = Site(unit.module, span.start, span.end)
        call = innermost(site.path, typed.Call)
        if site.is_in_macro or call is None or call.signature.function is not function or len(call.candidates) > 1:
            return None
        if not all(site.is_intact(call.syntax) and argument not in site.path for argument in call.arguments):
            return None
        calls.append((site, call))
    return calls


def _can_lend(site: Site, call: typed.Call, number: int, analysis: EffectAnalysis) -> bool:
    order = call.evaluation_order
    place, later = call.arguments[number], [call.arguments[at] for at in order[order.index(number) + 1 :]]
    if (
        not site.is_written(place)
        or variable_under(place) is None
        or analysis.hooks.has_visible_lifetime(place.resolved_type)
    ):
        return False
    # A value is looked up and checked at once; a reference after the later arguments, and after the other references.
    if analysis.effects(place).conflicts_with(analysis.effects(*later)):
        return False
    lent = [*filter(None, [call.receiver]), *[one for one in call.arguments if isinstance(one, typed.Borrow)]]
    if Effects(faults=analysis.effects(place).faults).conflicts_with(Effects(faults=analysis.effects(*lent).faults)):
        return False
    return is_last_use(site.at(place.syntax), place, analysis)
