"""Taking the value out of an `option` or `result`: `?`, `unwrap` and `expect`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import expressions, formats, places, snapshots, variants
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import PartOf, Place, Referent, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import is_option

if TYPE_CHECKING:
    from xero_core.mir.lower.natives import Expansion

_OK, _ERROR = range(2)
"""The numbers of the variants of `result`."""


def expansions() -> dict[str, Expansion]:
    return dict.fromkeys(("option.unwrap", "option.expect", "result.unwrap"), _unwrap)


def lower_try(builder: Builder, attempt: typed.Try, target: Place | None) -> Scalar | None:
    operand = attempt.operand
    facts = builder.facts(operand.resolved_type)
    is_in_place = places.is_place(operand) and (facts.is_plain or facts.is_lendable)
    if is_in_place:
        # No program could tell a copy of the whole from a copy of its payload.
        path = places.plan(builder, operand)
        builder.at(operand)
        enum = places.locate(builder, path).place
        builder.end_borrows(path.loans)
    else:
        enum = Slot(operand.resolved_type)
        expressions.initialize(builder, enum, operand)

    def extract(payload: Place, into: Place) -> None:
        if is_in_place:
            places.copy(builder, into, places.Located(payload, []))
        else:
            _take_apart(builder, enum, payload, into)

    whole = builder.span_of(attempt)
    is_written_here = whole.now.text.endswith("?")
    builder.span = mark = whole._replace(start=whole.end - 1) if is_written_here else whole
    holds = _holds_value(builder, enum)
    if attempt.returned is None:
        _check_value(builder, enum, holds, failures.unhandled(enum.type))
    else:
        succeeded = builder.emit(mir.JumpUnless(builder.negate(holds), mir.Label())).label
        error = None
        if attempt.error:
            payload = variants.payloads(builder, enum, _ERROR)[0]
            error = Slot(payload.type)
            extract(payload, error)
        _return_failure(builder, attempt, error)
        builder.span = mark
        builder.emit(succeeded)
    result = target or Slot(attempt.resolved_type)
    extract(_value_in(builder, enum), result)
    builder.span = whole
    return None if target else builder.load(result)


def _take_apart(builder: Builder, enum: Place, payload: Place, target: Place) -> None:
    """Move the only payload out of a temporary, whose life this ends. At most an empty box is left to free."""
    if isinstance(payload, PartOf) and isinstance(payload.whole, Referent):
        places.take(builder, target, payload)
        builder.release(enum, is_snapshot=True)
    else:
        builder.move(target, payload)


def _return_failure(builder: Builder, attempt: typed.Try, error: Slot | None) -> None:
    cleanups = builder.cleanups
    cleanups.returned.add(None)
    with cleanups.returning() as result, cleanups.scope():
        assert result
        if attempt.error is None or error is None:
            variants.begin(builder, result, variants.NONE)
            return
        source = attempt.error.operand if isinstance(attempt.error, typed.Conversion) else attempt.error
        assert isinstance(source, typed.StandIn)
        builder.stand_ins[source] = builder.load(error) if layout.is_scalar(error.type) else error
        expressions.initialize(builder, variants.begin(builder, result, _ERROR)[0], attempt.error)


def _unwrap(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    assert call.receiver
    with Unfinished(builder) as made:
        path = places.plan_among(builder, call.receiver, made)
        message = snapshots.hold(builder, call.arguments[0]) if call.arguments else None
    builder.at(call.receiver)
    enum, holders = places.locate(builder, path)
    builder.end_borrows(path.loans)
    builder.at(call)
    holds = _holds_value(builder, enum)
    if message:
        builder.check(holds, failures.EXPECTED_SOME, message.value)
        snapshots.let_go(builder, message)
    else:
        _check_value(builder, enum, holds, failures.unwrapped(enum.type))
    value = _value_in(builder, enum)
    if target is None:
        return builder.load(value)
    if not places.is_place(call.receiver) and builder.facts(enum.type).is_lendable:
        places.take(builder, target, value)
    else:
        places.copy(builder, target, places.Located(value, [*[loan.sequence for loan in path.loans], *holders, enum]))
    return None


def _holds_value(builder: Builder, enum: Place) -> Scalar:
    return variants.is_variant(builder, enum, variants.SOME if is_option(enum.type) else _OK)


def _value_in(builder: Builder, enum: Place) -> Place:
    return variants.payloads(builder, enum, variants.SOME if is_option(enum.type) else _OK)[0]


def _check_value(builder: Builder, enum: Place, holds: Scalar, failure: failures.Failure) -> None:
    """Fault unless it holds a value. The fault of a `result` shows it, and so its error."""
    formats.check_showing(builder, holds, failure, *([] if is_option(enum.type) else [enum]))
