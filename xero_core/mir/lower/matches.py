"""`match`. No code of the user's runs until an arm is chosen, so the patterns look at the subject where it is."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.lower import places, statements, views
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Constant, Place
from xero_core.sema import typed
from xero_core.sema.types import BOOL, STRING
from xero_core.sema.values import Value


def lower_match(builder: Builder, match: typed.Match) -> None:
    path = places.plan(builder, views.unconverted(match.subject))
    builder.at(match.subject)
    subject = views.contents(builder, places.locate(builder, path)).place
    builder.end_borrows(path.loans)
    bodies = [mir.Label() for _ in match.arms]
    # The arms cover every value, so the last needs no test.
    for arm, body in zip(match.arms[:-1], bodies, strict=False):
        otherwise = mir.Label()
        _test(builder, subject, arm.pattern, otherwise)
        builder.emit(mir.Jump(body))
        builder.emit(otherwise)
    builder.emit(mir.Jump(bodies[-1]))
    end = mir.Label()
    for arm, body in zip(match.arms, bodies, strict=True):
        builder.emit(body)
        statements.lower_block(builder, arm.body)
        builder.emit(mir.Jump(end))
    builder.emit(end)


def _test(builder: Builder, subject: Place, pattern: typed.Pattern, otherwise: mir.Label) -> None:
    if isinstance(pattern, typed.ValuePattern):
        assert pattern.value is not None
        _test_value(builder, subject, pattern.value, otherwise)
    elif isinstance(pattern, typed.StructPattern):
        for written in pattern.fields:
            _test(builder, places.field_of(builder, subject, written.field.name), written.pattern, otherwise)


def _test_value(builder: Builder, subject: Place, value: Value, otherwise: mir.Label) -> None:
    if not isinstance(value, tuple):
        if subject.type is STRING:
            fits = builder.compute(BOOL, "string.@eq", subject, builder.catalogue.text(str(value)))
        else:
            fits = builder.compare(builder.load(subject), "@eq", Constant(subject.type, value))
        builder.emit(mir.JumpUnless(fits, otherwise))
    else:
        for index, part in enumerate(value):
            _test_value(builder, builder.part(subject, index), part, otherwise)
