"""Calls of the user's functions and of function values."""

from __future__ import annotations

from typing import TypeAlias

from xero_core.mir import failures, layout
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, natives, places
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Operand, Place, Referent, Register, Scalar, Slot
from xero_core.sema import typed
from xero_core.sema.types import BOOL, is_view

Argument: TypeAlias = "Operand | places.Path"
"""A value that the call takes over, or a place that it will borrow."""


def lower_call(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    symbol = call.signature.function
    if symbol.owner and symbol.name == "@release":
        natives.release_by_name(builder, call, target)
        return None
    arguments: list[Argument] = []
    if call.receiver:
        receiver = places.plan(builder, call.receiver)
        if symbol.closure is None:
            arguments.append(receiver)
        elif environment := builder.catalogue.environment(symbol.closure):
            arguments.append(places.Path(Referent(environment, receiver.root, layout.ENVIRONMENT)))
    arguments += [prepare(builder, argument) for argument in call.arguments]
    builder.at(call)
    return invoke(builder, builder.catalogue.function(call.signature), arguments, target)


def lower_value_call(builder: Builder, call: typed.ValueCall, target: Place | None) -> Scalar | None:
    # A copy of its own keeps the captures alive, whatever the call does to the variable.
    callee = Slot(call.callee.resolved_type)
    expressions.initialize(builder, callee, call.callee)
    is_copy = isinstance(call.callee, places.PLACES)
    if not is_copy:
        builder.cleanups.own(callee)
    arguments = [prepare(builder, argument) for argument in call.arguments]
    builder.at(call)
    is_set = builder.compute(BOOL, Primitive.IS_SET, builder.load(builder.part(callee, layout.CODE)))
    builder.check(is_set, failures.unset_function(callee.type))
    result = invoke(builder, builder.catalogue.dispatcher(callee.type), arguments, target, callee)
    if is_copy:
        builder.release(callee)
    return result


def prepare(builder: Builder, argument: typed.Expression) -> Argument:
    if argument in builder.evaluated:
        return builder.evaluated.pop(argument)
    if isinstance(argument, typed.Borrow):
        return places.plan(builder, argument.place)
    return expressions.owned(builder, argument)


def invoke(
    builder: Builder,
    function: mir.Function,
    arguments: list[Argument],
    target: Place | None,
    value: Place | None = None,
) -> Scalar | None:
    """Look up and borrow the places among the arguments, and call."""
    operands: list[Operand] = []
    loans: list[mir.Borrow] = []
    lendable: list[Slot] = []
    for argument in arguments:
        if isinstance(argument, places.Path):
            place, holders = places.locate(builder, argument)
            operands.append(place)
            loans += argument.loans + builder.borrow(holders)
            continue
        operands.append(argument)
        if isinstance(argument, Slot):
            loans += builder.loans.pop(argument, [])
            if builder.traits(argument.type).is_lendable:
                lendable.append(argument)
    register = Register(function.result.type) if function.result and target is None else None
    builder.emit(mir.Call(register or target, function, tuple(operands), value))
    if target is not None and is_view(target.type):
        builder.loans[target] = loans
    else:
        builder.end_borrows(loans)
    # The callee releases these too. `passes/lending.py` keeps one release of the two.
    for slot in lendable:
        builder.release(slot)
    return register
