"""Places, which are lowered in two steps.

For `rows[f()]`, `plan` calls `f` and gives a `Path`. Later, once the other operands have been evaluated, `locate`
checks the index and finds the element.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, loops, maps
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Operand, Place, Pointer, Scalar, Slot
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.places import PlaceKind
from xero_core.sema.model.types import BOOL, I64, STRING, FixedArrayType, is_pointer, is_view

_Place = PlaceKind | typed.TargetValue


def is_place(expression: typed.Expression) -> bool:
    return isinstance(expression, _Place) or (isinstance(expression, typed.StandIn) and expression.is_place)


class Index(NamedTuple):
    value: Scalar
    span: CodeSpan


class Path:
    """A way to a place: from `root`, through fields, elements, entries and pointers."""

    def __init__(
        self,
        root: Place,
        steps: Iterable[str | Index | maps.Key] = (),
        loans: list[mir.Borrow] | None = None,
        is_holder: bool = False,
    ) -> None:
        self.root = root
        self.steps = list(steps)
        self.loans = [] if loans is None else loans
        """The borrows of a temporary view at the root, which must be ended once the place has been used."""
        self.is_holder = is_holder
        """Whether it stands for a trait value's content, so that the value is borrowed too."""


class Located(NamedTuple):
    place: Place
    holders: list[Place]
    """The holders that it is in, which must be borrowed for as long as the user's code could run beside it."""


def plan(builder: Builder, expression: typed.Expression) -> Path:
    """Evaluate the indices and keys of a place. An expression that is not a place is evaluated into a temporary."""
    match expression:
        case typed.LocalUse():
            return Path(builder.places[expression.local])
        case typed.Entry():
            with Unfinished(builder) as made:
                path = plan_among(builder, expression.base, made)
                path.steps.append(maps.plan_key(builder, expression.index, builder.span_of(expression)))
            return path
        case typed.Element():
            return _plan_index(builder, expression.base, expression)
        case typed.FieldAccess():
            path = plan(builder, expression.base)
            field = expression.field
            path.steps.append(layout.name_of_part(field) if isinstance(field, int) else field.name)
            return path
        case typed.Pointee():
            builder.catalogue.needs.reads_raw_memory = True
            return _plan_index(builder, expression.pointer, expression)
        case typed.GlobalUse():
            return Path(builder.places.get(expression.variable) or _global(builder, expression))
        case typed.ConstantUse():
            return Path(builder.catalogue.constant(expression.constant, expression.resolved_type, expression.value))
        case typed.StandIn(is_place=True):
            planned = builder.stand_ins[expression]
            assert isinstance(planned, Path)
            return planned
        case typed.TargetValue():
            assert builder.assignment_target
            return Path(builder.assignment_target.root, builder.assignment_target.steps)
    if isinstance(expression, _Place):
        assert_never(expression)
    slot = expressions.temporary(builder, expression)
    return Path(slot, loans=builder.loans.pop(slot, []))


def plan_among(builder: Builder, expression: typed.Expression, made: Unfinished) -> Path:
    """Plan a place that must wait for later operands. If one of them jumps, the path's loans end."""
    path = plan(builder, expression)
    made.keep_borrows(path.loans)
    return path


def _plan_index(builder: Builder, base: typed.Expression, indexed: typed.Element | typed.Pointee) -> Path:
    with Unfinished(builder) as made:
        path = plan_among(builder, base, made)
        path.steps.append(Index(expressions.scalar(builder, indexed.index), builder.span_of(indexed)))
    return path


def locate(builder: Builder, path: Path) -> Located:
    place, span = path.root, builder.span
    holders = []
    for step in path.steps:
        if isinstance(step, str):
            place = field_of(builder, place, step)
        elif isinstance(step, maps.Key):
            builder.span = step.span
            holders.append(place)
            place = maps.value_at(builder, place, step)
        elif is_pointer(place.type):
            builder.span = step.span
            pointee = Pointer(place.type.parts[0])
            place, holders = builder.emit(mir.Dereference(pointee, builder.load(place), step.value)).result, []
        else:
            builder.span = step.span
            place, holder = element(builder, place, step.value)
            holders += [] if isinstance(holder.type, FixedArrayType) else [holder]
    builder.span = span
    return Located(place, [*holders, place] if path.is_holder else holders)


