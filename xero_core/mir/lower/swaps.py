"""`(a[i], a[j]) = (a[j], a[i]);` as three moves. No pass could skip its copies, since `i` may equal `j`."""

from __future__ import annotations

from xero_core.mir.lower import places
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Slot
from xero_core.sema.model import typed
from xero_core.sema.model.types import IntegerType, ReferenceType, is_view


def swapped_elements(builder: Builder, statement: typed.Destructuring) -> tuple[typed.Element, typed.Element] | None:
    """The two elements as the value names them, if the statement only exchanges them and no copy could be observed."""
    match statement:
        case typed.Destructuring(
            value=typed.TupleLiteral(elements=(typed.Element() as first, typed.Element() as second)),
            steps=(typed.Assignment() as one, typed.Assignment() as other),
        ):
            is_plain = all(
                step.store is typed.Store.REPLACE and isinstance(step.value, typed.TakenPart) for step in (one, other)
            )
            pairs = ((one.target, second), (other.target, first), (first.base, second.base))
            if is_plain and builder.facts(first.resolved_type).is_lendable and all(_is_same(*pair) for pair in pairs):
                return first, second
    return None


def exchange(builder: Builder, statement: typed.Destructuring, elements: tuple[typed.Element, typed.Element]) -> None:
    first, second = [places.locate(builder, places.plan(builder, element)).place for element in elements]
    for step, target in zip(statement.steps, (second, first), strict=True):
        builder.at(step)
        places.check_replaceable(builder, target)
    aside = Slot(first.type)
    builder.put(aside, first)
    builder.put(first, second)
    builder.put(second, aside)


def _is_same(one: typed.Expression, other: typed.Expression) -> bool:
    """Whether both are one place or number, found without an effect and from nothing that the swap could change."""
    if is_view(one.resolved_type):
        return False
    match one, other:
        case typed.LocalUse(), typed.LocalUse():
            # A reference to a number may lead into one of the elements.
            may_change = isinstance(one.local.type, ReferenceType) and isinstance(one.resolved_type, IntegerType)
            return one.local is other.local and not may_change
        case typed.GlobalUse(), typed.GlobalUse():
            return one.variable is other.variable and not isinstance(one.resolved_type, IntegerType)
        case _ if isinstance(one.resolved_type, IntegerType):
            return one.resolved_type is other.resolved_type and _is_same_number(one, other)
        case typed.FieldAccess(), typed.FieldAccess():
            return one.field == other.field and _is_same(one.base, other.base)
        case typed.Element(), typed.Element():
            return _is_same(one.base, other.base) and _is_same(one.index, other.index)
    return False


def _is_same_number(one: typed.Expression, other: typed.Expression) -> bool:
    match one, other:
        case typed.Literal(), typed.Literal():
            return one.value == other.value
        case typed.Conversion(kind=typed.ConversionKind.NUMERIC), typed.Conversion():
            return isinstance(one.operand.resolved_type, IntegerType) and _is_same(one.operand, other.operand)
        case typed.Call(receiver=typed.BaseExpression() as left), typed.Call(receiver=typed.BaseExpression() as right):
            is_arithmetic = one.signature.function.is_native and isinstance(left.resolved_type, IntegerType)
            operands = zip((left, *one.arguments), (right, *other.arguments), strict=False)
            return is_arithmetic and one.signature == other.signature and all(_is_same(*pair) for pair in operands)
    return False
