"""`match`: all the tests, and then all the arms."""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.lower import patterns, statements
from xero_core.mir.lower.builder import Builder
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import bindings_in


def lower_match(builder: Builder, match: typed.Match) -> None:
    subject = patterns.subject(builder, match.subject)
    bodies = [mir.Label() for _ in match.arms]
    # The arms cover every value, so the last needs no test.
    for arm, body in zip(match.arms[:-1], bodies, strict=False):
        patterns.choose(builder, subject.place, arm.pattern, body)
    builder.emit(mir.Jump(bodies[-1]))
    end = mir.Label()
    for arm, body in zip(match.arms, bodies, strict=True):
        builder.emit(body)
        with builder.cleanups.scope():
            if bindings_in(arm.pattern):
                builder.function.scopes.append(builder.span_of(arm))
                patterns.own(builder, patterns.bind(builder, subject, arm.pattern))
            statements.lower_block(builder, arm.body)
        builder.emit(mir.Jump(end))
    builder.emit(end)
