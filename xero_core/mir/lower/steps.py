"""Puts a `Step` before each statement that the user wrote. For the debugger, also says when each variable is alive."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import StepKind
from xero_core.mir.lower.builder import Builder
from xero_core.mir.spans import CodeSpan
from xero_core.mir.steps import Tracing, statement_starts
from xero_core.sema.model import typed
from xero_core.sema.model.expansion import ExpandedName
from xero_core.sema.model.symbols import Global, Local


def mark_statement(builder: Builder) -> None:
    """Lowering is at the statement. All that a macro expands to starts where its call does, and shares that step."""
    span, outer = builder.span, builder.statement_span
    anchor = span.anchor
    is_function_from_macro = span.start == 0 and anchor.number == 0
    if is_function_from_macro or (outer and outer.anchor is anchor and outer.start == span.start):
        return
    if anchor.unit and anchor.offset + span.start in statement_starts(anchor.unit):
        builder.statement_span = span
        _add(builder, StepKind.STATEMENT, span)


def mark_round(builder: Builder, body: typed.Block) -> None:
    """Lowering is at the end of a loop's round. A loop from a macro has no line of its own to stop on."""
    if _can_pause(builder):
        loop, span = builder.statement_span, builder.span_of(body)
        if loop and loop.start < span.start:
            _add(builder, StepKind.ROUND, loop)
        else:
            _add(builder, StepKind.HIDDEN, span)


@contextmanager
def marking_start(builder: Builder) -> Iterator[None]:
    """Surrounds a function's body. One without a step gets one, or its recursion could not be paused."""
    function = builder.function
    start = builder.emit(mir.Label()) if _can_pause(builder) else None
    yield
    if start and not function.steps:
        function.steps.append(mir.Step(0, StepKind.HIDDEN))
        builder.insert_before(start, function.steps)


def begin_life(builder: Builder, variable: Local | Global, ends: bool = True, is_writable: bool = False) -> None:
    """Call it once the variable's own clean-up is pending, so that the life ends before that."""
    function = builder.function
    if not function.is_debugged or variable.name == "_" or type(variable.name_syntax) is ExpandedName:
        return
    place = builder.places[variable]
    life = builder.emit(mir.BeginLife(mir.Variable(variable, place, len(function.variables)), place, is_writable))
    function.variables.append(life.variable)
    if ends:
        builder.cleanups.defer(partial(_end_life, builder, life.variable))


def _end_life(builder: Builder, variable: mir.Variable) -> None:
    builder.emit(mir.EndLife(variable))


def _can_pause(builder: Builder) -> bool:
    return builder.has_steps and builder.catalogue.tracing is not Tracing.COUNTS


def _add(builder: Builder, kind: StepKind, span: CodeSpan) -> None:
    step = builder.emit(mir.Step(len(builder.function.steps), kind))
    step.span = span
    builder.function.steps.append(step)
