"""Makes a lost change reach the original: by a reference, or by `table[key]` for `table.get(key).unwrap()`."""

from collections.abc import Iterator

from xero_core.diagnostics.record import facts_of
from xero_core.sema.effects import Part
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import Flow, flow_of
from xero_core.sema.model import typed, types
from xero_core.sema.model.copies import copy_holding, lent_operands, original_of
from xero_core.sema.model.modules import can_be_imported
from xero_core.sema.model.places import PARTS, is_place, is_reference, root_of
from xero_core.sema.model.problem_facts import ChangedCopy
from xero_core.sema.model.symbols import Function, Local, LocalKind
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.by_reference.parameters import calls_in, is_called_by_name
from xero_lsp.ide.actions.by_reference.patterns import copies_bound_by
from xero_lsp.ide.actions.refactorings.write_out_type import annotating
from xero_lsp.ide.actions.site import Site, innermost, innermost_block, steps_of
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.show.type_text import written_type


def change_original(site: Site) -> Iterator[Fix]:
    for fact in facts_of(site.facts, ChangedCopy):
        local = fact.local
        if local.kind is LocalKind.PARAMETER and (edits := _parameter_edits(site, local)):
            yield Fix(f"Pass `{local.name}` by reference", edits)
        elif _may_lose_original(site, local):
            continue
        elif local.kind is LocalKind.VARIABLE and (edits := _variable_edits(site, local)):
            yield Fix(f"Make `{local.name}` a reference", edits)
        elif local.could_be_reference:
            yield Fix(f"Make `{local.name}` a reference", [site.inserting(local.name_syntax.end, "&")])
    statement = innermost(site.path, typed.ExpressionStatement)
    if statement and isinstance(statement.expression, typed.Call) and not site.facts:
        for place in list(lent_operands(statement.expression).values())[:1]:
            if edits := _entry_edits(site, root_of(place)):
                yield Fix("Change the map's own value", edits)


def _may_lose_original(site: Site, local: Local) -> bool:
    """Whether what holds the original is resized or replaced while the local lives, which a reference makes a fault."""
    analysis, path = EffectAnalysis(site.module), site.at(local.name_syntax).path
    if local.kind is LocalKind.VARIABLE and (block := innermost_block(path)):
        scope: list[typed.Node] = [step for step in steps_of(block) if step.syntax.start > local.syntax.start]
        original = local.initializer and original_of(local.initializer)
        holders = [original] if original and original is not local.initializer else []
    else:
        scope = [node for node in path if flow_of(node) in (Flow.LOOP, Flow.ALTERNATIVE)][-1:]
        original = next((one.subject for node in path for one in copies_bound_by(node) if one.local is local), None)
        holders = [original] if original else []
    while isinstance(original, PARTS):
        holders += [] if isinstance(original, typed.FieldAccess) else [original.base]
        original = original.base
    borrowed = [one.extended(Part.LENGTH) for holder in holders for one in analysis.locations(holder)]
    written = analysis.effects(*scope).writes
    return any(one.root is change.root and one.overlaps(change) for one in borrowed for change in written)


def _variable_edits(site: Site, local: Local) -> list[Edit]:
    syntax, value = local.syntax, local.initializer
    assert isinstance(syntax, nodes.VariableDeclaration) and value is not None
    to_place = _entry_edits(site, value)
    if not (to_place or is_place(value)):
        return []
    if syntax.type is not None:
        return [site.inserting(syntax.type.end, "&"), *to_place]
    written = written_type(site.module, types.reference_to(local.type), site.portable)
    return [annotating(site, syntax, written), *to_place] if written else []


def _entry_edits(site: Site, value: typed.Expression) -> list[Edit]:
    match value:
        case typed.Call(
            syntax=nodes.Call(callee=nodes.Member(base=nodes.Call(callee=nodes.Member(base=base), arguments=[key]))),
            receiver=typed.Call(receiver=typed.BaseExpression() as table) as lookup,
        ) if (value.signature.name, lookup.signature.function.native_name) == ("unwrap", "map.get"):
            if not isinstance(copy_holding(table), typed.BaseExpression):
                return [site.replacing(nodes.TextRange(base.end, value.syntax.end), f"[{site.text_of(key)}]")]
    return []


def _parameter_edits(site: Site, local: Local) -> list[Edit]:
    """There are none unless each call is in this module, where the fix is tried, and passes a place."""
    body, written = innermost(site.path, typed.Body), local.syntax
    assert body is not None and isinstance(written, nodes.Parameter)
    function, number = body.signature.function, body.parameters.index(local)
    if written.default or written.is_variadic or not _has_only_calls_here(function):
        return []
    calls = calls_in([function.unit] if function.closure else site.module.units, function)
    if calls is None:
        return []
    given = [(at, call.arguments[number]) for at, call in calls]
    lending = [at.inserting(place.syntax.start, "&") for at, place in given if not is_reference(place)]
    return [site.inserting(written.type.end, "&"), *lending]


def _has_only_calls_here(function: Function) -> bool:
    if not is_called_by_name(function):
        return False
    module, reach = function.module, function.module.ledger.reach
    if function.closure or not can_be_imported(module):
        return True
    return reach is not None and all(user.module is module for user in reach.users_of(function.unit))
