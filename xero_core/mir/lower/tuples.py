"""Making tuples and taking them apart. A literal that is only taken apart is never put together."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from xero_core.mir import instructions as mir
from xero_core.mir.lower import assignments, expressions, places, snapshots, swaps
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.resolve.members import ordering_methods

_Path = tuple[int, ...]


def build(builder: Builder, target: Place, literal: typed.TupleLiteral) -> None:
    if not literal.elements:
        builder.emit(mir.Zero(target))
    parts = [(builder.part(target, index), element) for index, element in enumerate(literal.elements)]
    expressions.initialize_parts(builder, parts)


def scatter(builder: Builder, literal: typed.TupleLiteral) -> Place:
    """A temporary of which only the parts may be used. Each has a slot of its own, so a pass can skip its copy."""
    whole = Slot(literal.resolved_type)
    slots = builder.scattered[whole] = [Slot(element.resolved_type) for element in literal.elements]
    expressions.initialize_parts(builder, zip(slots, literal.elements, strict=True))
    for slot in slots:
        builder.cleanups.own(slot)
    return whole


def hold_compared_parts(builder: Builder, call: typed.Call, made: Unfinished) -> list[snapshots.Held]:
    """For `(a, b) < (c, d)`, the four parts as places, so that none is copied. Empty if a program could tell."""
    left, right = call.receiver, next(iter(call.arguments), None)
    if not (isinstance(left, typed.TupleLiteral) and isinstance(right, typed.TupleLiteral)):
        return []
    if builder.facts(left.resolved_type).specials or ordering_methods(left.resolved_type):
        return []
    return [
        snapshots.Held(expressions.temporary(builder, element))
        if layout.is_scalar(element.resolved_type)
        else snapshots.hold_among(builder, element, made)
        for element in (*left.elements, *right.elements)
    ]


def destructure(builder: Builder, statement: typed.Destructuring) -> None:
    if elements := swaps.swapped_elements(builder, statement):
        swaps.exchange(builder, statement, elements)
        return
    cleanups, depth = builder.cleanups, builder.cleanups.depth
    slots = [
        assignments.slot_for(builder, step)
        if isinstance(step, typed.Declaration)
        else Slot(_part_of(step).resolved_type)
        for step in statement.steps
    ]
    steps = list(zip(statement.steps, slots, strict=True))
    _Taking(builder, {_part_of(step).path: slot for step, slot in steps}).run(statement.value)
    # A target may hold a jump, which releases the parts that still wait for their turn.
    for step, slot in steps:
        if isinstance(step, typed.Assignment) and not builder.facts(slot.type).is_plain:
            cleanups.defer(partial(builder.release, slot), owner=step)
    for step, slot in steps:
        if isinstance(step, typed.Assignment):
            cleanups.cancel(depth, step)
            builder.taken_part = slot
            assignments.assign(builder, step)
    builder.at(statement)
    declared = {step.variable: slot for step, slot in steps if isinstance(step, typed.Declaration)}
    assignments.begin_lives(builder, declared, depth)


def taken_part(builder: Builder, part: typed.TakenPart, target: Place | None) -> Scalar | None:
    assert builder.taken_part
    builder.at(part)
    if target is None:
        return builder.load(builder.taken_part)
    builder.put(target, builder.taken_part)
    return None


class _Taking:
    """Fills a slot for each wanted part of a value, and leaves the other parts of a temporary to the statement."""

    def __init__(self, builder: Builder, wanted: dict[_Path, Slot]) -> None:
        self._builder = builder
        self._wanted = wanted
        self._opened = {path[:length] for path in wanted for length in range(len(path))}
        """The paths of the tuples that hold a wanted part."""
        self._left_over: list[Slot] = []

    def run(self, value: typed.Expression) -> None:
        if places.is_place(value):
            self._copy_from(value)
            return
        with Unfinished(self._builder) as made:
            self._evaluate(value, (), made)
        for slot in self._left_over:
            self._builder.cleanups.own(slot)

    def _copy_from(self, place: typed.Expression) -> None:
        builder = self._builder
        planned = places.plan(builder, place)
        builder.at(place)
        whole, holders = places.locate(builder, planned)
        for path, part in self._pieces(whole, ()):
            if path in self._wanted:
                places.copy(builder, self._wanted[path], places.Located(part, holders))
        builder.end_borrows(planned.loans)

    def _evaluate(self, value: typed.Expression, path: _Path, made: Unfinished) -> None:
        builder = self._builder
        if path not in self._opened:
            slot = self._slot_at(path, value.resolved_type)
            expressions.initialize(builder, slot, value)
            made.keep(slot)
        elif isinstance(value, typed.TupleLiteral):
            for index, element in enumerate(value.elements):
                self._evaluate(element, (*path, index), made)
        else:
            whole = Slot(value.resolved_type)
            expressions.initialize(builder, whole, value)
            for inner, part in self._pieces(whole, path):
                slot = self._slot_at(inner, part.type)
                builder.move(slot, part)
                made.keep(slot)

    def _slot_at(self, path: _Path, type: Type) -> Slot:
        if path in self._wanted:
            return self._wanted[path]
        self._left_over.append(Slot(type))
        return self._left_over[-1]

    def _pieces(self, place: Place, path: _Path) -> Iterator[tuple[_Path, Place]]:
        """The wanted parts and those under a `_`, from the left."""
        if path not in self._opened:
            yield path, place
            return
        for index in range(len(place.type.parts)):
            yield from self._pieces(self._builder.part(place, index), (*path, index))


def _part_of(step: typed.Declaration | typed.Assignment) -> typed.TakenPart:
    given = step.initializer if isinstance(step, typed.Declaration) else step.value
    return next(node for node in descendants(filter(None, [given])) if isinstance(node, typed.TakenPart))
