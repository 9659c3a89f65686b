"""What the body and the call of an extracted function must be, for control and values to flow as before."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Local, LocalKind
from xero_core.sema.model.types import BOOL, NONE, Type, is_reference_or_view, tuple_of
from xero_core.syntax import nodes
from xero_lsp.ide.actions.comments import without_comments
from xero_lsp.ide.actions.decisions import decisions_in, plumbing
from xero_lsp.ide.actions.refactorings.evaluation import copy_can_stand_in, may_be_retyped
from xero_lsp.ide.actions.refactorings.exits import KEYWORDS, Exit, exits_from, replacing_jumps, storing_results
from xero_lsp.ide.actions.refactorings.selection import (
    SelectedExpression,
    SelectedStatements,
    declarations_used_later,
)
from xero_lsp.ide.actions.site import AnyBlock, Site, innermost, is_unbraced_body, steps_after
from xero_lsp.ide.actions.variables import has_visible_end
from xero_lsp.ide.shared.edit.edits import Edit, Movement, apply_edits
from xero_lsp.ide.shared.edit.lines import indentation_at, unindented_lines
from xero_lsp.ide.shared.show.type_text import written_type


class Plan(NamedTuple):
    """`moved` becomes `body`, and the text from `start` to `end` of the file becomes the call, between two texts."""

    moved: Sequence[typed.Node]
    body: list[str]
    result: Type
    start: int
    end: int
    before_call: str = ""
    after_call: str = ""
    filled: Sequence[tuple[str, Type]] = ()
    """Variables that the caller now declares, and passes by reference to be given their values."""
    added_decisions: Counter[Hashable] | None = None


def plans_for_expression(site: Site, analysis: EffectAnalysis, selected: SelectedExpression) -> Iterator[Plan]:
    """The ways to extract an expression. Its temporaries would go sooner, and a place would become a copy."""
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


def plans_for_statements(site: Site, analysis: EffectAnalysis, selected: SelectedStatements) -> Iterator[Plan]:
    statements, block = selected.statements, selected.block
    outputs = declarations_used_later(selected)
    if outputs is None:
        return
    ends_block = block is not None and not steps_after(block, statements[-1])
    if not ends_block and any(has_visible_end(analysis, one) for one in statements if one not in outputs):
        return

    body = unindented_lines(site.source, selected.start, selected.end)
    plan = Plan(statements, body, NONE, selected.start, selected.end, after_call=";")
    exits = exits_from(statements)
    if len({type(jump) for jump, _ in exits}) > 1:
        return
    is_destructured = any(isinstance(output.syntax, nodes.BindingPattern) for output in outputs)
    if not exits and (is_destructured or outputs[1:]) and (returning := _returning_all(site, analysis, plan, outputs)):
        yield returning
        return
    if is_destructured:
        return
    if not exits and not outputs[1:]:
        yield from _returning(site, analysis, plan, outputs[0]) if outputs else [plan]
        return
    if not outputs:
        yield from _always_leaving(site, analysis, plan, exits, block if ends_block else None)
    declarations = [output for output in outputs if isinstance(output, typed.Declaration)]
    if declarations != outputs or not all(_can_be_declared_sooner(site, analysis, one) for one in declarations):
        return
    plan, edits = _filling(plan, declarations)
    if not exits:
        yield _rewritten(site, plan, edits)
    elif type(statements[-1]) not in KEYWORDS:
        for flagged in _sometimes_leaving(site, analysis, plan, edits, exits):
            yield _braced(flagged) if block is not None and is_unbraced_body(block) else flagged


def _always_leaving(
    site: Site, analysis: EffectAnalysis, plan: Plan, exits: list[Exit], ended: AnyBlock | None
) -> Iterator[Plan]:
    """Plans in which the call need not say whether it jumped. `ended` is the block that the statements end, if any."""
    kind, function = type(exits[0].jump), innermost(site.path, typed.Body)
    result = _result_of(site, exits)
    if result is not NONE:
        # Unless every path returns, the trial finds that the new function can end without a result.
        if not analysis.hooks.has_visible_lifetime(result):
            yield plan._replace(result=result, before_call="return ")
    elif kind is typed.Return and function is not None and ended is function.block:
        yield plan
    elif plan.moved[1:] and isinstance(plan.moved[-1], kind):
        jumping = plan._replace(after_call=f"; {KEYWORDS[kind]};")
        yield _rewritten(site, jumping, replacing_jumps(site, exits, "return;"))


def _sometimes_leaving(
    site: Site, analysis: EffectAnalysis, plan: Plan, edits: list[Edit], exits: list[Exit]
) -> Iterator[Plan]:
    """Plans in which the result says whether to jump. A value to be returned comes back through a reference."""
    jump, result = KEYWORDS[type(exits[0].jump)], _result_of(site, exits)
    added = plumbing(assignments=0 if result is NONE else len(exits), trues=len(exits), falses=1)
    if result is NONE:
        edits = [*edits, *replacing_jumps(site, exits, "return true;")]
    elif analysis.hooks.has_visible_lifetime(result):
        return
    else:
        name = site.free_name("result")
        jump, edits = f"return {name}", [*edits, *storing_results(site, exits, name)]
        plan = plan._replace(filled=[*plan.filled, (name, result)])
    plan = _rewritten(site, plan, edits)
    yield plan._replace(
        body=[*plan.body, "return false;"],
        result=BOOL,
        before_call=f"{plan.before_call}if (",
        after_call=f") {{ {jump}; }}",
        added_decisions=added + (plan.added_decisions or Counter()),
    )


def _result_of(site: Site, exits: list[Exit]) -> Type:
    function = innermost(site.path, typed.Body)
    return function.signature.result if function and isinstance(exits[0].jump, typed.Return) else NONE


def _braced(plan: Plan) -> Plan:
    return plan._replace(before_call=f"{{ {plan.before_call}", after_call=f"{plan.after_call} }}")


def _returning(site: Site, analysis: EffectAnalysis, plan: Plan, output: typed.Node) -> Iterator[Plan]:
    """The plan that returns `output` for the caller to declare. A variable moves, but a constant may be copied."""
    syntax = output.syntax
    if not isinstance(output, typed.Declaration) or not isinstance(syntax, nodes.VariableDeclaration):
        return
    if is_reference_or_view(output.type) or (syntax.is_constant and analysis.hooks.has_visible_lifetime(output.type)):
        return
    declared = without_comments(
        output.variable.unit.text_of(nodes.TextRange(syntax.start, (syntax.type or syntax.name).end))
    )
    operator = "=" if syntax.type or syntax.is_constant else ":="
    if site.portable and syntax.type is None:
        declared, operator = f"{declared}: {written_type(site.module, output.type, site.portable)}", "="
    body = [*plan.body, f"return {syntax.name.text};"]
    yield plan._replace(body=body, result=output.type, before_call=f"{declared} {operator} ")


def _returning_all(site: Site, analysis: EffectAnalysis, plan: Plan, outputs: list[typed.Node]) -> Plan | None:
    """The plan that returns the variables, several as a tuple, if no program could tell that a tuple copies them."""
    variables = [one for one in outputs if isinstance(one, typed.Declaration) and not _is_constant(one)]
    if site.portable or variables != outputs:
        return None
    if any(is_reference_or_view(one.type) or analysis.hooks.has_visible_lifetime(one.type) for one in variables):
        return None
    names, result, added = variables[0].variable.name, variables[0].type, None
    if variables[1:]:
        names = f"({', '.join([one.variable.name for one in variables])})"
        result = tuple_of(tuple([one.type for one in variables]))
        added = decisions_in([typed.TupleLiteral(outputs[0].syntax, result, ())])
    body = [*plan.body, f"return {names};"]
    return plan._replace(body=body, result=result, before_call=f"{names} := ", added_decisions=added)


def _is_constant(declaration: typed.Declaration) -> bool:
    return isinstance(declaration.variable, Local) and declaration.variable.kind is LocalKind.CONSTANT


def _filling(plan: Plan, declarations: list[typed.Declaration]) -> tuple[Plan, list[Edit]]:
    """Moves declarations to the caller, which passes them by reference, and leaves assignments in their place."""
    edits = []
    for declaration in declarations:
        variable = declaration.variable
        syntax = variable.syntax
        assert isinstance(syntax, nodes.VariableDeclaration)
        _, start, end = variable.unit.span_of(syntax)
        if syntax.initializer is None:
            edits.append(Edit(start, end, ""))
        elif syntax.type is None:
            edits.append(Edit(variable.span.end, variable.unit.span_of(syntax.initializer).start, " = "))
        else:
            edits.append(Edit(variable.span.end, variable.unit.span_of(syntax.type).end, ""))
    filled = [(one.variable.name, one.type) for one in declarations]
    added = plumbing(assignments=sum(one.initializer is not None for one in declarations))
    return plan._replace(filled=filled, added_decisions=added), edits


def _rewritten(site: Site, plan: Plan, edits: list[Edit]) -> Plan:
    """The plan with `edits` made in its body, and the variables that it fills declared before its call."""
    source = site.source
    body = unindented_lines(apply_edits(source, edits), plan.start, Movement(edits).of(plan.end))
    declared = [f"{name}: {written_type(site.module, type, site.portable)};" for name, type in plan.filled]
    separator = source.newline + indentation_at(source, plan.start)
    body = list(dropwhile(lambda line: not line.strip(), body))
    return plan._replace(body=body, before_call=separator.join([*declared, ""]))


def _can_be_declared_sooner(site: Site, analysis: EffectAnalysis, declaration: typed.Declaration) -> bool:
    """Whether it may be declared above the selection, where it must hide no other symbol of its name."""
    variable = declaration.variable
    if any(symbol is not variable for symbol in site.hidden_by(variable.name)):
        return False
    if site.has_local(variable.name):
        return False
    return not _is_constant(declaration) and not analysis.hooks.has_visible_lifetime(declaration.type)
