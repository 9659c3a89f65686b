"""`match`: all the tests, and then all the arms. An arm with a guard stands among the tests, as it may fail."""

from __future__ import annotations

from contextlib import ExitStack

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import conditions, outcomes, patterns, places, statements, views
from xero_core.mir.lower.builder import FALSE, Builder
from xero_core.mir.lower.cleanups import Destination, Unfinished
from xero_core.mir.operands import Place, Slot
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import bindings_in, binds_as_condition, conjuncts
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
    refused, failed, next_arm = Destination(cleanups.depth), mir.Label(), mir.Label()
    is_release_observed = _may_release_by_method(builder, arm, arm.guard)
    patterns.test(builder, subject.place, arm.pattern, next_arm)
    with cleanups.scope():
        _bind(builder, arm, subject)
        builder.at(arm.guard)
        borrows = builder.borrow(held)
        with ExitStack() as once_passed:
            with Unfinished(builder) as made:
                made.keep_borrows(borrows)
                bindings = once_passed.enter_context(conditions.testing(builder, arm.guard, failed))
            for borrow in reversed(borrows):
                # The passes must go on to the code for a failed guard, if that could break the borrow.
                builder.emit(mir.EndBorrow(borrow, is_for_jump=is_release_observed))
            with cleanups.scope():
                patterns.own(builder, bindings)
                _lower_body(builder, arm, result, refused.depth)
        after = builder.emit(mir.Jump(mir.Label())).label
        builder.emit(failed)
        # What holds the subject stays borrowed while the bindings are released, since later arms look inside it.
        holders = [borrow for borrow in borrows if is_release_observed and borrow.sequence is not subject.place]
        builder.end_borrows([borrow for borrow in borrows if borrow not in holders])
        cleanups.jump(refused)
        builder.emit(after)
    builder.emit(mir.Jump(end))
    builder.emit(refused.label)
    builder.end_borrows(holders)
    builder.emit(next_arm)
    if subject.view and subject.place.type is STRING:
        # The guard may have widened the owner, and so moved its characters.
        assert isinstance(subject.place, Slot)
        builder.emit(mir.Window(subject.place, subject.view))


def _may_release_by_method(builder: Builder, arm: _Arm, guard: typed.Expression) -> bool:
    """Whether a `@release` may run when the guard has failed: of a binding, or of a temporary that one leads into."""
    tests = [operand for operand in conjuncts(guard) if isinstance(operand, typed.Is)]
    if any(map(conditions.refers_into_temporary, tests)):
        return True
    bindings = [local for pattern in (arm.pattern, *[test.pattern for test in tests]) for local in bindings_in(pattern)]
    copied = [builder.facts(local.type) for local in bindings if not local.subject]
    return any(Special.RELEASE in facts.specials or facts.releases_captures for facts in copied)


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
