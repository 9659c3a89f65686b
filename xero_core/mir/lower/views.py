"""Making views, reading them whole, and assigning to them."""

from __future__ import annotations

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import literals, loops, places, snapshots
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import BOOL, I64, is_view, owning_type


def lower_slice(builder: Builder, target: Place, expression: typed.Slice) -> None:
    with Unfinished(builder) as made:
        path = places.plan_among(builder, expression.base, made)
        bounds = literals.bounds(builder, expression.range)
    builder.at(expression)
    base, holders = places.locate(builder, path)
    limit = builder.length(base)
    offset, length = _checked_extent(builder, bounds._replace(right=limit) if expression.runs_to_end else bounds, limit)
    if is_view(base.type):
        offset = builder.add(offset, builder.load(builder.part(base, layout.OFFSET)))
        base = builder.owner(base)
    builder.emit(mir.MakeView(target, base, offset, length))
    path.loans += builder.borrow(holders)
    builder.loans[target] = path.loans


def unconverted(expression: typed.Expression) -> typed.Expression:
    """The view, if `expression` only converts one to its owning type."""
    if isinstance(expression, typed.Conversion) and expression.kind is typed.ConversionKind.VIEW_TO_OWNED:
        return expression.operand
    return expression


def contents(builder: Builder, located: places.Located) -> places.Located:
    """The elements of a view, as a sequence to be read at once. Any other place is its own contents."""
    view = located.place
    if not is_view(view.type):
        return located
    _check_present(builder, view, even_if_empty=False)
    window = builder.emit(mir.Window(Slot(owning_type(view.type)), view)).target
    return places.Located(window, [builder.owner(view)])


def copy_contents(builder: Builder, target: Place, view: typed.Expression) -> None:
    path = places.plan(builder, view)
    builder.at(view)
    places.copy(builder, target, contents(builder, places.locate(builder, path)))
    builder.end_borrows(path.loans)


def splice(builder: Builder, path: places.Path, value: Slot) -> None:
    view = places.locate(builder, path).place
    owner = builder.owner(view)
    offset, length = _check_present(builder, view, even_if_empty=True)
    resizes = builder.compare(length, "@neq", builder.length(value))
    checked = builder.emit(mir.JumpUnless(resizes, mir.Label())).label
    places.check_resizable(builder, owner)
    builder.emit(checked)
    if builder.facts(layout.element_of(owner.type)).has_sequence:
        with loops.counting(builder, length) as index:
            places.check_replaceable(builder, places.element_at(builder, owner, builder.add(offset, index)))
    builder.emit(mir.Change(Primitive.SPLICE, owner, (offset, length, value)))
    builder.end_borrows(path.loans)
    builder.release(value)


def fill(builder: Builder, path: places.Path, held: snapshots.Held) -> None:
    view = places.locate(builder, path).place
    owner = builder.owner(view)
    offset, length = _check_present(builder, view, even_if_empty=False)
    borrows = builder.borrow([owner]) + snapshots.borrow_holders(builder, held)
    with loops.counting(builder, length) as index:
        value = held.value
        if isinstance(value, Place):
            source, value = value, Slot(value.type)
            places.copy(builder, value, places.Located(source, []))
        places.replace(builder, places.element_at(builder, owner, builder.add(offset, index)), value)
    builder.end_borrows(path.loans + borrows)
    snapshots.let_go(builder, held)


def _checked_extent(builder: Builder, bounds: literals.Bounds, limit: Scalar) -> tuple[Scalar, Scalar]:
    """The offset and length of a slice of something whose length is `limit`."""
    step = bounds.step
    if not (isinstance(step, Constant) and step.value == 1):
        builder.check(builder.compare(step, "@eq", Constant(step.type, 1)), failures.SLICE_STEP, step)
    left, right = builder.convert(bounds.left, I64), builder.convert(bounds.right, I64)
    end = builder.add(right, builder.convert(bounds.is_closed, I64))
    fits = builder.both(
        builder.compute(BOOL, Primitive.AT_MOST, end, limit), builder.compute(BOOL, Primitive.AT_MOST, left, end)
    )
    if isinstance(bounds.is_closed, Constant):
        builder.check(
            fits, failures.CLOSED_SLICE if bounds.is_closed.value else failures.OPEN_SLICE, left, right, limit
        )
    else:
        builder.check(builder.either(fits, bounds.is_closed), failures.OPEN_SLICE, left, right, limit)
        builder.check(fits, failures.CLOSED_SLICE, left, right, limit)
    return left, builder.compute(I64, "number.@minus", end, left)


def _check_present(builder: Builder, view: Place, even_if_empty: bool) -> tuple[Scalar, Scalar]:
    """Check that the owner still has all that the view covers, and give the view's offset and length."""
    offset, length = builder.load(builder.part(view, layout.OFFSET)), builder.length(view)
    end, limit = builder.add(offset, length), builder.length(builder.owner(view))
    is_present = builder.compare(end, "@le", limit)
    if not even_if_empty:
        is_present = builder.either(is_present, builder.compare(length, "@eq", Constant(I64, 0)))
    builder.check(is_present, failures.STALE_VIEW, offset, end, limit)
    return offset, length
