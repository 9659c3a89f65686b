"""Macros: their calls, and their bodies as written."""

from collections.abc import Callable
from typing import Any, TypeVar

from xero_core.diagnostics.codes import Code, Severity
from xero_core.sema.check.call_errors import report_count
from xero_core.sema.check.checker import Checker, Frame
from xero_core.sema.check.expansions import check_expansion
from xero_core.sema.model import typed
from xero_core.sema.model.expansion import Expansion
from xero_core.sema.model.symbols import Local, LocalKind, Macro
from xero_core.sema.model.types import DEPENDENT, ERROR, Type
from xero_core.sema.resolve.lookup import (
    is_already_reported,
    meanings_of,
    nearest,
    not_found_message,
    note_use,
    suggest_namesakes,
)
from xero_core.syntax import nodes

_Checked = TypeVar("_Checked")


def check_macro_expression(checker: Checker, node: nodes.MacroCall, expected: Type | None) -> typed.Expression:
    return expand_expression(checker, node, lambda copy: checker.expression(copy, expected))


def expand_expression(
    checker: Checker, node: nodes.MacroCall, check: Callable[[nodes.Expression], typed.Expression]
) -> typed.Expression:
    macro = _find_macro(checker, node)
    if macro is not None and isinstance(macro.syntax.body, nodes.Block) and not _is_damaged(macro):
        message = f"`{macro.name}!` is a statement, and has no value"
        checker.report(Code.NONE_VALUE, node, message, related=((macro, "declared with a block here"),))
        macro = None
    return _expand(checker, node, macro, check) or _unexpanded(checker, node)


def check_macro_statement(checker: Checker, node: nodes.MacroCall) -> typed.Statement:
    def check(copy: nodes.Block | nodes.Expression) -> typed.Statement:
        if isinstance(copy, nodes.Block):
            return checker.statement(copy)
        return checker.statement(nodes.ExpressionStatement(node.start, node.end, copy))

    if statement := _expand(checker, node, _find_macro(checker, node), check):
        return statement
    checker.frame.may_loop_forever = True  # It might have returned.
    return typed.ExpressionStatement(node, _unexpanded(checker, node))


def check_macro_declaration(checker: Checker, macro: Macro) -> list[typed.Node]:
    """Checks a macro's body as written, only for the editor. Its errors are reported at its calls."""
    syntax = macro.syntax
    outer, checker.frame = checker.frame, Frame(is_template=True)
    checker.enter_scope(syntax.name.end, syntax.end)
    checked: list[typed.Node] = []
    for name in syntax.parameters:
        parameter = Local(checker.unit, name, name, LocalKind.MACRO_PARAMETER, DEPENDENT)
        checker.declare(parameter)
        checked.append(typed.Declaration(name, parameter, DEPENDENT, None))
    with checker.findings.unreported():
        body = syntax.body
        checked.append(
            checker.statement(body) if isinstance(body, nodes.Block) else checker.expression(body, DEPENDENT)
        )
    checker.leave_scope()
    checker.frame = outer
    return checked


def _find_macro(checker: Checker, node: nodes.MacroCall) -> Macro | None:
    name = nodes.segments(node.path)[-1]
    meanings = meanings_of(checker.module, node.path, checker.findings)
    meaning = nearest(meanings, "macro")
    if macro := meaning.macro:
        note_use(meaning, checker.findings)
        checker.findings.named_symbols.append((name, macro))
        macro.unit.item.get()  # Its whole text is its interface.
        return macro
    if not is_already_reported(meanings, checker.findings):
        advice = f"`{name.text}` is a function; leave out the `!`" if any(one.functions for one in meanings) else ""
        checker.report(Code.UNDEFINED_NAME, name, not_found_message("macro", node.path), help=advice)
        suggest_namesakes(checker.module, node.path, checker.findings, Macro)
    return None


def _expand(
    checker: Checker, node: nodes.MacroCall, macro: Macro | None, check: Callable[[Any], _Checked]
) -> _Checked | None:
    is_as_written = isinstance(checker.unit.symbol, Macro) and not checker.expanding.is_trial
    if macro is None or not node.complete or is_as_written or _is_damaged(macro):
        return None
    names = [name.text for name in macro.syntax.parameters]
    if len(names) != len(node.arguments):
        related = ((macro, "declared here"),)
        report_count(checker, node.path, f"{macro.name}!", len(names), len(names), len(node.arguments), related)
        return None

    expansion = Expansion(macro, node, {})
    checked = check_expansion(
        checker, expansion, macro.syntax.body, dict(zip(names, node.arguments, strict=True)), check
    )
    used = {argument for _, argument in expansion.substitutions}
    dropped = [one for one in node.arguments if one not in used] if checked is not None else []
    # Looking at an argument that never runs must not make a function capture what it names.
    if checker.scope.closure is None and not checker.expanding.calls:
        checker.findings.dropped += _glance_at(checker, dropped)
    else:
        _count_as_used(checker, dropped)
    return checked


def _unexpanded(checker: Checker, node: nodes.MacroCall) -> typed.Expression:
    type = DEPENDENT if isinstance(checker.unit.symbol, Macro) else ERROR
    is_cut_off = checker.expanding.is_refused and bool(checker.expanding.calls) and node in checker.findings.origins
    return typed.Unresolved(node, type, () if is_cut_off else tuple(_glance_at(checker, list(node.arguments))))


def _glance_at(checker: Checker, arguments: list[nodes.Expression]) -> list[typed.Expression]:
    """Checks arguments that are not expanded, for the editor and so that their variables count as used."""
    progress = checker.expanding
    outer = progress.calls, progress.is_refused
    progress.calls, progress.is_refused = list(arguments), True  # Nothing in them is expanded.
    with checker.findings.unreported(), checker.aside():
        checked = [checker.expression(argument, ERROR) for argument in arguments]
    progress.calls, progress.is_refused = outer
    return checked


def _count_as_used(checker: Checker, arguments: list[nodes.Expression]) -> None:
    pending: list[nodes.Node] = [*arguments]
    seen = set(pending)
    while pending:
        node = pending.pop()
        if isinstance(node, nodes.Name) and (found := checker.scope.variable_named(node)):
            found[0].is_used = True
        pending += (unseen := set(node.children()) - seen)
        seen |= unseen


def _is_damaged(macro: Macro) -> bool:
    return any(problem.code.severity is Severity.ERROR for problem in macro.unit.item.value.problems)
