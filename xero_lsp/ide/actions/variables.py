"""Where a variable is used, and whether it shows where its scope ends."""

from collections.abc import Iterable
from typing import NamedTuple

from xero_core.sema.effects import Part
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.places import Variable, variable_named_by
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Global
from xero_core.sema.model.types import is_reference_or_view, is_view
from xero_core.sema.model.walk import descendants
from xero_core.sema.program import automatic_main
from xero_core.sema.semantics import check_unit
from xero_core.syntax import nodes
from xero_lsp.ide.actions.site import Site, innermost


class UsedGlobals(NamedTuple):
    anywhere: frozenset[Global]
    in_functions: frozenset[Global]


@query
def used_globals(unit: Unit) -> UsedGlobals:
    inside = list(descendants(check_unit(unit).roots))
    bodies = [node for node in inside if isinstance(node, typed.Body)]
    anywhere, in_functions = (
        frozenset(node.variable for node in found if isinstance(node, typed.GlobalUse))
        for found in (inside, descendants(bodies) if unit in unit.module.statement_units else inside)
    )
    return UsedGlobals(anywhere, in_functions)


def units_using(variable: Global) -> list[Unit] | None:
    """None if a function uses it, which may run at any time."""
    users = [unit for unit in variable.module.units if variable in used_globals(unit).anywhere]
    return None if any(variable in used_globals(unit).in_functions for unit in users) else users


def uses_of(variable: Variable, roots: Iterable[typed.Node]) -> list[typed.Node]:
    """The uses of the variable under `roots`, also in inner functions."""
    return [node for node in descendants(roots) if variable_named_by(node) is variable]


def borrows_element(analysis: EffectAnalysis, value: typed.Expression) -> bool:
    """Whether a reference or view that is bound to `value` keeps some sequence from changing its length."""
    return any(Part.ELEMENT in path or Part.ANY in path for _, path in analysis.locations(value))


def holds_borrow(analysis: EffectAnalysis, declaration: typed.Declaration) -> bool:
    """Whether it declares a reference or view that borrows an element until its scope ends."""
    initializer = declaration.initializer
    return initializer is not None and is_reference_or_view(declaration.type) and borrows_element(analysis, initializer)


def is_borrowed_through_main(analysis: EffectAnalysis, declaration: typed.Declaration) -> bool:
    """The scope of a top-level variable takes in the run of `main`."""
    variable = declaration.variable
    return (
        isinstance(variable, Global) and holds_borrow(analysis, declaration) and bool(automatic_main(variable.module))
    )


def holds_noticed_capture(site: Site, code: nodes.Node) -> bool:
    """Whether an inner function captures something only for `code`, and a program can tell that it does.

    Capturing runs a `@copy`, and checks a view.
    """
    function = innermost(site.path, typed.Body)
    closure = function.signature.function.closure if function else None
    if function is None or closure is None:
        return False
    uses = [node for node in descendants([function]) if isinstance(node, typed.LocalUse)]
    kept = {use.local.original for use in uses if not code.start <= use.syntax.start < code.end}
    hooks = EffectAnalysis(site.module).hooks
    return any(
        local.original not in kept and (is_view(local.type) or hooks.has_visible_lifetime(local.type))
        for local in closure.copies
    )


def has_visible_end(analysis: EffectAnalysis, statement: typed.Node) -> bool:
    """Whether it declares something whose release a program can see, or that holds a borrow until then."""
    hooks = analysis.hooks
    if isinstance(statement, typed.FunctionDeclaration):
        return hooks.has_visible_lifetime(statement.local.type)
    if isinstance(statement, typed.Destructuring):
        return any(has_visible_end(analysis, step) for step in statement.steps)
    if not isinstance(statement, typed.Declaration):
        return False
    if statement.initializer is not None and is_reference_or_view(statement.type):
        return borrows_element(analysis, statement.initializer) or hooks.has_visible_temporaries(statement.initializer)
    return hooks.has_visible_lifetime(statement.type)