def field_of(builder: Builder, struct: Place, name: str) -> Place:
    return builder.part(struct, builder.catalogue.types.part_index(struct.type, name))


def element(builder: Builder, base: Place, index: Scalar) -> tuple[Place, Place]:
    """The checked element of a sequence or view, and the sequence that holds it."""
    if not is_view(base.type):
        return element_at(builder, base, index, failures.INDEX), base
    length = builder.length(base)
    builder.check(builder.compute(BOOL, Primitive.BELOW, index, length), failures.INDEX, index, length)
    position = builder.compute(I64, Primitive.EXACT_SUM, builder.load(builder.part(base, layout.OFFSET)), index)
    owner = builder.owner(base)
    return element_at(builder, owner, position, failures.STALE_ELEMENT), owner


def element_at(builder: Builder, sequence: Place, index: Scalar, failure: failures.Failure | None = None) -> Place:
    locate = builder.emit(mir.Locate(Pointer(layout.element_of(sequence.type)), sequence, index, failure))
    if sequence.type is STRING:
        builder.characters[locate.result] = locate
    return locate.result


def lend(builder: Builder, place: Place) -> Place:
    """The place, fit for a reference to name. A string must be wide for that."""
    locate = builder.characters.get(place)
    if locate is None:
        return place
    builder.emit(mir.Change(Primitive.WIDEN, locate.sequence, (place,)))
    return builder.emit(mir.Locate(Pointer(place.type), locate.sequence, locate.index, None, is_widened=True)).result


def read(builder: Builder, expression: typed.Expression, target: Place | None) -> Scalar | None:
    """The value of a place: a scalar, or else a copy in `target`."""
    path = plan(builder, expression)
    builder.at(expression)
    located = locate(builder, path)
    if target is not None and is_view(target.type):
        builder.put(target, located.place)
        builder.loans[target] = path.loans
        return None
    value = builder.load(located.place) if target is None else None
    if target is not None:
        copy(builder, target, located)
    builder.end_borrows(path.loans)
    return value


def copy(builder: Builder, target: Place, source: Located) -> None:
    if builder.facts(target.type).is_plain:
        builder.move(target, source.place)
        return
    hooks = builder.catalogue.hooks(target.type, Special.COPY)
    borrows = builder.borrow(source.holders) if hooks else []
    builder.emit(mir.Copy(target, source.place, hooks))
    builder.end_borrows(borrows)


def take(builder: Builder, target: Place, source: Place) -> None:
    """Move a value out of a place that will still be released."""
    builder.move(target, source)
    if not builder.facts(source.type).is_plain:
        builder.emit(mir.Zero(source, is_blank=True))


def replace(builder: Builder, place: Place, value: Operand | None, may_be_borrowed: bool = True) -> None:
    """Store `value`, or zero, and then release what was there."""
    old = None if builder.facts(place.type).is_plain else Slot(place.type)
    if old:
        if may_be_borrowed:
            check_replaceable(builder, place)
        builder.put(old, place)
    if value is None:
        builder.emit(mir.Zero(place))
    else:
        builder.put(place, value)
    if old:
        builder.release(old)


def check_replaceable(builder: Builder, place: Place) -> None:
    # Holders further down need no check: whoever borrows one also borrows those that hold it.
    for path in builder.catalogue.types.holders_within(place.type):
        sequence = place
        for index in path:
            sequence = builder.part(sequence, index)
        if isinstance(sequence.type, FixedArrayType):
            with loops.counting(builder, builder.length(sequence)) as position:
                check_replaceable(builder, element_at(builder, sequence, position))
        else:
            builder.emit(mir.CheckUnborrowed(sequence, failures.replaced_while_borrowed(sequence.type)))


def check_resizable(builder: Builder, sequence: Place) -> None:
    builder.emit(mir.CheckUnborrowed(sequence, failures.resized_while_borrowed(sequence.type)))


def _global(builder: Builder, use: typed.GlobalUse) -> Place:
    """A top-level variable used in a function or a default argument, which may run before its declaration does."""
    variable = builder.catalogue.variable(use.variable)
    builder.catalogue.needs.shared_variables.add(variable)
    return variable
