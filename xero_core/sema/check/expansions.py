"""Checking the copy that a macro call or a default argument stands for, within limits."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final, NamedTuple, TypeVar

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Problem, facts_of
from xero_core.sema.check.checker import Checker
from xero_core.sema.model.expansion import Copier, Expansion
from xero_core.sema.model.problem_facts import InMacroBody
from xero_core.sema.model.queries import CycleError
from xero_core.sema.model.symbols import Function, Macro, TypeParameter
from xero_core.sema.model.types import Type
from xero_core.sema.resolve.findings import macro_note
from xero_core.syntax import nodes

DEEPEST_EXPANSION: Final = 128
LARGEST_EXPANSION: Final = 100_000
"""The most nodes that one call may expand to, nested calls included, since each could double the code."""

_WORTH_A_TRIAL: Final = 100
"""From this size on, an expansion first asks whether the macro or default is too large whatever its arguments."""

_Checked = TypeVar("_Checked")


class _Trial(NamedTuple):
    """An expansion with the smallest arguments. If that is refused then so is every call, without being expanded."""

    source: Macro | Function
    position: int
    """For a default argument, the number of its parameter."""
    type_scope: tuple[tuple[TypeParameter, Type], ...]
    computes_constant: bool
    wants_only_type: bool
    is_in_declared_default: bool


def check_expansion(
    checker: Checker,
    expansion: Expansion,
    written: nodes.Node,
    arguments: dict[str, nodes.Expression],
    check: Callable[[Any], _Checked],
) -> _Checked | None:
    """What `check` makes of the copy of `written`; None, once reported, if it is too deep or too large."""
    progress = checker.expanding
    if not progress.calls:
        progress.size, progress.refusal, progress.untried = 0, "", []
        progress.is_refused = False
    elif progress.is_refused:
        return None
    findings = checker.findings
    copy = Copier(expansion, arguments, findings.origins).copy(written)
    progress.size += _size(copy)
    if expansion.call not in findings.origins and not progress.is_trial:
        progress.untried.append((expansion, written))
    if refusal := _refusal(checker, expansion):
        checker.report(Code.LIMIT_EXCEEDED, progress.calls[0] if progress.calls else expansion.call, refusal)
        progress.is_refused, progress.refusal = True, refusal
        return None

    findings.expansions.append(expansion)
    first_problem = len(findings.problems)
    progress.calls.append(expansion.call)
    checked = check(copy)
    progress.calls.pop()
    findings.problems[first_problem:] = _worth_showing(findings.problems[first_problem:], expansion, written)
    return checked


def _refusal(checker: Checker, expansion: Expansion) -> str:
    """Why the expansion may not go on. It is empty if it may."""
    progress = checker.expanding
    if _depth(checker, expansion.call) > DEEPEST_EXPANSION:
        return f"expanding this goes more than {DEEPEST_EXPANSION} deep"
    if progress.size > LARGEST_EXPANSION:
        return f"this expands to more than {LARGEST_EXPANSION} names, operators and statements"
    while progress.untried and progress.size > _WORTH_A_TRIAL:
        if refusal := _refusal_of_every_call(checker, *progress.untried.pop()):
            return refusal
    return ""


def _refusal_of_every_call(checker: Checker, expansion: Expansion, written: nodes.Node) -> str:
    source = expansion.source
    if source.module.is_library:
        return ""
    parameters = () if isinstance(source, Macro) else source.syntax.header.parameters
    position = next((number for number, one in enumerate(parameters) if one.default is written), 0)
    modes = checker.computes_constant, checker.wants_only_type, checker.is_in_declared_default
    trial = _Trial(source, position, tuple(expansion.type_scope.items()), *modes)
    try:
        return source.answer(_run_trial, trial)
    except CycleError:  # The trial has come to a constant or a variable whose initializer has this call.
        return ""


def _run_trial(trial: _Trial) -> str:
    source = trial.source
    checker = Checker(source.unit, computes_constant=trial.computes_constant, wants_only_type=trial.wants_only_type)
    checker.is_in_declared_default, checker.expanding.is_trial = trial.is_in_declared_default, True
    written: nodes.Node | None
    arguments: dict[str, nodes.Expression] = {}
    if isinstance(source, Macro):
        written = source.syntax.body
        arguments = {name.text: nodes.Name(0, 0, "") for name in source.syntax.parameters}
    else:
        written = source.syntax.header.parameters[trial.position].default
    assert written is not None
    expansion = Expansion(source, source.name_syntax, dict(trial.type_scope))
    check = checker.statement if isinstance(written, nodes.Block) else checker.expression
    check_expansion(checker, expansion, written, arguments, check)
    return checker.expanding.refusal


def _depth(checker: Checker, call: nodes.Node) -> int:
    """How many expansions lie between the text and what this call expands to."""
    depth = 1
    while origin := checker.findings.origins.get(call):
        call = origin.expansion.call
        depth += 1
    return depth


def _size(copy: nodes.Node) -> int:
    """The number of nodes in the copy. An argument counts each time that it appears."""
    pending = [copy]
    size = 0
    while pending and size <= LARGEST_EXPANSION:
        size += 1
        pending += pending.pop().children()
    return size


def _worth_showing(problems: list[Problem], expansion: Expansion, written: nodes.Node) -> list[Problem]:
    """An expansion's problems, each once and with a note at the body, but no warning about the body's own text."""
    call, source = expansion.call, expansion.source
    shown: dict[object, Problem] = {}
    for problem in problems:
        is_in_body = (problem.start, problem.end) == (call.start, call.end)
        if is_in_body and problem.code.severity is Severity.WARNING and problem.code is not Code.CONSTANT_OVERFLOW:
            continue
        is_explained = facts_of(problem.facts, InMacroBody)
        if isinstance(source, Macro) and not is_explained and (is_in_body or problem.code is not Code.UNDEFINED_NAME):
            related = (*problem.related, macro_note(source, written))
            problem = replace(problem, related=related, facts=(*problem.facts, InMacroBody()))
        shown.setdefault((problem.code, problem.start, problem.end, problem.message), problem)
    return list(shown.values())
