"""`area: i32 = w * h; println(area + 1);` becomes `println(w * h + 1);`."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from xero_core.sema.effects import Effects
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import is_used_as_place
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import binds_as_condition
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.places import Variable, is_place, referent_of, root_of, variable_named_by
from xero_core.sema.model.symbols import Global
from xero_core.sema.model.types import is_reference_or_view
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import as_written, check_unit
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.comments import without_comments
from xero_lsp.ide.actions.decisions import decisions_in
from xero_lsp.ide.actions.refactorings.evaluation import (
    Timing,
    can_be_checked_late,
    copy_can_stand_in,
    is_lent_on,
    may_be_retyped,
    statement_index,
    timing_of,
)
from xero_lsp.ide.actions.site import Site, innermost, innermost_block, steps_after
from xero_lsp.ide.actions.variables import is_borrowed_through_main, units_using
from xero_lsp.ide.shared.edit.lines import removal
from xero_lsp.ide.shared.edit.parentheses import in_place_of
from xero_lsp.ide.shared.find.cursor import mentions_at
from xero_lsp.ide.shared.show.type_text import written_type

_MOST_USES = 100


class _Use(NamedTuple):
    site: Site
    path: list[typed.Node]
    """The nodes from a statement after the declaration down to the use."""


def inline_variable(cursor: Site, reach: int) -> Iterator[Proposal]:
    """Proposes to inline the variable at the cursor at every use, if all lie within `reach` characters."""
    site = _declaration_site(cursor)
    declaration = site.path[-1] if site and site.path else None
    if site is None or not isinstance(declaration, typed.Declaration) or declaration.initializer is None:
        return
    scope = _rest_of_scope(site, declaration, reach) if site.is_intact(declaration.syntax) else []
    uses = [use for unit, statement in scope for use in _uses_in(unit, statement, declaration.variable)]
    if not 0 < len(uses) <= _MOST_USES or not all(_keeps_its_names(site, declaration, use) for use in uses):
        return
    if any(use.site.is_in_macro or not use.site.is_written(use.path[-1]) for use in uses):
        return
    if not _behaves_the_same(EffectAnalysis(site.module), declaration, [statement for _, statement in scope], uses):
        return

    initializer = declaration.initializer
    value = referent_of(as_written(initializer))
    # What a macro call expands to has the call's span, but not its shape.
    written = site.at(value.syntax).syntax_path[-1]
    first = site.text_of(written)
    spelt = [first, *[without_comments(first)] * (len(uses) - 1)]
    variants = [
        [
            in_place_of(use.site.syntax_path, written, text, cursor.portable)
            for use, text in zip(uses, spelt, strict=True)
        ]
    ]
    if as_written(initializer) is not initializer:
        converter = written_type(site.module, declaration.type, cursor.portable, bare=True)
        variants.append([f"{converter}({text})" for text in spelt])
    copies = Counter({key: count * (len(uses) - 1) for key, count in decisions_in([initializer]).items()})
    for texts in variants:
        edits = [removal(site.source, site.base + declaration.syntax.start, site.base + declaration.syntax.end)]
        edits += [use.site.replacing(use.path[-1].syntax, text) for use, text in zip(uses, texts, strict=True)]
        yield Proposal(Action(f"Inline `{declaration.variable.name}`", Kind.INLINE, edits), copies)


def _declaration_site(cursor: Site) -> Site | None:
    pointed = mentions_at(cursor.module, cursor.base + cursor.start)
    if pointed is None or cursor.base + cursor.end > pointed.span.end:
        return None
    symbol = pointed.mentions[0].symbol
    if not isinstance(symbol, Variable) or not isinstance(symbol.syntax, nodes.VariableDeclaration):
        return None
    return Site(cursor.module, symbol.span.start, symbol.span.end)


def _rest_of_scope(site: Site, declaration: typed.Declaration, reach: int) -> list[tuple[Unit, typed.Node]]:
    """The statements after the declaration. At the top level they end at its last use, unless it holds a borrow."""
    if not isinstance(declaration.variable, Global):
        block = innermost_block(site.path)
        later = steps_after(block, declaration) if block else ()
        return [(site.unit, statement) for statement in later]
    module, users = site.module, units_using(declaration.variable)
    last = module.units[-1] if users and is_reference_or_view(declaration.type) else users[-1] if users else site.unit
    if last.start + len(last.item.value.text) - site.base > reach:
        return []
    between = module.units[module.units.index(site.unit) + 1 : module.units.index(last) + 1]
    return [(unit, root) for unit in between if unit in module.statement_units for root in check_unit(unit).roots]


def _uses_in(unit: Unit, statement: typed.Node, variable: Variable) -> Iterator[_Use]:
    parents: dict[typed.Node, typed.Node] = {}
    for node in descendants([statement]):
        parents.update(dict.fromkeys(node.children(), node))
        if variable_named_by(node) is variable:
            path = [node]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            _, start, end = unit.span_of(node.syntax)
            yield _Use(Site(unit.module, start, end), path[::-1])


def _keeps_its_names(site: Site, declaration: typed.Declaration, use: _Use) -> bool:
    """Whether nothing that is declared between the two hides a name in the initializer."""
    assert declaration.initializer is not None
    written = [declaration.initializer.syntax]
    for node in written:
        written += [node.base] if isinstance(node, nodes.Member) else node.children()
    names = {node.text for node in written if isinstance(node, nodes.Name)}
    new = set(use.site.visible_locals).difference(site.visible_locals, [declaration.variable])
    return all(local.name not in names for local in new)


def _behaves_the_same(
    analysis: EffectAnalysis, declaration: typed.Declaration, scope: list[typed.Node], uses: list[_Use]
) -> bool:
    initializer, hooks = declaration.initializer, analysis.hooks
    assert initializer is not None
    if hooks.has_visible_lifetime(declaration.type) or hooks.has_visible_temporaries(initializer):
        return False
    if binds_as_condition(initializer) or is_borrowed_through_main(analysis, declaration):
        return False
    if not all(use.site.is_intact(use.path[statement_index(use.path)].syntax) for use in uses):
        return False
    effects = analysis.effects(initializer)
    if isinstance(initializer, typed.Borrow) and is_place(root_of(initializer.place)):
        # A reference stands for whatever its place holds at each use, so only the way there must stay the same.
        effects.reads -= analysis.locations(initializer) - analysis.effects_of_finding(initializer).reads
    elif _may_be_changed(analysis, declaration.variable, uses):
        return False
    if is_reference_or_view(declaration.type) and analysis.effects(*scope).changes(effects.reads):
        return False
    if len(uses) > 1 and (effects.calls or not effects.is_pure):
        return False
    return all(_fits(analysis, declaration, effects, use) for use in uses) and _can_wait(analysis, effects, scope, uses)


def _may_be_changed(analysis: EffectAnalysis, variable: Variable, uses: list[_Use]) -> bool:
    for _, path in uses:
        if is_used_as_place(path[-2], path[-1]) and is_lent_on(path[statement_index(path)]):
            return True
    written = analysis.effects(*[use.path[0] for use in uses]).writes
    return any(location.root is variable for location in written)


def _fits(analysis: EffectAnalysis, declaration: typed.Declaration, effects: Effects, use: _Use) -> bool:
    value = declaration.initializer
    assert value is not None
    if innermost(use.path, typed.Body):
        # An inner function has the value from when it was created, but would work it out when it is called.
        is_constant = effects.is_unnoticed and not effects.reads and not effects.calls
        return is_constant and not is_reference_or_view(declaration.type)
    if isinstance(value, typed.Borrow):
        return can_be_checked_late(analysis, use.path, value)
    is_converted = as_written(value) is not value
    if may_be_retyped(use.path, value) or (is_converted and isinstance(use.path[-2], typed.Unresolved)):
        return False
    return copy_can_stand_in(analysis, use.path, value)


def _can_wait(analysis: EffectAnalysis, effects: Effects, scope: list[typed.Node], uses: list[_Use]) -> bool:
    """Whether the initializer does the same at the first use, and has the same value at the others."""
    passed = Effects()
    remaining = iter(scope)
    statement = next(remaining)
    for use in uses:
        while statement is not use.path[0]:
            passed.add(analysis.effects(statement))
            statement = next(remaining)
        earlier, is_certain, is_repeated = timing_of(analysis, use.path)
        if is_repeated and effects.calls:
            return False
        earlier.add(passed)
        if not Timing(earlier, is_certain and not passed.jumps, is_repeated).allows_moving(effects):
            return False
        effects = Effects(reads=effects.reads)
    return True
