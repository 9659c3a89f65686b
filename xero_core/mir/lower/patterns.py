"""Patterns. Testing one runs none of the user's code, so it reads its subject in place, without a copy."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.lower import dispatch, places, steps, tuples, variants, views
from xero_core.mir.lower.builder import FALSE, Builder
from xero_core.mir.operands import Constant, Place, Pointer, Scalar, Slot
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import BOOL, I64, STRING
from xero_core.sema.model.values import Value, VariantValue


class Subject(NamedTuple):
    place: Place
    holders: list[Place]
    is_spare: bool
    """Whether it is a temporary from which parts can be taken unnoticed."""
    view: Place | None = None
    """The view that `place` is a window of."""


def subject(builder: Builder, expression: typed.Expression) -> Subject:
    if isinstance(expression, typed.TupleLiteral):
        return Subject(tuples.scatter(builder, expression), [], False)
    path = places.plan(builder, views.unconverted(expression))
    builder.at(expression)
    located = places.locate(builder, path)
    place, holders = views.contents(builder, located)
    builder.end_borrows(path.loans)
    is_spare = isinstance(expression, typed.Call | typed.ValueCall) and place is path.root
    holders = [*[loan.sequence for loan in path.loans], *holders]
    view = None if place is located.place else located.place
    return Subject(place, holders, is_spare and builder.facts(place.type).is_lendable, view)


def lower_is(builder: Builder, expression: typed.Is) -> Scalar:
    """Lower `x is pattern` outside a condition. Nothing can use its bindings there, so none are made."""
    place = subject(builder, expression.subject).place
    fits, decided = Slot(BOOL), mir.Label()
    builder.put(fits, FALSE)
    test(builder, place, expression.pattern, decided)
    builder.put(fits, Constant(BOOL, True))
    builder.emit(decided)
    return builder.load(fits)


def test(builder: Builder, place: Place, pattern: typed.Pattern, otherwise: mir.Label) -> None:
    match pattern:
        case typed.ValuePattern():
            assert pattern.value is not None
            _test_value(builder, place, pattern.value, otherwise)
        case typed.RangePattern():
            assert pattern.low is not None and pattern.high is not None
            value = builder.load(place)
            from_low = builder.compare(value, "@ge", Constant(place.type, pattern.low))
            to_high = builder.compare(value, "@le", Constant(place.type, pattern.high))
            builder.emit(mir.JumpUnless(builder.both(from_low, to_high), otherwise))
        case typed.AlternativesPattern():
            fitted = mir.Label()
            for alternative in pattern.alternatives[:-1]:
                choose(builder, place, alternative, fitted)
            test(builder, place, pattern.alternatives[-1], otherwise)
            builder.emit(fitted)
        case typed.VariantPattern():
            builder.emit(mir.JumpUnless(variants.is_variant(builder, place, pattern.number), otherwise))
        case typed.TypePattern():
            builder.emit(mir.JumpUnless(dispatch.holds(builder, place, pattern.tested), otherwise))
        case typed.WildcardPattern() | typed.BindingPattern() | typed.StructPattern() | typed.TuplePattern():
            pass
        case _:
            assert_never(pattern)
    for part, inner in _parts(builder, place, pattern):
        test(builder, part, inner, otherwise)


def choose(builder: Builder, place: Place, pattern: typed.Pattern, fitted: mir.Label) -> None:
    """Jump if the pattern fits, and go on if not."""
    otherwise = mir.Label()
    test(builder, place, pattern, otherwise)
    builder.emit(mir.Jump(fitted))
    builder.emit(otherwise)


def bind(builder: Builder, subject: Subject, pattern: typed.Pattern, span: CodeSpan | None = None) -> list[Local]:
    """Initialize the bindings of a pattern that fits. The caller must have them released, references too.

    Each copy is placed at `span`, or else at its name.
    """
    found = list(_bindings(builder, places.Located(subject.place, subject.holders), pattern))
    by_method: list[tuple[Slot, places.Located]] = []
    for local, source in found:
        if local.subject:
            _refer(builder, local, source)
            continue
        slot = builder.places[local] = Slot(local.type, local.name, builder.declaration_of(local))
        if Special.COPY in builder.facts(slot.type).specials:
            by_method.append((slot, source))
            continue
        builder.span = span or builder.declaration_of(local)
        if subject.is_spare:
            places.take(builder, slot, source.place)
        else:
            places.copy(builder, slot, source)
    # These come last, and all at once, as the `@copy` of one could change the way to another.
    borrows = builder.borrow(dict.fromkeys([holder for _, source in by_method for holder in source.holders]))
    for slot, source in by_method:
        builder.span = span or slot.declaration or builder.span
        places.copy(builder, slot, places.Located(source.place, []))
    builder.end_borrows(borrows)
    return [local for local, _ in found]


def own(builder: Builder, bindings: list[Local]) -> None:
    for local in bindings:
        place = builder.places[local]
        if isinstance(place, Slot):
            builder.cleanups.own(place)
        else:
            builder.cleanups.defer(builder.references[place])
        steps.begin_life(builder, local)


def _refer(builder: Builder, local: Local, source: places.Located) -> None:
    builder.span = builder.declaration_of(local)
    place = places.lend(builder, source.place)
    name = builder.emit(mir.Alias(Pointer(place.type, local.name, builder.declaration_of(local)), place)).name
    builder.places[local] = name
    builder.references[name] = partial(builder.end_borrows, builder.borrow(source.holders))


def _parts(builder: Builder, place: Place, pattern: typed.Pattern) -> list[tuple[Place, typed.Pattern]]:
    """Each pattern directly inside this one, with the part of `place` that it is matched against."""
    match pattern:
        case typed.VariantPattern():
            return list(zip(variants.payloads(builder, place, pattern.number), pattern.payloads, strict=True))
        case typed.StructPattern():
            return [(places.field_of(builder, place, one.field.name), one.pattern) for one in pattern.fields]
        case typed.TuplePattern():
            return [(builder.part(place, index), part) for index, part in enumerate(pattern.parts)]
        case typed.WildcardPattern() | typed.BindingPattern() | typed.TypePattern():
            return []
        case typed.ValuePattern() | typed.RangePattern() | typed.AlternativesPattern():
            return []
        case _:
            assert_never(pattern)


def _bindings(
    builder: Builder, located: places.Located, pattern: typed.Pattern
) -> Iterator[tuple[Local, places.Located]]:
    place, holders = located
    if isinstance(pattern, typed.BindingPattern):
        yield pattern.local, located
    elif isinstance(pattern, typed.TypePattern) and pattern.local:
        yield pattern.local, places.Located(dispatch.content(place, pattern.tested), [*holders, place])
    elif isinstance(pattern, typed.VariantPattern):
        holders = [*holders, place]
    for part, inner in _parts(builder, place, pattern):
        yield from _bindings(builder, places.Located(part, holders), inner)


def _test_value(builder: Builder, place: Place, value: Value, otherwise: mir.Label) -> None:
    if place.type is STRING:
        fits = builder.compute(BOOL, "string.@eq", place, builder.catalogue.text(str(value)))
        builder.emit(mir.JumpUnless(fits, otherwise))
    elif isinstance(value, VariantValue):
        builder.emit(mir.JumpUnless(variants.is_variant(builder, place, value.number), otherwise))
        for payload, inner in zip(variants.payloads(builder, place, value.number), value.payloads, strict=True):
            _test_value(builder, payload, inner, otherwise)
    elif not isinstance(value, tuple):
        fits = builder.compare(builder.load(place), "@eq", Constant(place.type, value))
        builder.emit(mir.JumpUnless(fits, otherwise))
    elif layout.is_sequence(place.type):
        builder.emit(
            mir.JumpUnless(builder.compare(builder.length(place), "@eq", Constant(I64, len(value))), otherwise)
        )
        for index, inner in enumerate(value):
            _test_value(builder, places.element_at(builder, place, Constant(I64, index)), inner, otherwise)
    else:
        for index, inner in enumerate(value):
            _test_value(builder, builder.part(place, index), inner, otherwise)
