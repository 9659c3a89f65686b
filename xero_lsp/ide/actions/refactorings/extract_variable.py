"""`println(a * b + 1);` becomes `value: i32 = a * b; println(value + 1);`."""

from collections.abc import Iterator

from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import is_used_as_place
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import bindings_in
from xero_core.sema.model.places import is_place, variable_named_by
from xero_core.sema.model.walk import descendants
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.refactorings.evaluation import (
    copy_can_stand_in,
    may_be_retyped,
    timing_of,
)
from xero_lsp.ide.actions.refactorings.selection import SelectedExpression, selected_expression
from xero_lsp.ide.actions.site import Site, is_unbraced_body
from xero_lsp.ide.actions.variables import borrows_element
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import separator_at
from xero_lsp.ide.shared.show.type_text import written_type


def extract_variable(site: Site) -> Iterator[Proposal]:
    """Proposes a variable of the expression's own type, and then one of the type that it is converted to."""
    selected = selected_expression(site)
    if selected is None or selected.value.resolved_type is types.NONE:
        return
    analysis, name = EffectAnalysis(site.module), site.free_name("value")
    for value in dict.fromkeys((selected.value, selected.converted)):
        written = written_type(site.module, value.resolved_type, site.portable)
        if written and _can_move_ahead(analysis, selected, value):
            declaration = f"{name}: {written} = {site.text_of(value.syntax)};"
            edits = [*_declaring(site, selected.path[0], declaration), site.replacing(selected.outer, name)]
            yield Proposal(Action("Extract into a variable", Kind.EXTRACT, edits, new_name=name))


def _can_move_ahead(analysis: EffectAnalysis, selected: SelectedExpression, value: typed.Expression) -> bool:
    path, hooks = selected.path, analysis.hooks
    if hooks.has_visible_lifetime(value.resolved_type) or hooks.has_visible_temporaries(value):
        return False
    bound_earlier = set(bindings_in(path[0])).difference(bindings_in(value))
    if not bound_earlier.isdisjoint(map(variable_named_by, descendants([value]))):
        return False
    if types.is_view(value.resolved_type) and borrows_element(analysis, value):
        return False
    if may_be_retyped(path, value) or not copy_can_stand_in(analysis, path, value):
        return False
    timing = timing_of(analysis, path)
    if timing.is_repeated and not is_place(value) and _may_be_changed(path):
        return False
    effects = analysis.effects(value)
    return timing.allows_moving(effects) and (timing.is_certain or not effects.calls)


def _may_be_changed(path: list[typed.Node]) -> bool:
    """Whether its user may change the value. A temporary is fresh in each round of a loop, but a variable is not."""
    parent = path[-2]
    is_built_in = isinstance(parent, typed.Call) and parent.signature.function.is_native
    is_view = isinstance(path[-1], typed.BaseExpression) and types.is_view(path[-1].resolved_type)
    return is_view or (is_used_as_place(parent, path[-1]) and not is_built_in)


def _declaring(site: Site, statement: typed.Node, declaration: str) -> list[Edit]:
    start = statement.syntax.start
    around = site.path[: site.path.index(statement)] if statement in site.path else []
    if around and is_unbraced_body(around[-1]):
        return [site.inserting(start, f"{{ {declaration} "), site.inserting(statement.syntax.end, " }")]
    return [site.inserting(start, declaration + separator_at(site.source, site.base + start))]
