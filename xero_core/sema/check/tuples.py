"""Tuple literals, and the rule for taking a tuple apart."""

from __future__ import annotations

from typing import NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import check_against, coerce
from xero_core.sema.check.enum_advice import unwrapping_advice
from xero_core.sema.check.literals import is_too_deep
from xero_core.sema.model import typed, types
from xero_core.sema.model.types import ERROR, BasePlaceholder, TupleType, Type
from xero_core.syntax import nodes


class TakenTypes(NamedTuple):
    types: tuple[Type, ...]
    """One for each part that is written, even if the value has no such part."""
    is_valid: bool


def check_tuple(checker: Checker, node: nodes.TupleLiteral, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    if isinstance(expected, BasePlaceholder):
        return typed.Unresolved(node, expected, tuple([checker.value(element, expected) for element in node.elements]))
    if not isinstance(expected, TupleType):
        return literal_of(checker, node, [checker.value(element) for element in node.elements])
    if len(expected.parts) == len(node.elements):
        elements = [check_against(checker, *pair) for pair in zip(node.elements, expected.parts, strict=True)]
        return typed.TupleLiteral(node, expected, tuple(elements))
    hints = [*expected.parts, *[None] * len(node.elements)]
    return literal_of(checker, node, [checker.value(*pair) for pair in zip(node.elements, hints, strict=False)])


def literal_of(checker: Checker, node: nodes.TupleLiteral, elements: list[typed.Expression]) -> typed.Expression:
    """The literal whose parts have the types of these elements, or for a view, its owning type."""
    owned = tuple([coerce(checker, element, types.owning_type(element.resolved_type)) for element in elements])
    type: Type = types.tuple_of(tuple([element.resolved_type for element in owned]))
    type = checker.types.admit(type, node) if node.complete and not is_too_deep(checker, node, "tuple", type) else ERROR
    return typed.Unresolved(node, ERROR, owned) if type is ERROR else typed.TupleLiteral(node, type, owned)


def parts_to_take(
    checker: Checker, node: nodes.TuplePattern | nodes.TupleLiteral, count: int, type: Type
) -> TakenTypes:
    """What a pattern, or a tuple of targets, that has `count` parts finds in a value of the type."""
    if isinstance(type, BasePlaceholder):
        return TakenTypes((types.unknown_like(type),) * count, node.complete)
    parts = type.parts if isinstance(type, TupleType) else ()
    if isinstance(type, TupleType) and len(parts) == count:
        return TakenTypes(parts, node.complete)
    if not node.complete:
        return TakenTypes((*parts, *[ERROR] * count)[:count], False)
    if isinstance(type, TupleType):
        message = f"this has {count} parts, but `{type}` has {len(parts)}"
        advice = "write `_` for a part that does not matter" if count < len(parts) else ""
        checker.report(Code.TYPE_MISMATCH, node, message, help=advice)
    elif not types.has_error(type):
        message = f"this takes a tuple apart, but the value has the type `{type}`"
        checker.report(Code.TYPE_MISMATCH, node, message, help=unwrapping_advice(type))
    return TakenTypes((ERROR,) * count, False)
