"""`(a, (b, _)) := value;` and `(x, y[i]) = value;`, each of which is a step for every part that it takes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from xero_core.diagnostics.codes import Code
from xero_core.sema.check import assignments, tuples
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import coerce
from xero_core.sema.model import typed, types
from xero_core.sema.model.copies import copy_holding
from xero_core.sema.model.symbols import Global, Local, LocalKind
from xero_core.sema.model.types import ERROR, Type
from xero_core.sema.rules.conversions import can_take
from xero_core.syntax import nodes


class _Targets(NamedTuple):
    """A tuple on the left of `=`."""

    syntax: nodes.TupleLiteral
    parts: list[_Target]


_Target: TypeAlias = "_Targets | typed.Expression | None"
"""None stands for `_`."""


def check_local_destructuring(checker: Checker, node: nodes.Destructuring) -> typed.Statement:
    value = checker.decided(checker.value(node.initializer))
    steps = []
    for binding, part in _named_parts(checker, node.pattern, value.resolved_type, ()):
        local = Local(checker.unit, binding, binding.name, LocalKind.VARIABLE, part.resolved_type)
        local.visible_from = node.end
        checker.declare(local)
        steps.append(typed.Declaration(binding, local, local.type, part))
    return typed.Destructuring(node, value, tuple(steps))


def check_global_destructuring(checker: Checker, node: nodes.Destructuring) -> typed.Destructuring:
    """A top-level statement, whose unit has a variable for each name."""
    value = checker.decided(checker.value(node.initializer))
    variables = {symbol.declaration: symbol for symbol in checker.unit.symbols if isinstance(symbol, Global)}
    parts = _named_parts(checker, node.pattern, value.resolved_type, ())
    steps = [typed.Declaration(binding, variables[binding], part.resolved_type, part) for binding, part in parts]
    return typed.Destructuring(node, value, tuple(steps))


def check_tuple_assignment(checker: Checker, node: nodes.Assignment) -> typed.Statement:
    targets = _check_targets(checker, node.target)
    if node.operator == "=":
        value = checker.decided(_check_value(checker, node.value, targets))
        type = value.resolved_type
    else:
        message = f"`{node.operator}` changes one place, not a tuple of them"
        checker.report(Code.INVALID_ASSIGNMENT, node.target, message, help="write a statement for each part")
        value, type = checker.value(node.value, ERROR), ERROR
    steps = tuple(_assignments(checker, node, targets, type, ()))
    for step in steps:
        if copy_holding(step.target):
            checker.doubt(step)
    return typed.Destructuring(node, value, steps)


def _named_parts(
    checker: Checker, pattern: nodes.Pattern, type: Type, path: tuple[int, ...]
) -> Iterator[tuple[nodes.BindingPattern, typed.TakenPart]]:
    if isinstance(pattern, nodes.BindingPattern):
        yield pattern, typed.TakenPart(pattern, type, path)
    elif isinstance(pattern, nodes.TuplePattern):
        found = tuples.parts_to_take(checker, pattern, len(pattern.parts), type).types
        for index, part in enumerate(pattern.parts):
            yield from _named_parts(checker, part, found[index], (*path, index))


def _check_targets(checker: Checker, node: nodes.Expression) -> _Target:
    inner = nodes.unparenthesized(node)
    if isinstance(inner, nodes.TupleLiteral):
        return _Targets(inner, [_check_targets(checker, element) for element in inner.elements])
    return None if isinstance(inner, nodes.Name) and inner.text == "_" else assignments.check_target(checker, node)


def _check_value(checker: Checker, node: nodes.Expression, target: _Target) -> typed.Expression:
    """Checks what is assigned, with each target's type reaching into the part of a literal that it gets."""
    literal = nodes.unparenthesized(node)
    if isinstance(target, _Targets) and isinstance(literal, nodes.TupleLiteral):
        pairs = zip(literal.elements, [*target.parts, *[None] * len(literal.elements)], strict=False)
        return tuples.literal_of(checker, literal, [_check_value(checker, *pair) for pair in pairs])
    value = checker.value(node, _hint(node, target))
    if target is None or isinstance(target, _Targets):
        return value
    # A length or a literal may convert in ways that it no longer could as a part of a tuple, which holds no view.
    value = coerce(checker, value, types.owning_type(value.resolved_type))
    taken = assignments.type_taken(target, value)
    return coerce(checker, value, taken) if taken and not types.is_view(taken) and can_take(value, taken) else value


def _hint(node: nodes.Expression, target: _Target) -> Type | None:
    if not isinstance(target, _Targets):
        return target and assignments.hint_for(node, target)
    hints = [_hint(node, part) for part in target.parts]
    return None if None in hints else types.tuple_of(tuple(filter(None, hints)))


def _assignments(
    checker: Checker, node: nodes.Assignment, target: _Target, type: Type, path: tuple[int, ...]
) -> Iterator[typed.Assignment]:
    if isinstance(target, _Targets):
        found = tuples.parts_to_take(checker, target.syntax, len(target.parts), type).types
        for index, part in enumerate(target.parts):
            yield from _assignments(checker, node, part, found[index], (*path, index))
    elif target is not None:
        step = assignments.assign(checker, node, target, typed.TakenPart(_written_part(node.value, path), type, path))
        step.syntax = nodes.TextRange(target.syntax.start, target.syntax.end)
        yield step


def _written_part(value: nodes.Expression, path: tuple[int, ...]) -> nodes.Node:
    """Where a mistake in the part is to be shown: at its element of a literal, or else at the whole value."""
    literal = nodes.unparenthesized(value)
    if path and isinstance(literal, nodes.TupleLiteral) and path[0] < len(literal.elements):
        return _written_part(literal.elements[path[0]], path[1:])
    return nodes.TextRange(value.start, value.end)
