"""`match`: all the tests, and then all the arms. An arm with a guard stands among the tests, as it may fail."""

from __future__ import annotations

from contextlib import ExitStack

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import conditions, outcomes, patterns, places, statements, views
from xero_core.mir.lower.builder import FALSE, Builder
from xero_core.mir.lower.cleanups import Destination, Unfinished
from xero_core.mir.operands import Place, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import bindings_in, binds_as_condition
from xero_core.sema.model.types import STRING

_Arm = typed.Arm | typed.ValueArm


def lower_match(builder: Builder, match: typed.Match | typed.MatchValue, result: Slot | None = None) -> None:
    """`result` takes the value of a `match` expression."""
    subject = patterns.subject(builder, match.subject)
    arms: tuple[_Arm, ...] = match.arms
    held: list[Place] = []  # Empty unless a guard could change the subject.
    if any(arm.guard for arm in arms):
        if layout.is_scalar(subject.place.type):
            subject = _as_first_read(builder, subject)
        elif subject.holders or places.is_place(views.unconverted(match.subject)):
            held = [*subject.holders, subject.place]
            builder.catalogue.types.census.add_guarded(subject.place.type)
    end = mir.Label()
    bodies: dict[_Arm, mir.Label] = {}
    for arm in arms:
        if arm.guard:
            _lower_guarded(builder, arm, subject._replace(is_spare=False), held, result, end)
        elif arm is arms[-1] and not held:
            # The arms cover every value, so the last needs no test.
            bodies[arm] = builder.emit(mir.Jump(mir.Label())).label
        else:
            bodies[arm] = mir.Label()
            patterns.choose(builder, subject.place, arm.pattern, bodies[arm])
    if held or arms[-1].guard:
        builder.at(match)
        builder.check(FALSE, failures.NO_ARM_LEFT)
    for arm, body in bodies.items():
        builder.emit(body)
        depth = builder.cleanups.depth
        with builder.cleanups.scope():
            _bind(builder, arm, subject)
            _lower_body(builder, arm, result, depth)
        builder.emit(mir.Jump(end))
    builder.emit(end)


def _as_first_read(builder: Builder, scalar: patterns.Subject) -> patterns.Subject:
    copy = Slot(scalar.place.type)
    builder.put(copy, builder.load(scalar.place))
    return patterns.Subject(copy, [], is_spare=False)


def _lower_guarded(
    builder: Builder, arm: _Arm, subject: patterns.Subject, held: list[Place], result: Slot | None, end: mir.Label
) -> None:
    assert arm.guard
    cleanups = builder.cleanups
    next_arm, failed = Destination(cleanups.depth), mir.Label()
    patterns.test(builder, subject.place, arm.pattern, next_arm.label)
    with cleanups.scope():
        _bind(builder, arm, subject)
        builder.at(arm.guard)
        borrows = builder.borrow(held)
        with ExitStack() as once_passed:
            with Unfinished(builder) as made:
                made.keep_borrows(borrows)
                bindings = once_passed.enter_context(conditions.testing(builder, arm.guard, failed))
            builder.end_borrows(borrows)
            with cleanups.scope():
                patterns.own(builder, bindings)
                _lower_body(builder, arm, result, next_arm.depth)
        after = builder.emit(mir.Jump(mir.Label())).label
        builder.emit(failed)
        builder.end_borrows(borrows)
        cleanups.jump(next_arm)
        builder.emit(after)
    builder.emit(mir.Jump(end))
    builder.emit(next_arm.label)
    if subject.view and subject.place.type is STRING:
        # The guard may have widened the owner, and so moved its characters.
        assert isinstance(subject.place, Slot)
        builder.emit(mir.Window(subject.place, subject.view))


def _bind(builder: Builder, arm: _Arm, subject: patterns.Subject) -> None:
    if bindings_in(arm.pattern) or (arm.guard and binds_as_condition(arm.guard)):
        builder.function.scopes.append(builder.span_of(arm))
        patterns.own(builder, patterns.bind(builder, subject, arm.pattern))


def _lower_body(builder: Builder, arm: _Arm, result: Slot | None, depth: int) -> None:
    if isinstance(arm, typed.Arm):
        statements.lower_block(builder, arm.body)
    else:
        assert result
        outcomes.give(builder, result, arm.value, depth)
