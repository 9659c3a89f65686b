"""Moves an expression or some statements into a new function, or into a method if they use `self`."""

from collections.abc import Iterator

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import operands_in_order
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import variable_named_by
from xero_core.sema.model.symbols import Local, LocalKind, TypeParameter, TypeSymbol
from xero_core.sema.model.types import NONE
from xero_core.sema.model.walk import descendants
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.comments import without_comments
from xero_lsp.ide.actions.refactorings.function_plans import Plan, plans_for_expression, plans_for_statements
from xero_lsp.ide.actions.refactorings.selection import (
    selected_expression,
    selected_statements,
)
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import function_after
from xero_lsp.ide.shared.show.type_text import is_writable, type_list, written_type


def extract_function(site: Site) -> Iterator[Proposal]:
    analysis = EffectAnalysis(site.module)
    plans: Iterator[Plan] = iter(())
    if statements := selected_statements(site):
        plans = plans_for_statements(site, analysis, statements)
    elif expression := selected_expression(site):
        plans = plans_for_expression(site, analysis, expression)
    for plan in plans:
        yield from _proposal(site, analysis, plan)


def _proposal(site: Site, analysis: EffectAnalysis, plan: Plan) -> Iterator[Proposal]:
    last = Site(site.module, plan.end - 1, plan.end)
    inputs = _inputs(plan)
    result = written_type(site.module, plan.result, site.portable)
    if types.is_view(plan.result) or not is_writable(plan.result) or _names_main_at_top_level(site, plan):
        return
    if any(map(_holds_try, plan.moved)):
        return  # It would leave the new function instead.
    effects = analysis.effects(*plan.moved)
    parameters, arguments = [], []
    for local in inputs:
        if written_type(site.module, local.type, site.portable) is None or local.kind is LocalKind.FUNCTION:
            return
        if local.kind is not LocalKind.SELF:
            needs_itself = effects.changes(analysis.locations_of(local)) or analysis.hooks.has_visible_lifetime(
                local.type
            )
            mark = "&" if needs_itself and not types.is_reference_or_view(local.type) else ""
            type = types.reference_to(local.type) if mark else local.type
            parameters.append(f"{local.name}: {written_type(site.module, type, site.portable)}")
            arguments.append(mark + local.name)

    parameters += [
        f"{name}: {written_type(site.module, types.reference_to(type), site.portable)}" for name, type in plan.filled
    ]
    arguments += [f"&{name}" for name, _ in plan.filled]

    name = site.free_name("extracted")
    is_method = any(local.kind is LocalKind.SELF for local in inputs)
    carried = _type_parameters(site, plan, inputs, is_method)
    declared = type_list([without_comments(site.text_of(one.syntax)) for one in carried])
    header = f"fn {name}{declared}({', '.join(parameters)})" + ("" if plan.result is NONE else f" -> {result}")
    call = f"{'self.' if is_method else ''}{name}{type_list([one.name for one in carried])}({', '.join(arguments)})"
    neighbour = last.syntax_path[1 if is_method else 0]
    edits = [
        Edit(plan.start, plan.end, plan.before_call + call + plan.after_call),
        function_after(site.source, last.base + neighbour.start, last.base + neighbour.end, header, plan.body),
    ]
    action = Action(f"Extract into a {'method' if is_method else 'function'}", Kind.EXTRACT, edits, new_name=name)
    yield Proposal(action, plan.added_decisions)


def _holds_try(code: typed.Node) -> bool:
    """Whether it holds a `?` outside any inner function."""
    running = [code]
    for node in running:
        running += operands_in_order(node)
    return any(isinstance(node, typed.Try) for node in running)


def _inputs(plan: Plan) -> list[Local]:
    """The locals that the moved code uses and does not declare, in order of first use."""
    used = dict.fromkeys(map(variable_named_by, descendants(plan.moved)))
    return [local for local in used if isinstance(local, Local) and local.span.start < plan.start]


def _type_parameters(site: Site, plan: Plan, inputs: list[Local], is_method: bool) -> list[TypeParameter]:
    """The type parameters from around the selection that the new function has to declare again."""
    involved = [plan.result, *[local.type for local in inputs], *[type for _, type in plan.filled]]
    parts = [part for type in involved for part in types.mentioned_in(type)]
    symbols: list[object] = [part.declaration for part in parts if isinstance(part, types.BindingType)]
    symbols += [one.symbol for one in mentions_of(site.unit) if plan.start <= site.base + one.start < plan.end]
    return [
        symbol
        for symbol in dict.fromkeys(symbols)
        if isinstance(symbol, TypeParameter)
        and symbol.unit is site.unit
        and symbol.span.start < plan.start
        and not (is_method and isinstance(symbol.owner, TypeSymbol))
    ]


def _names_main_at_top_level(site: Site, plan: Plan) -> bool:
    """Whether top-level code that names `main` would move. `main` runs by itself unless such code names it."""
    named = [node for node in descendants(plan.moved) if isinstance(node, typed.Call | typed.FunctionUse)]
    return site.unit in site.module.statement_units and any(node.signature.name == "main" for node in named)
