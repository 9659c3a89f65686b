"""What the body and the call of an extracted function must be, for control and values to flow as before."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.lookup import meanings_of_name
from xero_core.sema.symbols import Local, LocalKind
from xero_core.sema.types import NONE, Type
from xero_core.sema.walk import children, descendants
from xero_core.syntax import nodes
from xero_lsp.ide.actions.analysis import Analysis
from xero_lsp.ide.actions.effects import is_alias
from xero_lsp.ide.actions.lines import indentation_at, unindented_lines
from xero_lsp.ide.actions.refactorings.evaluation import copy_can_stand_in, may_be_retyped
from xero_lsp.ide.actions.refactorings.selection import (
    SelectedExpression,
    SelectedStatements,
)
from xero_lsp.ide.actions.refactorings.variables import has_visible_end, used_globals, variable_named_by
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.edits import Edit, Movement, apply_edits
from xero_lsp.ide.imports import line_end_of
from xero_lsp.ide.type_spelling import written_type


class Plan(NamedTuple):
    """`moved` becomes `body`, and the text from `start` to `end` of the file becomes the call, between two texts."""

    moved: Sequence[typed.Node]
    body: list[str]
    result: Type
    start: int
    end: int
    before_call: str = ""
    after_call: str = ""
    filled: Sequence[typed.Declaration] = ()
    """Variables that the caller now declares, and passes by reference to be given their values."""


def plans_for_expression(site: Site, analysis: Analysis, selected: SelectedExpression) -> Iterator[Plan]:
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
            yield Plan([value], body, type, site.base + selected.outer.start, site.base + selected.outer.end)


def plans_for_statements(site: Site, analysis: Analysis, selected: SelectedStatements) -> Iterator[Plan]:
    statements, block = selected.statements, selected.block
    outputs = _declarations_used_later(selected)
    if outputs is None:
        return
    ends_block = block is not None and statements[-1] is block.statements[-1]
    if not ends_block and any(has_visible_end(analysis, one) for one in statements if one not in outputs):
        return

    body = unindented_lines(site.source, selected.start, selected.end)
    plan = Plan(statements, body, NONE, selected.start, selected.end, after_call=";")
    function = innermost(site.path, typed.Body)
    jumps = _jumps_out_of(statements)
    if not jumps and not outputs:
        yield plan
    elif not jumps and not outputs[1:]:
        yield from _returning(analysis, plan, outputs[0])
    elif not jumps:
        yield from _filling(site, analysis, plan, outputs)
    elif jumps == {typed.Return} and not outputs and function is not None:
        result = function.signature.result
        if result is NONE and ends_block and block is function.block:
            yield plan
        elif result is NONE and statements[1:] and isinstance(statements[-1], typed.Return):
            yield plan._replace(after_call="; return;")
        elif result is not NONE and not analysis.hooks.has_visible_lifetime(result):
            # Unless every path returns, the trial finds that the new function can end without a result.
            yield plan._replace(result=result, before_call="return ")


def _returning(analysis: Analysis, plan: Plan, output: typed.Node) -> Iterator[Plan]:
    """The caller declares the variable again. Its value is moved there, but that of a constant might be copied."""
    syntax = output.syntax
    if not isinstance(output, typed.Declaration) or not isinstance(syntax, nodes.VariableDeclaration):
        return
    if is_alias(output.type) or (syntax.is_constant and analysis.hooks.has_visible_lifetime(output.type)):
        return
    declared = output.variable.unit.text_of(nodes.Node(syntax.start, syntax.type.end))
    body = [*plan.body, f"return {syntax.name.text};"]
    yield plan._replace(body=body, result=output.type, before_call=f"{declared} = ")


def _filling(site: Site, analysis: Analysis, plan: Plan, outputs: list[typed.Node]) -> Iterator[Plan]:
    """A function has one result, so several declarations move to the caller and leave assignments behind."""
    declarations = [output for output in outputs if isinstance(output, typed.Declaration)]
    if declarations != outputs or not all(_can_be_declared_sooner(site, analysis, one) for one in declarations):
        return
    source, edits, declared = site.source, [], []
    for declaration in declarations:
        variable = declaration.variable
        syntax = variable.syntax
        assert isinstance(syntax, nodes.VariableDeclaration)
        declared.append(f"{variable.name}: {written_type(site.module, declaration.type)};")
        _, start, end = variable.unit.span_of(syntax)
        if syntax.initializer is None:
            edits.append(Edit(start, end, ""))
        else:
            edits.append(Edit(variable.span.end, variable.unit.span_of(syntax.type).end, ""))
    edited = apply_edits(source, edits)
    body = unindented_lines(edited, plan.start, Movement(edits).of(plan.end))
    separator = line_end_of(source) + indentation_at(source, plan.start)
    body = list(dropwhile(lambda line: not line.strip(), body))
    yield plan._replace(body=body, before_call=separator.join([*declared, ""]), filled=declarations)


def _can_be_declared_sooner(site: Site, analysis: Analysis, declaration: typed.Declaration) -> bool:
    """It would then hide its namesakes from the statements above it."""
    variable = declaration.variable
    namesakes = [symbol for meaning in meanings_of_name(site.module, variable.name) for symbol in meaning.symbols]
    if any(symbol is not variable for symbol in namesakes):
        return False
    if any(local.name == variable.name for local in site.visible_locals):
        return False
    is_constant = isinstance(variable, Local) and variable.kind is LocalKind.CONSTANT
    return not is_constant and not analysis.hooks.has_visible_lifetime(declaration.type)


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
    last = selected.units[-1]
    uses = [(unit, used_globals(unit)) for unit in last.module.units]
    in_functions = {variable for _, found in uses for variable in found.in_functions}
    below = {variable for unit, found in uses if unit.order > last.order for variable in found.anywhere}
    declarations = [one for one in selected.statements if isinstance(one, typed.Declaration)]
    if any(declaration.variable in in_functions for declaration in declarations):
        return None
    return [declaration for declaration in declarations if declaration.variable in below]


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
