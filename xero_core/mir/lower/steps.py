"""Puts a `Step` before each statement that the user wrote."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.lower.builder import Builder
from xero_core.mir.steps import statement_starts


def mark_statement(builder: Builder) -> None:
    """Lowering is at the statement. All that a macro expands to starts where its call does, and shares that step."""
    span, outer = builder.span, builder.statement_span
    anchor = span.anchor
    is_function_from_macro = span.start == 0 and anchor.number == 0
    if is_function_from_macro or (outer and outer.anchor is anchor and outer.start == span.start):
        return
    if anchor.unit and anchor.offset + span.start in statement_starts(anchor.unit):
        builder.statement_span = span
        builder.function.steps.append(builder.emit(mir.Step(len(builder.function.steps))))
