"""Moves an expression or some statements into a new function, or into a method if they use `self`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xero_core.sema import typed, types
from xero_core.sema.symbols import Global, Local, LocalKind
from xero_core.sema.types import NONE, Type
from xero_core.sema.walk import children, descendants
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.analysis import Analysis
from xero_lsp.ide.actions.effects import is_alias
from xero_lsp.ide.actions.lines import function_after, unindented_lines
from xero_lsp.ide.actions.refactorings.evaluation import copy_can_stand_in, may_be_retyped
from xero_lsp.ide.actions.refactorings.selection import (
    SelectedExpression,
    SelectedStatements,
    selected_expression,
    selected_statements,
)
from xero_lsp.ide.actions.refactorings.variables import has_visible_end, units_using, variable_named_by
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.actions.type_spelling import written_type
from xero_lsp.ide.edits import Edit


class _Plan(NamedTuple):
    """`moved` becomes `body`, and the text from `start` to `end` of the file becomes the call, between two texts."""

    moved: Sequence[typed.Node]
    body: list[str]
    result: Type
    start: int
    end: int
    before_call: str = ""
    after_call: str = ""


def extract_function(site: Site) -> Iterator[Proposal]:
    analysis = Analysis(site.module)
    plans: Iterator[_Plan] = iter(())
    if statements := selected_statements(site):
        plans = _plans_for_statements(site, analysis, statements)
    elif expression := selected_expression(site):
        plans = _plans_for_expression(site, analysis, expression)
    for plan in plans:
        yield from _proposal(site, analysis, plan)


def _plans_for_expression(site: Site, analysis: Analysis, selected: SelectedExpression) -> Iterator[_Plan]:
    """It is still evaluated at the same moment, but its temporaries go sooner, and a place becomes a copy."""
    path, hooks = selected.path, analysis.hooks
    for value in dict.fromkeys((selected.value, selected.converted)):
        type = value.resolved_type
        if type is NONE or hooks.has_visible_lifetime(type) or hooks.has_visible_temporaries(value):
            continue
        if copy_can_stand_in(analysis, path, value) and not may_be_retyped(path, value):
            body = unindented_lines(site.source, site.base + value.syntax.start, site.base + value.syntax.end)
            body[0] = f"return {body[0]}"
            body[-1] += ";"
            yield _Plan([value], body, type, site.base + selected.outer.start, site.base + selected.outer.end)


def _plans_for_statements(site: Site, analysis: Analysis, selected: SelectedStatements) -> Iterator[_Plan]:
    statements, block = selected.statements, selected.block
    outputs = _declarations_used_later(selected)
    if outputs is None or len(outputs) > 1:
        return
    ends_block = block is not None and statements[-1] is block.statements[-1]
    if not ends_block and any(has_visible_end(analysis, one) for one in statements if one not in outputs):
        return

    body = unindented_lines(site.source, selected.start, selected.end)
    plan = _Plan(statements, body, NONE, selected.start, selected.end, after_call=";")
    function = innermost(site.path, typed.Body)
    jumps = _jumps_out_of(statements)
    if not jumps and not outputs:
        yield plan
    elif not jumps:
        yield from _returning(analysis, plan, outputs[0])
    elif jumps == {typed.Return} and not outputs and function is not None:
        result = function.signature.result
        if result is NONE and ends_block and block is function.block:
            yield plan
        elif result is NONE and statements[1:] and isinstance(statements[-1], typed.Return):
            yield plan._replace(after_call="; return;")
        elif result is not NONE and not analysis.hooks.has_visible_lifetime(result):
            # Unless every path returns, the trial finds that the new function can end without a result.
            yield plan._replace(result=result, before_call="return ")


def _returning(analysis: Analysis, plan: _Plan, output: typed.Node) -> Iterator[_Plan]:
    """The caller declares the variable again. Its value is moved there, but that of a constant might be copied."""
    syntax = output.syntax
    if not isinstance(output, typed.Declaration) or not isinstance(syntax, nodes.VariableDeclaration):
        return
    if is_alias(output.type) or (syntax.is_constant and analysis.hooks.has_visible_lifetime(output.type)):
        return
    declared = output.variable.unit.text_of(nodes.Node(syntax.start, syntax.type.end))
    body = [*plan.body, f"return {syntax.name.text};"]
    yield plan._replace(body=body, result=output.type, before_call=f"{declared} = ")


def _declarations_used_later(selected: SelectedStatements) -> list[typed.Node] | None:
    """None if one is of a top-level variable that some function uses."""
    if selected.block is not None:
        siblings = selected.block.statements
        later = siblings[siblings.index(selected.statements[-1]) + 1 :]
        used = set(map(variable_named_by, descendants(later)))
        return [
            one
            for one in selected.statements
            if (isinstance(one, typed.Declaration) and one.variable in used)
            or (isinstance(one, typed.FunctionDeclaration) and one.local in used)
        ]
    found: list[typed.Node] = []
    for statement in selected.statements:
        if isinstance(statement, typed.Declaration) and isinstance(statement.variable, Global):
            users = units_using(statement.variable)
            if users is None:
                return None
            found += [statement] if users and users[-1].order > selected.units[-1].order else []
    return found


def _jumps_out_of(statements: Sequence[typed.Node]) -> set[type]:
    found: set[type] = set()
    pending = [(statement, False) for statement in statements]
    for node, is_in_loop in pending:
        if isinstance(node, typed.Return) or (isinstance(node, typed.Break | typed.Continue) and not is_in_loop):
            found.add(type(node))
        elif not isinstance(node, typed.Body | typed.Expression):
            is_in_loop |= isinstance(node, typed.While | typed.For)
            pending += [(child, is_in_loop) for child in children(node)]
    return found


def _proposal(site: Site, analysis: Analysis, plan: _Plan) -> Iterator[Proposal]:
    last = Site(site.module, plan.end - 1, plan.end)
    inputs = _inputs(plan)
    result = written_type(site.module, plan.result)
    if types.is_view(plan.result) or plan.result.is_vague or _names_main_at_top_level(site, plan):
        return
    effects = analysis.effects(*plan.moved)
    parameters, arguments = [], []
    for local in inputs:
        written = written_type(site.module, local.type)
        if written is None or local.kind is LocalKind.FUNCTION:
            return
        if local.kind is not LocalKind.SELF:
            needs_itself = effects.changes(analysis.locations_of(local)) or analysis.hooks.has_visible_lifetime(
                local.type
            )
            mark = "&" if needs_itself and not is_alias(local.type) else ""
            parameters.append(f"{local.name}: {written}{mark}")
            arguments.append(mark + local.name)

    name = site.free_name("extracted")
    is_method = len(parameters) < len(inputs)
    header = f"fn {name}({', '.join(parameters)})" + ("" if plan.result is NONE else f" -> {result}")
    call = f"{'self.' if is_method else ''}{name}({', '.join(arguments)})"
    neighbour = last.syntax_path[1 if is_method else 0]
    edits = [
        Edit(plan.start, plan.end, plan.before_call + call + plan.after_call),
        function_after(site.source, last.base + neighbour.start, last.base + neighbour.end, header, plan.body),
    ]
    yield Proposal(Action(f"Extract into a {'method' if is_method else 'function'}", Kind.EXTRACT, edits))


def _inputs(plan: _Plan) -> list[Local]:
    """The locals that it uses and does not declare, in order of first use."""
    used = dict.fromkeys(map(variable_named_by, descendants(plan.moved)))
    return [local for local in used if isinstance(local, Local) and local.span.start < plan.start]


def _names_main_at_top_level(site: Site, plan: _Plan) -> bool:
    """`main` runs by itself unless a top-level statement names it."""
    named = [node for node in descendants(plan.moved) if isinstance(node, typed.Call | typed.FunctionUse)]
    return site.unit in site.module.statement_units and any(node.signature.name == "main" for node in named)
