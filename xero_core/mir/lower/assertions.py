"""`assert`. If its condition is a comparison, both operands are held until the check, whose fault shows them."""

from __future__ import annotations

from typing import Final

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import calls, expressions, formats, places, snapshots
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Operand, Place, Scalar, Slot
from xero_core.sema.model import typed
from xero_core.sema.model.operator_names import COMPARISONS
from xero_core.sema.model.types import is_view, value_type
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
        if condition.signature.name == "@not":
            is_equal, operands = _test(builder, condition.receiver, made)  # A `!=` that is made of an `@eq`.
            return builder.negate(is_equal), operands
        if condition.signature.name in COMPARISONS:
            compare = _compare_built_in if condition.signature.function.is_native else _compare_by_method
            return compare(builder, condition, condition.receiver, made)
    return expressions.scalar(builder, condition), []


def _compare_built_in(
    builder: Builder, call: typed.Call, left: typed.Expression, made: Unfinished
) -> tuple[Scalar, list[snapshots.Held]]:
    operands = [snapshots.hold_among(builder, operand, made) for operand in (left, *call.arguments)]
    receiver, argument = [_reading(builder, call, held.value) for held in operands]
    return expressions.scalar(builder, call.with_operands(receiver, (argument,))), operands


def _compare_by_method(
    builder: Builder, call: typed.Call, left: typed.Expression, made: Unfinished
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
    holds = expressions.scalar(builder, call.with_operands(calls.stand_in(builder, left, receiver), (right,)))

    def hold(written: typed.Expression, operand: calls.Argument) -> snapshots.Held:
        # The call has ended the loans of its operands.
        if isinstance(operand, places.Path):
            path = places.Path(operand.root, operand.steps)
            found = builder.stand_in(written.syntax, value_type(written.resolved_type), path)
        else:
            found = _reading(builder, written, operand)
        return snapshots.hold_among(builder, found, made)

    return holds, [hold(left, receiver), kept or hold(right, argument)]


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
