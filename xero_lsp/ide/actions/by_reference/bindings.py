"""`b: T = a;` or `b := a;` becomes `b: T& = a;`."""

from xero_core.sema.effects import Location
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Global
from xero_core.sema.model.types import reference_to
from xero_core.sema.program import automatic_main, top_level_statements
from xero_core.syntax import nodes
from xero_lsp.ide.actions.by_reference.uses import can_be_reference, has_alias, holders_of
from xero_lsp.ide.actions.refactorings.write_out_type import annotating
from xero_lsp.ide.actions.site import Site, innermost_block, steps_of
from xero_lsp.ide.actions.variables import uses_of
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.show.type_text import written_type


def binding_edits(near: Site, declaration: typed.Declaration) -> dict[Module, list[Edit]]:
    """The edits that make the variable a reference, or none if the meaning might change."""
    syntax, place = declaration.syntax, declaration.initializer
    assert isinstance(syntax, nodes.VariableDeclaration) and place
    site, analysis = near.at(place.syntax), EffectAnalysis(near.module)
    rest = _rest_of_scope(site, declaration)
    if site.is_in_macro or syntax.is_constant or analysis.hooks.has_visible_lifetime(declaration.type):
        return {}
    if not can_be_reference(declaration.variable, rest):
        return {}
    if not _reads_the_same(declaration, place, rest, analysis):
        return {}
    if syntax.type is not None:
        return {site.module: [site.inserting(syntax.type.end, "&")]}
    written = written_type(site.module, reference_to(declaration.type), site.portable)
    return {site.module: [annotating(site, syntax, written)]} if written else {}


def _rest_of_scope(site: Site, declaration: typed.Declaration) -> list[typed.Statement]:
    block = innermost_block(site.path[: site.path.index(declaration)])
    statements = list(steps_of(block)) if block else [one for _, one in top_level_statements(site.module)]
    return statements[statements.index(declaration) + 1 :]


def _reads_the_same(
    declaration: typed.Declaration, place: typed.Expression, rest: list[typed.Statement], analysis: EffectAnalysis
) -> bool:
    """Whether the variable is only read, and its source does not change until the last of those reads is over."""
    variable, holders = declaration.variable, holders_of(place, analysis)
    # The borrow of a top-level reference lasts through `main`.
    if holders and isinstance(variable, Global) and automatic_main(variable.module):
        return False
    in_use = list(rest)
    if not has_alias(variable, rest):
        while in_use and not uses_of(variable, in_use[-1:]):
            in_use.pop()
    if analysis.effects(*in_use).changes({Location(variable), *analysis.locations(place)}):
        return False
    return not (holders and analysis.effects(*rest).changes(holders))
