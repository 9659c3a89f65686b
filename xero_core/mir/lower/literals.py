"""Literals of strings, arrays, maps, sets, structs and ranges."""

from __future__ import annotations

from typing import Final, NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.lower import expressions, maps, places, sequences
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Constant, Place, Scalar, Static, Storage
from xero_core.sema import layout
from xero_core.sema.constants.constant_folding import fold, is_scalar, zeros_in
from xero_core.sema.model import typed
from xero_core.sema.model.types import BOOL, F64, I32, I64, FixedArrayType, is_set
from xero_core.sema.model.values import Value
from xero_core.sema.model.walk import descendants
from xero_core.sema.rules.conversions import literal_takes

_MOST_BUILT_BY_CODE: Final = 64
"""A longer literal of structs, tuples or variants is data, since code for each element is slow to compile."""
_DATA: Final = (
    typed.Literal,
    typed.ArrayLiteral,
    typed.TupleLiteral,
    typed.FieldValue,
    typed.MapLiteral,
    typed.MapPair,
    typed.VariantUse,
    typed.Conversion,
)


class Bounds(NamedTuple):
    """The parts of a range, in their order in memory."""

    left: Scalar
    step: Scalar
    right: Scalar
    is_closed: Scalar


def text(builder: Builder, target: Place, value: str) -> None:
    builder.emit(mir.Copy(target, builder.catalogue.text(value)) if value else mir.Zero(target))


def array(builder: Builder, target: Place, literal: typed.ArrayLiteral) -> None:
    value = _known_value(literal) or _long_table(literal)
    builder.at(literal)
    if not literal.elements:
        builder.emit(mir.Zero(target))
    elif value is not None and not builder.facts(target.type).has_lifecycle:
        places.copy(builder, target, places.Located(Static(target.type, Storage.LITERAL, value=value), []))
    elif isinstance(target.type, FixedArrayType):
        elements = enumerate(literal.elements)
        expressions.initialize_parts(
            builder, [(places.element_at(builder, target, Constant(I64, at)), one) for at, one in elements]
        )
    else:
        sequences.build(builder, target, literal.elements)


def keyed(builder: Builder, target: Place, literal: typed.MapLiteral | typed.ArrayLiteral) -> None:
    """The literal of a map or a set."""
    rows: list[tuple[typed.Expression, ...]]
    if isinstance(literal, typed.MapLiteral):
        rows = [(pair.key, pair.value) for pair in literal.pairs]
    else:
        rows = [(key,) for key in literal.elements]
    builder.at(literal)
    is_known = rows and all(_known_value(part) is not None for row in rows for part in row)
    value = fold(literal) if is_known else _long_table(literal)
    if value and not builder.facts(target.type).has_lifecycle:
        builder.emit(mir.Copy(target, Static(target.type, Storage.LITERAL, value=value)))
    else:
        maps.build(builder, target, literal, rows)


def struct(builder: Builder, target: Place, literal: typed.StructLiteral) -> None:
    builder.at(literal)
    types = builder.catalogue.types
    given = {written.field.name for written in literal.fields}
    left_out = [part.name for part in types.layout(target.type).parts if part.name not in given]
    is_zeroed_whole = bool(left_out) and not types.zero_may_allocate(target.type)
    if is_zeroed_whole:
        builder.emit(mir.Zero(target))
    fields = [(places.field_of(builder, target, written.field.name), written.value) for written in literal.fields]
    expressions.initialize_parts(builder, fields)
    for name in () if is_zeroed_whole else left_out:
        builder.emit(mir.Zero(places.field_of(builder, target, name)))


def bounds(builder: Builder, expression: typed.Expression) -> Bounds:
    """The parts of a range. A literal is never stored, so loops and slices can see which parts are constant."""
    if isinstance(expression, typed.RangeLiteral):
        left = expressions.scalar(builder, expression.left)
        step = expressions.scalar(builder, expression.step) if expression.step else Constant(left.type, 1)
        return Bounds(left, step, expressions.scalar(builder, expression.right), Constant(BOOL, expression.is_closed))
    value = expressions.temporary(builder, expression)
    indices = (layout.LEFT, layout.STEP, layout.RIGHT, layout.IS_CLOSED)
    return Bounds(*[builder.load(builder.part(value, index)) for index in indices])


def _long_table(literal: typed.MapLiteral | typed.ArrayLiteral) -> Value | None:
    """The value of a long literal that has only literals and scalar constants in it."""
    if len(literal.pairs if isinstance(literal, typed.MapLiteral) else literal.elements) <= _MOST_BUILT_BY_CODE:
        return None
    structs = set()
    for node in descendants([literal]):
        if isinstance(node, typed.StructLiteral):
            structs.add(node.resolved_type)
        elif isinstance(node, typed.ConstantUse | typed.Call):
            if not is_scalar(node.resolved_type) or (isinstance(node, typed.Call) and node.folded is None):
                return None
        elif not isinstance(node, _DATA):
            return None
    # A field that is left out may stand for millions of zeros.
    return None if any(map(zeros_in, structs)) else fold(literal)


def _known_value(expression: typed.Expression) -> Value | None:
    match expression:
        case typed.Literal():
            return expression.value
        case typed.VariantUse() if layout.is_scalar(expression.resolved_type):
            return expression.number
        case typed.Call():
            return expression.folded
        case typed.Conversion() if expression.operand.resolved_type is I32 and expression.resolved_type in (I64, F64):
            return _known_value(expression.operand)
        case typed.Conversion(operand=typed.Literal() as literal) if literal_takes(literal, expression.resolved_type):
            return literal.value
        case typed.ArrayLiteral() if not is_set(expression.resolved_type):
            values = []
            for element in expression.elements:
                value = _known_value(element)
                if value is None:
                    return None
                values.append(value)
            return tuple(values)
    return None
