"""`assert`. If its condition is a comparison, both operands are held until the check, whose fault shows them."""

from __future__ import annotations

from typing import Final

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import calls, expressions, formats, places, snapshots
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.operator_names import COMPARISONS
from xero_core.sema.model.types import I64, is_view, value_type
from xero_core.syntax import nodes

_LONGEST_QUOTED_CONDITION: Final = 120


def lower_assert(builder: Builder, call: typed.Call, target: Place | None) -> None:
    condition, *given = call.arguments
    is_message_first = call.evaluation_order[0] != 0
    with Unfinished(builder) as made:
        message = snapshots.hold_among(builder, given[0], made) if is_message_first else None
        holds, operands = _test(builder, condition, made)
        if message is None:
            message = snapshots.hold_among(builder, given[0], made) if given else _quotation(builder, condition)
    builder.at(call)
    shown = [message, *operands]
    failure = failures.ASSERTION
    if operands and isinstance(condition.syntax, nodes.Binary):
        failure = failures.COMPARISON._replace(operator=condition.syntax.operator)
    formats.check_showing(builder, holds, failure, *[held.value for held in shown])
    for held in reversed(shown):
        snapshots.let_go(builder, held)


def _quotation(builder: Builder, condition: typed.Expression) -> snapshots.Held:
    written = " ".join(builder.span_of(condition).now.text.split())
    is_quotable = 0 < len(written) <= _LONGEST_QUOTED_CONDITION and not builder.function.is_library
    return snapshots.Held(builder.catalogue.text(f"`{written}` is false" if is_quotable else "the condition is false"))


def _test(builder: Builder, condition: typed.Expression, made: Unfinished) -> tuple[Scalar, list[snapshots.Held]]:
    """The condition's value and, for a comparison, its operands."""
    if isinstance(condition, typed.Call) and isinstance(condition.syntax, nodes.Binary) and condition.receiver:
        is_negated = condition.signature.name == "@not"  # A `!=` that is made of an `@eq`.
        call = condition.receiver if is_negated else condition
        if isinstance(call, typed.Call) and call.receiver and call.signature.name in COMPARISONS:
            if not call.signature.function.is_native:
                return _compare_by_method(builder, call, call.receiver, is_negated, made)
            result, operands = _compare_built_in(builder, call, call.receiver, made)
            return builder.negate(result) if is_negated else result, operands
    return expressions.scalar(builder, condition), []


def _compare_built_in(
    builder: Builder, call: typed.Call, left: typed.Expression, made: Unfinished
) -> tuple[Scalar, list[snapshots.Held]]:
    operands = [snapshots.hold_among(builder, operand, made) for operand in (left, *call.arguments)]
    receiver, argument = [_reading(builder, call, held.value) for held in operands]
    return expressions.scalar(builder, call.with_operands(receiver, (argument,))), operands


def _compare_by_method(
    builder: Builder, call: typed.Call, left: typed.Expression, is_negated: bool, made: Unfinished
) -> tuple[Scalar, list[snapshots.Held]]:
    """The method gets what it would get outside an `assert`, and no further `@copy` or `@release` runs."""
    (right,) = call.arguments
    with Unfinished(builder) as waiting:
        receiver = places.plan_among(builder, left, waiting)
        argument = calls.prepare(builder, right, waiting)
    builder.at(call)
    kept = None
    if isinstance(argument, Slot) and not is_view(argument.type) and not builder.facts(argument.type).is_plain:
        kept, argument = _keep(builder, argument)
    builder.evaluated[right] = argument
    result = expressions.scalar(builder, call.with_operands(calls.stand_in(builder, left, receiver), (right,)))
    holds = builder.negate(result) if is_negated else result

    def hold(written: typed.Expression, operand: calls.Argument) -> snapshots.Held:
        # The call has ended the loans of its operands.
        if isinstance(operand, places.Path):
            path = places.Path(operand.root, operand.steps)
            found = builder.stand_in(written.syntax, value_type(written.resolved_type), path)
        elif isinstance(operand, Slot) and is_view(operand.type):
            found = _reading(builder, written, _shown_part(builder, operand, holds))
        else:
            found = _reading(builder, written, operand)
        return snapshots.hold_among(builder, found, made)

    return holds, [hold(left, receiver), kept or hold(right, argument)]


def _shown_part(builder: Builder, view: Place, holds: Scalar) -> Place:
    """What a report shows of a view, which the method need not have read: the elements that its owner still has.

    If the condition holds that is none, so nothing is copied.
    """
    owner, offset, count = builder.owner(view), builder.load(builder.part(view, layout.OFFSET)), Slot(I64)
    length, remaining = builder.length(view), builder.compute(I64, "number.@minus", builder.length(owner), offset)
    counted = mir.Label()
    builder.put(count, Constant(I64, 0))
    is_shown = builder.both(builder.negate(holds), builder.compare(remaining, "@gt", Constant(I64, 0)))
    builder.emit(mir.JumpUnless(is_shown, counted))
    builder.put(count, remaining)
    builder.emit(mir.JumpUnless(builder.compare(length, "@lt", remaining), counted))
    builder.put(count, length)
    builder.emit(counted)
    return builder.emit(mir.MakeView(Slot(view.type), owner, offset, builder.load(count))).target


def _keep(builder: Builder, value: Slot) -> tuple[snapshots.Held, Slot]:
    """Given an argument that the method may use up: what still shows it afterwards, and what to pass."""
    if builder.facts(value.type).is_lendable:
        passed = Slot(value.type)
        builder.emit(mir.Copy(passed, value))
        builder.cleanups.own(value)
        return snapshots.Held(value), passed
    snapshot = builder.emit(mir.Snapshot(Slot(value.type), value))
    # Moved on, the snapshot is never skipped. No pass sees that the call ends the life of its source.
    kept = Slot(value.type)
    builder.put(kept, snapshot.target)
    builder.cleanups.own(kept, is_snapshot=True)
    return snapshots.Held(kept), value


def _reading(builder: Builder, site: typed.Expression, value: Operand) -> typed.StandIn:
    return builder.stand_in(site.syntax, value.type, places.Path(value) if isinstance(value, Place) else value)
