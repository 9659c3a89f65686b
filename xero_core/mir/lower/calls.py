"""Calls of the user's functions and of function values."""

from __future__ import annotations

from functools import partial
from typing import TypeAlias

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, natives, places
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Operand, Place, Pointer, Referent, Register, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import BOOL, TraitType, is_view

Argument: TypeAlias = "Operand | places.Path"
"""A value that the call takes over, or a place that it will borrow."""


def lower_call(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    symbol = call.signature.function
    if symbol.owner and symbol.name == "@release":
        natives.release_by_name(builder, call, target)
        return None
    arguments: list[Argument] = []
    if call.receiver and isinstance(call.receiver.resolved_type, TraitType):
        function = builder.catalogue.switch(call.receiver.resolved_type, call.signature)
    else:
        function = builder.catalogue.function(_with_extras_fixed(call))
    receiver, written = _prepare_all(builder, call)
    if receiver:
        receiver.is_holder = bool(call.receiver and isinstance(call.receiver.resolved_type, TraitType))
        if symbol.closure is None:
            arguments.append(receiver)
        elif environment := builder.catalogue.environment(symbol.closure):
            arguments.append(places.Path(Referent(environment, receiver.root, layout.ENVIRONMENT)))
    arguments += written
    builder.at(call)
    return invoke(builder, function, arguments, target)


def in_written_order(builder: Builder, call: typed.Call) -> typed.Call:
    """The native call, with its operands evaluated ahead if named arguments put them out of the parameters' order."""
    if call.positions is None or call.evaluation_order == sorted(call.evaluation_order):
        return call
    if call.signature.function.native_name == "assert":
        return call  # It keeps the order itself, since it looks inside its condition.
    path, prepared = _prepare_all(builder, call)
    receiver = stand_in(builder, call.receiver, path) if call.receiver and path else None
    arguments = map(partial(stand_in, builder), call.arguments, prepared)
    ordered = call.with_operands(receiver, tuple(arguments))
    ordered.positions = None
    return ordered


def stand_in(builder: Builder, written: typed.Expression, argument: Argument) -> typed.Expression:
    if isinstance(written, typed.Borrow) and not isinstance(argument, Operand):
        return typed.Borrow(written.syntax, written.resolved_type, stand_in(builder, written.place, argument))
    return builder.stand_in(written.syntax, written.resolved_type, argument)


def lower_value_call(builder: Builder, call: typed.ValueCall, target: Place | None) -> Scalar | None:
    # The call uses a copy of the function value, which keeps the captures alive even if the variable is replaced.
    callee = Slot(call.callee.resolved_type)
    expressions.initialize(builder, callee, call.callee)
    is_copy = places.is_place(call.callee)
    if not is_copy:
        builder.cleanups.own(callee)
    with Unfinished(builder) as made:
        if is_copy:
            made.keep(callee)
        arguments = [prepare(builder, argument, made) for argument in call.arguments]
    builder.at(call)
    is_set = builder.compute(BOOL, Primitive.IS_SET, builder.load(builder.part(callee, layout.CODE)))
    builder.check(is_set, failures.unset_function(callee.type))
    result = invoke(builder, builder.catalogue.dispatcher(callee.type), arguments, target, callee)
    if is_copy:
        builder.release(callee)
    return result


def prepare(builder: Builder, argument: typed.Expression, made: Unfinished) -> Argument:
    """Evaluate an argument, which `made` keeps until the others are ready."""
    if argument in builder.evaluated:
        return builder.evaluated.pop(argument)
    if isinstance(argument, typed.Borrow):
        return places.plan_among(builder, argument.place, made)
    return made.keep(expressions.owned(builder, argument))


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
            operands.append(places.lend(builder, place))
            loans += argument.loans + builder.borrow(holders)
            continue
        operands.append(argument)
        if isinstance(argument, Slot):
            loans += builder.loans.pop(argument, [])
            if builder.facts(argument.type).is_lendable:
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


def forward(builder: Builder, callee: mir.Function, first: list[Argument], parameters: list[Slot | Pointer]) -> None:
    """Have a generated function pass its parameters on, after `first`, and give the result as its own."""
    result = builder.function.result
    target = None if result is None or layout.is_scalar(result.type) else result
    value = invoke(builder, callee, [*first, *[_passed_on(builder, parameter) for parameter in parameters]], target)
    if result and value:
        builder.put(result, value)


def _with_extras_fixed(call: typed.Call) -> Signature:
    """A variadic C function gets a body for each list of types that it is called with."""
    if not call.signature.function.is_c_variadic:
        return call.signature
    extras = [argument.resolved_type for argument in call.arguments[len(call.signature.parameters) :]]
    return call.signature._replace(parameters=(*call.signature.parameters, *extras), variadic=None)


def _passed_on(builder: Builder, parameter: Slot | Pointer) -> Argument:
    if isinstance(parameter, Pointer):
        return places.Path(parameter)
    if layout.is_scalar(parameter.type):
        return builder.load(parameter)
    if not builder.facts(parameter.type).is_lendable:
        return parameter
    # A generated function never owns such a value, so it passes on a copy, which a pass may skip.
    return builder.emit(mir.Copy(Slot(parameter.type), parameter)).target


def _prepare_all(builder: Builder, call: typed.Call) -> tuple[places.Path | None, list[Argument]]:
    """Evaluate the receiver and the arguments as written, and give the arguments in the parameters' order."""
    with Unfinished(builder) as made:
        receiver = places.plan_among(builder, call.receiver, made) if call.receiver else None
        prepared = {index: prepare(builder, call.arguments[index], made) for index in call.evaluation_order}
    return receiver, [prepared[index] for index in range(len(prepared))]
