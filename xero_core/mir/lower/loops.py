"""`while`, `loop` and `for`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import conditions, literals, maps, patterns, places, statements, steps
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Destination
from xero_core.mir.operands import Constant, Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import binds_as_condition
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import BOOL, I64, IntegerType, is_map, is_range


def lower_while(builder: Builder, loop: typed.While) -> None:
    if binds_as_condition(loop.condition):
        builder.function.scopes.append(builder.span_of(loop))
    with _repeating(builder) as end:
        with conditions.holding(builder, loop.condition, end.label):
            _run_body(builder, loop.body, end, [])
        steps.mark_round(builder, loop.body)


def lower_loop(builder: Builder, body: typed.Block, result: Slot | None = None) -> None:
    """`result` takes the value of a `loop` expression."""
    with _repeating(builder) as end:
        end.result = result
        _round(builder, body, end, [])


def lower_for(builder: Builder, loop: typed.For) -> None:
    builder.function.scopes.append(builder.span_of(loop))
    if is_range(loop.subject.resolved_type):
        _over_range(builder, loop)
    elif is_map(loop.subject.resolved_type):
        _over_map(builder, loop)
    else:
        _over_sequence(builder, loop)


@contextmanager
def counting(builder: Builder, count: Scalar) -> Iterator[Scalar]:
    """A loop over `0..count`."""
    counter = Slot(I64)
    builder.put(counter, Constant(I64, 0))
    span = builder.span
    with _repeating(builder) as end:
        index = builder.load(counter)
        builder.emit(mir.JumpUnless(builder.compare(index, "@lt", count), end.label))
        yield index
        builder.span = span
        builder.put(counter, builder.compute(I64, Primitive.EXACT_SUM, index, Constant(I64, 1)))


@contextmanager
def _repeating(builder: Builder) -> Iterator[Destination]:
    end = Destination(builder.cleanups.depth)
    outer, builder.body = builder.body, builder.emit(mir.Loop([])).body
    yield end
    builder.body = outer
    builder.cleanups.arrive(end)


def _round(builder: Builder, body: typed.Block, end: Destination, variables: list[Local]) -> None:
    _run_body(builder, body, end, variables)
    steps.mark_round(builder, body)


def _run_body(builder: Builder, body: typed.Block, end: Destination, variables: list[Local]) -> None:
    cleanups = builder.cleanups
    next_round = Destination(cleanups.depth)
    cleanups.loops.append((end, next_round))
    patterns.own(builder, variables)
    statements.lower_block(builder, body)
    cleanups.close(next_round.depth)
    cleanups.loops.pop()
    builder.emit(next_round.label)


def _over_sequence(builder: Builder, loop: typed.For) -> None:
    subject = _held_subject(builder, loop)
    end = Destination(builder.cleanups.depth)
    with counting(builder, builder.length(subject)) as index:
        element, holder = places.element(builder, subject, index)
        variables = _bind_number(builder, loop.position, index) if loop.position else []
        # The copy into a loop's only variable is placed at what the loop goes over.
        span = None if loop.position or not isinstance(loop.item, typed.BindingPattern) else builder.span
        variables += patterns.bind(builder, patterns.Subject(element, [holder], False), loop.item, span)
        _round(builder, loop.body, end, variables)
    builder.emit(end.label)


def _over_map(builder: Builder, loop: typed.For) -> None:
    assert loop.position
    map = _held_subject(builder, loop)
    builder.cleanups.defer(partial(builder.end_borrows, builder.borrow([map])))
    end = Destination(builder.cleanups.depth)
    with maps.each_entry(builder, map) as entry:
        variables = []
        for index, pattern in ((layout.KEY, loop.position), (layout.VALUE, loop.item)):
            variables += patterns.bind(builder, patterns.Subject(builder.part(entry, index), [], False), pattern)
        _round(builder, loop.body, end, variables)
    builder.emit(end.label)


def _held_subject(builder: Builder, loop: typed.For) -> Place:
    """What the loop goes over. Whatever holds that is borrowed until the statement ends."""
    path = places.plan(builder, loop.subject)
    builder.at(loop.subject)
    subject, holders = places.locate(builder, path)
    if borrows := path.loans + builder.borrow(holders):
        builder.cleanups.defer(partial(builder.end_borrows, borrows))
    return subject


def _bind_number(builder: Builder, pattern: typed.Pattern, value: Scalar) -> list[Local]:
    assert isinstance(pattern, typed.BindingPattern)
    local = pattern.local
    builder.places[local] = Slot(local.type, local.name, builder.declaration_of(local))
    builder.put(builder.places[local], value)
    return [local]


def _over_range(builder: Builder, loop: typed.For) -> None:
    bounds = literals.bounds(builder, loop.subject)
    builder.at(loop.subject)
    step = bounds.step
    if not (isinstance(step, Constant) and step.value):
        is_moving = builder.compare(step, "@neq", Constant(step.type, 0))
        builder.check(is_moving, failures.ZERO_STEP, bounds.left, bounds.right)
    counter = Slot(step.type)
    builder.put(counter, bounds.left)
    with _repeating(builder) as end:
        value = builder.load(counter)
        is_within = builder.compute(BOOL, Primitive.IS_WITHIN, value, step, bounds.right, bounds.is_closed)
        builder.emit(mir.JumpUnless(is_within, end.label))
        _round(builder, loop.body, end, _bind_number(builder, loop.item, value))
        builder.at(loop.subject)
        if has_next := _has_next(builder, value, bounds):
            builder.emit(mir.JumpUnless(has_next, end.label))
        builder.put(counter, builder.compute(step.type, Primitive.EXACT_SUM, value, step))


def _has_next(builder: Builder, value: Scalar, bounds: literals.Bounds) -> Scalar | None:
    """Whether the step can be added without overflow; None if it always can."""
    _, step, right, is_closed = bounds
    is_unit = isinstance(step, Constant) and isinstance(step.type, IntegerType) and step.value in (1, -1)
    if is_unit and isinstance(is_closed, Constant):
        return builder.compare(value, "@neq", right) if is_closed.value else None
    return builder.negate(builder.compute(BOOL, Primitive.SUM_OVERFLOWS, value, step))
