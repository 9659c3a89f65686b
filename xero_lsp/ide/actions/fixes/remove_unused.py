"""Removes an unused `use` or variable, and keeps whatever the variable's initializer does."""

from collections.abc import Iterator

from xero_core.diagnostics.codes import Fault
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.faults import faults_of
from xero_core.sema.model import typed, types
from xero_core.sema.model.bindings import bindings_in
from xero_core.sema.model.places import referent_of
from xero_core.sema.semantics import as_written
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost_block, is_unbraced_body, steps_after
from xero_lsp.ide.actions.variables import holds_borrow, holds_noticed_capture
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import meaning_of_alias, removal_of_uses
from xero_lsp.ide.shared.edit.lines import removal
from xero_lsp.ide.shared.edit.parentheses import starts_with_braces

_TYPED_BY_CONTEXT = (typed.ArrayLiteral, typed.TupleLiteral, typed.MapLiteral, typed.RangeLiteral)


def remove_unused(site: Site) -> Iterator[Fix]:
    item, name = site.syntax_path[0], site.text_of(site.syntax_path[-1])
    if isinstance(item, nodes.Use | nodes.UseGroup):
        alias = next(one for one in site.unit.aliases if one.syntax in site.syntax_path)
        # A `use` that repeats this one is just as unused.
        by_unit = [
            [one for one in unit.aliases if meaning_of_alias(one) == meaning_of_alias(alias)]
            for unit in site.module.units
        ]
        edits = [edit for repeats in by_unit if repeats for edit in removal_of_uses(repeats)]
        yield Fix(f"Remove the unused `use` of `{name}`", edits, keeps_meaning=True)
        return
    declaration = site.path[-1] if site.path else None
    if isinstance(declaration, typed.Declaration):
        yield from _without_variable(site, declaration, name)
    is_binding = isinstance(declaration, typed.BindingPattern | typed.TypePattern)
    for local in bindings_in(declaration) if declaration and is_binding else ():
        # As a whole variable of a `for`, `_` holds a copy, even in the place of a reference.
        type = types.value_type(local.type) if isinstance(site.path[-2], typed.For) else local.type
        if not EffectAnalysis(site.module).hooks.has_visible_lifetime(type):
            written = local.syntax if local.subject else site.syntax_path[-1]
            yield Fix(f"Replace `{name}` with `_`", [site.replacing(written, "_")], keeps_meaning=True)
    if isinstance(declaration, typed.TakenPart) and _is_unnoticed_part(site, declaration):
        yield Fix(f"Replace `{name}` with `_`", [site.replacing(site.syntax_path[-1], "_")], keeps_meaning=True)
    marked = site.free_name(f"_{name}")
    yield Fix(f"Rename to `{marked}`", [site.replacing(site.syntax_path[-1], marked)], keeps_meaning=True)


def _is_unnoticed_part(site: Site, part: typed.TakenPart) -> bool:
    return not EffectAnalysis(site.module).hooks.has_visible_lifetime(part.resolved_type)


def _without_variable(site: Site, declaration: typed.Declaration, name: str) -> Iterator[Fix]:
    analysis, initializer, syntax = EffectAnalysis(site.module), declaration.initializer, declaration.syntax
    hooks = analysis.hooks
    if hooks.has_visible_lifetime(declaration.type) or (initializer and hooks.has_visible_temporaries(initializer)):
        return
    if holds_borrow(analysis, declaration) and _may_meet_borrow(site, analysis, declaration):
        return
    if initializer is None or (analysis.effects(initializer).is_unnoticed and not holds_noticed_capture(site, syntax)):
        edit = site.replacing(syntax, "{}") if is_unbraced_body(site.path[-2]) else _removal_of(site, syntax)
        yield Fix(f"Remove unused `{name}`", [edit], keeps_meaning=True)
        return

    assert isinstance(syntax, nodes.VariableDeclaration) and syntax.initializer is not None
    value = referent_of(as_written(initializer))
    # An implicit conversion would go with the variable.
    is_conversion_noticed = (
        isinstance(initializer, typed.Conversion)
        and not initializer.is_explicit
        and (initializer.signature is not None or any(faults_of(initializer)) or types.is_view(value.resolved_type))
    )
    # Without the variable's type to go by, a literal's parts might be converted differently.
    is_guided = isinstance(value, _TYPED_BY_CONTEXT) or (
        declaration.type is types.F32 and not isinstance(value.syntax, nodes.Call)
    )
    if not is_conversion_noticed and not is_guided:
        opening = "(" if starts_with_braces(syntax.initializer) else ""
        edits = [site.replacing(nodes.TextRange(syntax.start, syntax.initializer.start), opening)]
        edits += [site.inserting(syntax.initializer.end, ")")] if opening else []
        yield Fix(f"Remove unused `{name}`, keeping its initializer", edits, keeps_meaning=True)


def _may_meet_borrow(site: Site, analysis: EffectAnalysis, declaration: typed.Declaration) -> bool:
    """Whether the rest of the variable's scope may fault because of a borrow that the variable holds."""
    block = innermost_block(site.path)
    if block is None:
        return True
    later = analysis.effects(*steps_after(block, declaration))
    return Fault.CHANGED_WHILE_BORROWED in later.faults and later.changes(analysis.effects(declaration).reads)


def _removal_of(site: Site, node: nodes.Node) -> Edit:
    return removal(site.source, site.base + node.start, site.base + node.end)
