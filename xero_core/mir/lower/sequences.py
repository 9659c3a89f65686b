"""The methods of strings and arrays that build, grow or shrink one."""

from __future__ import annotations

from collections.abc import Sequence

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, places, views
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import BOOL, I64, is_view


def build(builder: Builder, target: Place, elements: Sequence[typed.Expression]) -> None:
    builder.emit(mir.Change(Primitive.ALLOCATE, target, (Constant(I64, len(elements)),)))
    with Unfinished(builder) as made:
        made.on_jump(lambda: _free_block(builder, target))
        for index, expression in enumerate(elements):
            element = places.element_at(builder, target, Constant(I64, index))
            expressions.initialize(builder, element, expression)
            made.keep(element)


def of_one_char(builder: Builder, target: Place, char: Scalar) -> None:
    builder.emit(mir.Change(Primitive.ALLOCATE, target, (Constant(I64, 1), char)))
    builder.put(places.element_at(builder, target, Constant(I64, 0)), char)


def _free_block(builder: Builder, sequence: Place) -> None:
    """Release a sequence none of whose elements holds a value."""
    builder.emit(mir.Change("array.clear", sequence))
    builder.release(sequence)


def addition(builder: Builder, operand: typed.Expression) -> Operand:
    """What `+` adds to a sequence: another one or, where that would be made only to hold it, a single element."""
    if isinstance(operand, typed.Conversion) and operand.kind is typed.ConversionKind.CHAR_TO_STRING:
        return expressions.scalar(builder, operand.operand)
    if isinstance(operand, typed.ArrayLiteral) and len(operand.elements) == 1:
        return expressions.owned(builder, operand.elements[0])
    return expressions.owned(builder, operand)


def append(builder: Builder, sequence: Place, added: Operand) -> None:
    if added.type is not sequence.type:
        builder.emit(mir.Change("array.push_back", sequence, (added,)))
        return
    assert isinstance(added, Slot)
    builder.emit(mir.Change(Primitive.APPEND_MOVED, sequence, (added,)))
    builder.release(added)


def join(builder: Builder, call: typed.Call, target: Place | None) -> None:
    """The left operand is made in the result itself, so `a + b + c` grows one sequence."""
    assert call.receiver and target
    (operand,) = call.arguments
    expressions.initialize(builder, target, call.receiver)
    with Unfinished(builder) as made:
        made.keep(target)
        added = builder.evaluated.pop(operand, None) or addition(builder, operand)
    assert isinstance(added, Operand)
    builder.at(call)
    append(builder, target, added)


def reverse(builder: Builder, call: typed.Call, target: Place | None) -> None:
    assert call.receiver and target
    if is_view(call.receiver.resolved_type):
        views.copy_contents(builder, target, call.receiver)
    else:
        expressions.initialize(builder, target, call.receiver)
    builder.at(call)
    builder.emit(mir.Change(Primitive.REVERSE, target))


def resize(builder: Builder, call: typed.Call, target: Place | None) -> None:
    """`clear`, and the methods that add or remove one element."""
    assert call.receiver
    with Unfinished(builder) as made:
        path = places.plan_among(builder, call.receiver, made)
        operands = tuple([made.keep(expressions.owned(builder, argument)) for argument in call.arguments])
    builder.at(call)
    sequence = places.locate(builder, path).place
    places.check_resizable(builder, sequence)
    removed = _detach(builder, call.signature.name, sequence, operands)
    builder.emit(mir.Change(call.signature.function.native_name, sequence, operands))
    builder.end_borrows(path.loans)
    if removed:
        builder.release(removed)


def _detach(builder: Builder, method: str, sequence: Place, operands: tuple[Operand, ...]) -> Slot | None:
    """Check the method's index, and move out what it is about to remove, if that needs releasing."""
    if method in ("push_back", "push_front"):
        return None
    needs_release = not builder.facts(layout.element_of(sequence.type)).is_plain
    if method == "clear":
        if not needs_release:
            return None
        removed = _moved_out(builder, sequence)
        builder.emit(mir.Zero(sequence))
        return removed
    length = builder.length(sequence)
    if method == "insert":
        builder.check(
            builder.compute(BOOL, Primitive.AT_MOST, operands[0], length), failures.INSERT, operands[0], length
        )
        return None
    if method == "remove":
        (index,) = operands
        builder.check(builder.compute(BOOL, Primitive.BELOW, index, length), failures.REMOVE, index, length)
    else:
        index = Constant(I64, 0)
        builder.check(builder.compare(length, "@neq", index), failures.POP)
    if not needs_release:
        return None
    if method == "pop_back":
        index = builder.add(length, Constant(I64, -1))
    assert isinstance(index, Scalar)
    return _moved_out(builder, places.element_at(builder, sequence, index))


def _moved_out(builder: Builder, place: Place) -> Slot:
    slot = Slot(place.type)
    builder.put(slot, place)
    return slot
