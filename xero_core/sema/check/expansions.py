"""Checking the copy that a macro call or a default argument stands for, within limits."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Problem, facts_of
from xero_core.sema.check.checker import Checker
from xero_core.sema.model.expansion import Copier, Expansion
from xero_core.sema.model.problem_facts import InMacroBody
from xero_core.sema.model.symbols import Macro
from xero_core.sema.resolve.findings import macro_note
from xero_core.syntax import nodes

DEEPEST_EXPANSION = 128
LARGEST_EXPANSION = 100_000
"""The most nodes that one call may expand to, nested calls included, since each could double the code."""

_Checked = TypeVar("_Checked")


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
        progress.size, progress.is_refused = 0, False
    elif progress.is_refused:
        return None
    findings = checker.findings
    copy = Copier(expansion, arguments, findings.origins).copy(written)
    progress.size += _size(copy)
    if _is_refused(checker, expansion):
        progress.is_refused = True
        return None

    findings.expansions.append(expansion)
    first_problem = len(findings.problems)
    progress.calls.append(expansion.call)
    checked = check(copy)
    progress.calls.pop()
    findings.problems[first_problem:] = _worth_showing(findings.problems[first_problem:], expansion, written)
    return checked


def _is_refused(checker: Checker, expansion: Expansion) -> bool:
    progress = checker.expanding
    if _depth(checker, expansion.call) > DEEPEST_EXPANSION:
        message = f"expanding this goes more than {DEEPEST_EXPANSION} deep"
    elif progress.size > LARGEST_EXPANSION:
        message = f"this expands to more than {LARGEST_EXPANSION} names, operators and statements"
    else:
        return False
    checker.report(Code.LIMIT_EXCEEDED, progress.calls[0] if progress.calls else expansion.call, message)
    return True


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
