"""Checks an expression that is given as text, as if it were written at a position."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.record import Diagnostic, Problem
from xero_core.sema.analysis.obligations import obligation_problems
from xero_core.sema.check.checker import Checker, Frame, Loop
from xero_core.sema.check.conditions import check_guarded
from xero_core.sema.model import typed
from xero_core.sema.model.queries import Query
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import Type
from xero_core.sema.probes.positions import Position
from xero_core.sema.resolve.suggestions import with_suggestions
from xero_core.source import Source, Span
from xero_core.syntax import nodes
from xero_core.syntax.parser.format_strings import lone_expression


class CheckedText(NamedTuple):
    expression: typed.Expression
    """Its locals are the body's own. An outer local that the body does not capture appears as a new capture."""
    diagnostics: list[Diagnostic]
    """In order. Their spans are into the text, as the file `<expression>`."""
    start: int
    """The offset that the nodes of `expression` give to the start of the text."""


def check_text(
    position: Position,
    text: str,
    expected: Type | None = None,
    *,
    is_condition: bool = False,
    runs_apart: bool = False,
    further_locals: Iterable[Local] = (),
) -> CheckedText:
    """The typed tree and the problems of an expression. The module's own trees and diagnostics stay as they are.

    `expected` guides literals and overloaded names, as in the checker; the value is not converted to it. A condition
    is checked as that of an `if`: it must be a `bool`, and the bindings of an `is` reach the rest of it. Text that
    `runs_apart` cannot leave the loop or function around the position, and a failing `?` in it is a fault.
    """
    # The text is given offsets past the end of the file, where they cannot be taken for those of the module's code.
    source, end_of_file = Source("<expression>", text), len(position.module.source.text) + 1
    start = end_of_file - position.unit.start

    def check(_: None) -> CheckedText:
        syntax, problems = lone_expression(text, start, "the end of the text", "the end of the expression")
        checker = _checker_at(
            position, nodes.Item(position.unit.item.value.text.ljust(start) + text, None, (*problems,))
        )
        checker.scope.variables |= {local.name: local for local in further_locals}
        if runs_apart:
            checker.frame = Frame()
        if is_condition:
            expression, _ = check_guarded(checker, syntax, syntax, lambda *_: None)
        else:
            expression = checker.decided(checker.expression(syntax, expected))
        problems += [*checker.findings.problems, *obligation_problems(checker.findings)]
        diagnostics = [placed(one) for _, one in with_suggestions([(position.unit, one) for one in problems])]
        return CheckedText(expression, sorted(diagnostics, key=lambda one: one.span.start), start)

    def placed(problem: Problem) -> Diagnostic:
        diagnostic = problem.placed(source, -start)
        return replace(diagnostic, related=tuple(one._replace(span=moved(one.span)) for one in diagnostic.related))

    def moved(span: Span) -> Span:
        is_in_text = span.source is position.module.source and span.start >= end_of_file
        return Span(source, span.start - end_of_file, span.end - end_of_file) if is_in_text else span

    # As a query, the check owns the answers about any function that the text declares, and takes them when it goes.
    scratch = Query(position.module.tracker, check, None)
    with bulk_work():
        unused = [local for local in position.scope.visible_locals(position.offset) if not local.is_used]
        try:
            return scratch.get()
        finally:
            scratch.forget()
            for local in unused:
                local.is_used = False


def _checker_at(position: Position, item: nodes.Item) -> Checker:
    checker = Checker(position.unit, _copy_of_scopes(position))
    checker.item = item
    checker.types.scope = position.type_scope
    functions = position.functions
    checker.frame = Frame(next(iter(functions), None), any(function.is_generic for function in functions))
    if isinstance(position.loop, typed.LoopValue):
        checker.frame.loop = Loop(gives_value=True, expected=position.loop.resolved_type)
    elif position.loop:
        checker.frame.loop = Loop()
    return checker


def _copy_of_scopes(position: Position) -> Scope:
    """Copies of the scopes around the position, with the locals that it sees, for a check to add to."""
    chain = [position.scope]
    while parent := chain[-1].parent:
        chain.append(parent)

    def is_declared(local: Local) -> bool:
        return local.visible_from <= position.offset

    copy = Scope(0, 0, None, None)
    original: typed.Closure | None = None
    for scope in reversed(chain):
        closure = copy.closure
        if scope.closure is not None and scope.closure is not original:
            original = scope.closure
            closure = typed.Closure(original.own_local, copy, dict(original.copies))
            if own := original.own_local:
                # The checker knows a function's own name by its closure, which this is only a copy of.
                closure.copies |= {one: own for one in copy.visible_locals(scope.end) if one.function is own.function}
        copy = Scope(scope.start, scope.end, copy, closure)
        copy.variables = {key: local for key, local in scope.variables.items() if is_declared(local)}
        copy.functions = {key: list(filter(is_declared, holders)) for key, holders in scope.functions.items()}
    return copy
