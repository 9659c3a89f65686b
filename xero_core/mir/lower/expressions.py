"""Expressions. One of a scalar type gives a `Scalar`; any other initializes the place that it is given."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import (
    calls,
    closures,
    conditionals,
    dispatch,
    fallible,
    formats,
    literals,
    natives,
    outcomes,
    patterns,
    places,
    sequences,
    tuples,
    variants,
    views,
)
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.typed import ConversionKind
from xero_core.sema.model.types import BOOL, I64, NONE, is_set


def scalar(builder: Builder, expression: typed.Expression) -> Scalar:
    value = lower(builder, expression, None)
    assert value is not None
    return value


def initialize(builder: Builder, target: Place, expression: typed.Expression) -> None:
    """Evaluate into a place that holds nothing, and that the expression cannot reach."""
    if layout.is_scalar(target.type):
        builder.put(target, scalar(builder, expression))
    else:
        lower(builder, expression, target)


def initialize_parts(builder: Builder, parts: Iterable[tuple[Place, typed.Expression]]) -> None:
    """Fill the parts of a record in turn. A jump releases those that are made, but never the whole."""
    with Unfinished(builder) as made:
        for part, expression in parts:
            initialize(builder, part, expression)
            made.keep(part)


def owned(builder: Builder, expression: typed.Expression) -> Operand:
    """The value, which the caller must move or release, and keep in an `Unfinished` while it evaluates more."""
    if layout.is_scalar(expression.resolved_type):
        return scalar(builder, expression)
    slot = Slot(expression.resolved_type)
    lower(builder, expression, slot)
    return slot


def temporary(builder: Builder, expression: typed.Expression) -> Slot:
    """The value, in a slot that is released when the statement ends."""
    slot = Slot(expression.resolved_type)
    initialize(builder, slot, expression)
    builder.cleanups.own(slot)
    return slot


def discard(builder: Builder, expression: typed.Expression) -> None:
    """Evaluate for the effects and checks alone; a place is not copied."""
    if expression.resolved_type is NONE:
        lower(builder, expression, None)
        return
    path = places.plan(builder, expression.place if isinstance(expression, typed.Borrow) else expression)
    places.locate(builder, path)
    builder.end_borrows(path.loans)


def condition(builder: Builder, expression: typed.Expression) -> Scalar:
    with builder.cleanups.scope():
        value = scalar(builder, expression)
        builder.at(expression)
    return value


def lower(builder: Builder, expression: typed.Expression, target: Place | None) -> Scalar | None:
    """Give the value if it is a scalar, or else initialize `target`, which is None for a scalar or `none`."""
    match expression:
        case typed.Literal() | typed.ConstantUse() if target is None:
            assert expression.value is not None
            return Constant(expression.resolved_type, expression.value)
        case typed.LocalUse() | typed.FieldAccess() | typed.Element() | typed.GlobalUse() | typed.TargetValue():
            return places.read(builder, expression, target)
        case typed.Call():
            return _call(builder, expression, target)
        case typed.Conversion():
            return _conversion(builder, expression, target)
        case typed.ConstantUse() | typed.Entry() | typed.Pointee():
            return places.read(builder, expression, target)
        case typed.Logical():
            return _logical(builder, expression)
        case typed.VariantUse() if target is None:
            return Constant(expression.resolved_type, expression.number)
        case typed.ValueCall():
            return calls.lower_value_call(builder, expression, target)
        case typed.Conditional():
            return conditionals.lower(builder, expression, target)
        case typed.BlockValue() | typed.MatchValue() | typed.LoopValue():
            return outcomes.lower(builder, expression, target)
        case typed.Is():
            return patterns.lower_is(builder, expression)
        case typed.Try():
            return fallible.lower_try(builder, expression, target)
        case typed.StandIn():
            return _stand_in(builder, expression, target)
        case typed.TakenPart():
            return tuples.taken_part(builder, expression, target)
        case typed.Borrow() | typed.Unresolved() | typed.UnresolvedCall():
            raise AssertionError(f"a {type(expression).__name__} has no value")
    assert target is not None
    match expression:
        case typed.Literal():
            builder.at(expression)
            literals.text(builder, target, str(expression.value))
        case typed.MapLiteral():
            literals.keyed(builder, target, expression)
        case typed.ArrayLiteral() if is_set(expression.resolved_type):
            literals.keyed(builder, target, expression)
        case typed.ArrayLiteral():
            literals.array(builder, target, expression)
        case typed.StructLiteral():
            literals.struct(builder, target, expression)
        case typed.TupleLiteral():
            tuples.build(builder, target, expression)
        case typed.VariantUse():
            variants.build(builder, target, expression)
        case typed.RangeLiteral():
            for index, value in enumerate(literals.bounds(builder, expression)):
                builder.put(builder.part(target, index), value)
        case typed.FormatString():
            formats.build(builder, target, expression)
        case typed.Slice():
            views.lower_slice(builder, target, expression)
        case typed.FunctionUse():
            builder.at(expression)
            closures.create(builder, target, expression.signature)
        case typed.FunctionLiteral():
            builder.at(expression)
            closures.create(builder, target, expression.body.signature)
        case _:
            assert_never(expression)
    return None


def _call(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    if call.folded is not None and target is None:
        return Constant(call.resolved_type, call.folded)
    if call.signature.function.is_native:
        return natives.lower(builder, calls.in_written_order(builder, call), target)
    return calls.lower_call(builder, call, target)


def _stand_in(builder: Builder, stand_in: typed.StandIn, target: Place | None) -> Scalar | None:
    value = builder.stand_ins[stand_in]
    if isinstance(value, places.Path):
        return places.read(builder, stand_in, target)
    if isinstance(value, Scalar):
        return value
    assert target is not None
    builder.put(target, value)
    if value in builder.loans:
        builder.loans[target] = builder.loans.pop(value)
    return None


def _logical(builder: Builder, expression: typed.Logical) -> Scalar:
    """A whole chain of one operator shares a slot and a label."""
    operands = []
    first: typed.Expression = expression
    while isinstance(first, typed.Logical) and first.is_and == expression.is_and:
        operands.append(first.right)
        first = first.left
    result, decided = Slot(BOOL), mir.Label()
    initialize(builder, result, first)
    for operand in reversed(operands):
        so_far = builder.load(result)
        builder.emit(mir.JumpUnless(so_far if expression.is_and else builder.negate(so_far), decided))
        with builder.cleanups.skippable():
            initialize(builder, result, operand)
    builder.emit(decided)
    return builder.load(result)


def _conversion(builder: Builder, conversion: typed.Conversion, target: Place | None) -> Scalar | None:
    operand, kind = conversion.operand, conversion.kind
    match kind:
        case (
            ConversionKind.NUMERIC
            | ConversionKind.LENGTH
            | ConversionKind.ENUM_TO_INTEGER
            | ConversionKind.CHAR_TO_INTEGER
            | ConversionKind.POINTER
        ):
            value = scalar(builder, operand)
            builder.at(conversion)
            converted = builder.convert(value, conversion.resolved_type)
            if kind is ConversionKind.LENGTH:
                builder.check(builder.compare(builder.convert(converted, I64), "@eq", value), failures.LENGTH, value)
            return converted
        case ConversionKind.IDENTITY:
            return lower(builder, operand, target)
        case ConversionKind.USER:
            assert conversion.signature
            receiver = places.plan(builder, operand)
            builder.at(conversion)
            return calls.invoke(builder, builder.catalogue.function(conversion.signature), [receiver], target)
        case ConversionKind.INTEGER_TO_CHAR:
            return formats.character(builder, conversion)
    assert target is not None
    match kind:
        case ConversionKind.CHAR_TO_STRING:
            sequences.of_one_char(builder, target, scalar(builder, operand))
        case ConversionKind.TO_TRAIT:
            dispatch.convert(builder, target, conversion)
        case ConversionKind.PRINTED:
            formats.printed(builder, target, conversion)
        case ConversionKind.VIEW_TO_OWNED:
            views.copy_contents(builder, target, operand)
        case _:
            assert_never(kind)
    return None
