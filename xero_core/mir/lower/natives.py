"""Calls of native functions.

One that only computes a scalar from its operands becomes a `Compute` under its own name. `expansions` has the rest:
those that involve ownership, or a check.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from xero_core.diagnostics.codes import Fault
from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.lower import (
    assertions,
    calls,
    dispatch,
    expressions,
    fallible,
    foreign,
    literals,
    loops,
    maps,
    places,
    sequences,
    snapshots,
    tuples,
    views,
)
from xero_core.mir.lower.builder import FALSE, Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Register, Scalar
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.operator_names import ORDERINGS
from xero_core.sema.model.types import CHAR, I64, STRING, IntegerType, TraitType, is_view

Expansion = Callable[[Builder, typed.Call, Place | None], Scalar | None]


def lower(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    if foreign.has_made_body(call.signature.function):
        return calls.lower_call(builder, call, target)
    expand = expansions().get(call.signature.function.native_name, _compute)
    return expand(builder, call, target)


@cache
def expansions() -> dict[str, Expansion]:
    table: dict[str, Expansion] = {
        "print": _print,
        "println": _print,
        "type": _type_name,
        "panic": _panic,
        "assert": assertions.lower_assert,
        "sizeof": foreign.size,
        "ptr.is_null": foreign.is_null,
        "ptr.@pick": foreign.pick,
        "any.@copy": _copy_by_name,
        "any.@release": release_by_name,
        "any.@print": _print,
        "string.@plus": sequences.join,
        "array.@plus": sequences.join,
        "string.clear": sequences.resize,
        "stringview.to_string": _to_owned,
        "arrayview.to_array": _to_owned,
        "fixed_array.len": _length,
        "fixed_array.@pick": _pick,
        "fixed_array.to_array": _grown,
    }
    for owner in ("string", "stringview", "array", "arrayview"):
        table |= {f"{owner}.len": _length, f"{owner}.@pick": _pick, f"{owner}.@neg": sequences.reverse}
    for method in ("clear", "insert", "remove", "push_front", "push_back", "pop_front", "pop_back"):
        table[f"array.{method}"] = sequences.resize
    return table | maps.expansions() | fallible.expansions()


def release_by_name(builder: Builder, call: typed.Call, target: Place | None) -> None:
    path, place = _receiver(builder, call)
    if is_view(place.type):
        builder.put(builder.part(place, layout.LENGTH), Constant(I64, 0))
    else:
        places.replace(builder, place, None)
    builder.end_borrows(path.loans)


def _hold_operand(builder: Builder, operand: typed.Expression, made: Unfinished) -> snapshots.Held:
    if operand not in builder.evaluated and not layout.is_scalar(operand.resolved_type):
        return snapshots.hold_among(builder, operand, made)
    value = calls.prepare(builder, operand, made)
    assert isinstance(value, Operand)
    return snapshots.Held(value)


def _operands(call: typed.Call) -> tuple[typed.Expression, ...]:
    return (call.receiver, *call.arguments) if call.receiver else call.arguments


def _receiver(builder: Builder, call: typed.Call) -> tuple[places.Path, Place]:
    assert call.receiver
    path = places.plan(builder, call.receiver)
    builder.at(call)
    return path, places.locate(builder, path).place


def _compute(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    with Unfinished(builder) as made:
        held = tuples.hold_compared_parts(builder, call, made) or [
            _hold_operand(builder, operand, made) for operand in _operands(call)
        ]
    operands = tuple([operand.value for operand in held])
    builder.at(call)
    type = operands[0].type
    if isinstance(type, IntegerType) and Fault.DIVISION_BY_ZERO in call.signature.function.native_facts.faults:
        dividend, divisor = operands
        assert isinstance(divisor, Scalar)
        if not (isinstance(divisor, Constant) and divisor.value):
            builder.check(builder.compare(divisor, "@neq", Constant(type, 0)), failures.DIVISION, dividend)
    hooks = builder.catalogue.hooks(type, Special.LESS if call.signature.name in ORDERINGS else Special.EQUALS)
    if hooks:  # A method that takes its operand by value is given a copy, which it releases.
        hooks += builder.catalogue.hooks(type, Special.COPY, Special.RELEASE)
    compute = mir.Compute(Register(call.resolved_type), call.signature.function.native_name, operands, hooks)
    snapshots.read(builder, compute, held)
    return compute.result


def _print(builder: Builder, call: typed.Call, target: Place | None) -> None:
    with Unfinished(builder) as made:
        items = [
            str(operand.value)
            if isinstance(operand, typed.Literal) and operand.resolved_type in (STRING, CHAR)
            else snapshots.hold_among(builder, operand, made)
            for operand in _operands(call)
        ]
    builder.at(call)
    text: list[str] = []
    for number, item in enumerate(items):
        text += " " if number else ""
        if isinstance(item, str):
            text.append(item)
            continue
        _print_text(builder, text)
        snapshots.read(builder, mir.Print(item.value, builder.catalogue.hooks(item.value.type, Special.PRINT)), [item])
    text += "\n" if call.signature.name == "println" else ""
    _print_text(builder, text)


def _print_text(builder: Builder, pieces: list[str]) -> None:
    if text := "".join(pieces):
        builder.emit(mir.PrintText(text))
    pieces.clear()


def _type_name(builder: Builder, call: typed.Call, target: Place | None) -> None:
    assert target
    (operand,) = call.arguments
    if isinstance(operand.resolved_type, TraitType):
        dispatch.name_content(builder, target, operand)
        return
    expressions.discard(builder, operand)
    builder.at(call)
    literals.text(builder, target, operand.resolved_type.full_name)


def _panic(builder: Builder, call: typed.Call, target: Place | None) -> None:
    message = expressions.temporary(builder, call.arguments[0])
    builder.at(call)
    builder.check(FALSE, failures.PANIC, message)


def _copy_by_name(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    assert call.receiver
    return places.read(builder, call.receiver, target)


def _to_owned(builder: Builder, call: typed.Call, target: Place | None) -> None:
    assert call.receiver and target
    views.copy_contents(builder, target, call.receiver)


def _grown(builder: Builder, call: typed.Call, target: Place | None) -> None:
    """Copies the elements of a fixed array into a new array."""
    assert call.receiver and target
    path = places.plan(builder, call.receiver)
    builder.at(call)
    source, holders = places.locate(builder, path)
    builder.emit(mir.Change(mir.Primitive.ALLOCATE, target, (builder.length(source),)))
    borrows = builder.borrow(holders)
    with loops.counting(builder, builder.length(source)) as index:
        element = places.Located(places.element_at(builder, source, index), [])
        places.copy(builder, places.element_at(builder, target, index), element)
    builder.end_borrows(path.loans + borrows)


def _length(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    path, place = _receiver(builder, call)
    length = builder.length(place)
    builder.end_borrows(path.loans)
    return length


def _pick(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    assert call.receiver
    (operand,) = call.arguments
    form = typed.Element if operand.resolved_type is I64 else typed.Slice
    indexed = form(call.syntax, call.resolved_type, call.receiver, operand, call.signature)
    return expressions.lower(builder, indexed, target)
