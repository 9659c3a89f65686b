"""Declarations and assignments."""

from __future__ import annotations

from functools import partial
from typing import assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.lower import calls, expressions, maps, places, sequences, snapshots, steps, views
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Operand, Pointer, Slot, Static
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Function, Global, Local, LocalKind
from xero_core.sema.model.typed import Store
from xero_core.sema.model.types import is_view


def declare(builder: Builder, declaration: typed.Declaration) -> None:
    variable, initializer, cleanups = declaration.variable, declaration.initializer, builder.cleanups
    if isinstance(initializer, typed.Borrow):
        path = places.plan(builder, initializer.place)
        place, holders = places.locate(builder, path)
        builder.at(declaration)
        builder.places[variable] = builder.emit(
            mir.Alias(Pointer(place.type, variable.name, builder.declaration_of(variable)), places.lend(builder, place))
        ).name
        _end_with_scope(builder, path.loans + builder.borrow(holders))
        steps.begin_life(builder, variable)
        return
    slot = slot_for(builder, declaration)
    depth = cleanups.depth
    if initializer:
        expressions.initialize(builder, slot, initializer)
    else:
        builder.emit(mir.Zero(slot))
    builder.at(declaration)
    if is_view(slot.type):
        builder.places[variable] = slot
        _end_with_scope(builder, builder.loans.pop(slot, []))
        steps.begin_life(builder, variable)
    else:
        is_literal = isinstance(initializer, typed.Literal | typed.ArrayLiteral | typed.MapLiteral)
        is_constant = isinstance(variable, Local) and variable.kind is LocalKind.CONSTANT
        begin_lives(builder, {variable: slot}, depth, is_literal and not is_constant)


def slot_for(builder: Builder, declaration: typed.Declaration) -> Slot:
    """Where the variable's first value is made. A local stays there."""
    variable = declaration.variable
    is_static = isinstance(variable, Global) and not is_view(declaration.type)
    return (
        Slot(declaration.type) if is_static else Slot(declaration.type, variable.name, builder.declaration_of(variable))
    )


def begin_lives(builder: Builder, values: dict[Local | Global, Slot], depth: int, is_writable: bool = False) -> None:
    """Give new variables their values, and release the temporaries above `depth`. The scope releases the variables."""
    for variable, slot in values.items():
        builder.places[variable] = slot
        if isinstance(variable, Global):
            static = builder.places[variable] = builder.catalogue.variable(variable)
            _start_static(builder, static, slot)
    builder.cleanups.close(depth)
    for variable, slot in values.items():
        if not isinstance(variable, Global):
            builder.cleanups.own(slot)
        elif not builder.keeps_top_level_variables:
            builder.cleanups.defer(partial(places.replace, builder, builder.places[variable], None))
        is_kept = isinstance(variable, Global) and builder.keeps_top_level_variables
        steps.begin_life(builder, variable, not is_kept, is_writable and isinstance(variable, Local))


def _start_static(builder: Builder, static: Static, value: Slot) -> None:
    """Give a top-level variable its first value. No `@release` runs on the zero, but its boxes are freed."""
    if static in builder.catalogue.needs.shared_variables:
        # Default arguments have reached it already, and one may have left a view of its elements.
        places.check_replaceable(builder, static)
    zero = Slot(static.type) if builder.catalogue.types.zero_may_allocate(static.type) else None
    if zero:
        builder.put(zero, static)
    builder.move(static, value)
    if zero:
        builder.release(zero, is_snapshot=True)


def assign(builder: Builder, assignment: typed.Assignment) -> None:
    if added := _appended_in_place(builder, assignment):
        _append(builder, assignment, added)
        return
    path = _begin_compound(builder, assignment) if assignment.operation else None
    store = assignment.store
    if store is Store.FILL:
        with Unfinished(builder) as made:
            held = snapshots.hold_among(builder, assignment.value, made)
            path = _target(builder, assignment, path)
        views.fill(builder, path, held)
        return
    with Unfinished(builder) as made:
        value = calls.prepare(builder, assignment.value, made)
        path = _target(builder, assignment, path)
    match store:
        case Store.REPLACE:
            assert isinstance(value, Operand)
            _replace(builder, path, value)
        case Store.USER:
            assert assignment.signature
            calls.invoke(builder, builder.catalogue.function(assignment.signature), [path, value], None)
        case Store.INSERT:
            assert isinstance(value, Operand)
            maps.insert(builder, path, value)
        case Store.SPLICE:
            assert isinstance(value, Slot)
            views.splice(builder, path, value)
        case _:
            assert_never(store)


def _end_with_scope(builder: Builder, borrows: list[mir.Borrow]) -> None:
    if borrows:
        builder.cleanups.defer(lambda: builder.end_borrows(borrows))


def _target(builder: Builder, assignment: typed.Assignment, planned: places.Path | None) -> places.Path:
    path = planned or places.plan(builder, assignment.target)
    builder.at(assignment)
    return path


def _replace(builder: Builder, path: places.Path, value: Operand) -> None:
    place = places.locate(builder, path).place
    builder.end_borrows(path.loans)
    places.replace(builder, place, value)


def _begin_compound(builder: Builder, assignment: typed.Assignment) -> places.Path:
    """Evaluate the right operand and then the target of `a op= b`, and leave both where the operation finds them.

    Nothing that the user wrote is left to lower after this, so no jump or inner assignment can come in between.
    """
    operation = assignment.operation
    assert isinstance(operation, typed.Call)
    (operand,) = operation.arguments
    with Unfinished(builder) as made:
        builder.evaluated[operand] = calls.prepare(builder, operand, made)
        path = places.plan(builder, assignment.target)
    if operation.signature.function.is_native and layout.is_scalar(assignment.target.resolved_type):
        # None of the user's code runs between reading and writing, so one look-up serves both.
        path = places.Path(places.locate(builder, path).place, loans=path.loans)
    builder.assignment_target = path
    return path


def _appended_in_place(builder: Builder, assignment: typed.Assignment) -> list[typed.Expression]:
    """What `a += b` or `a = a + b + c` adds to a sequence, if nothing could tell that `a` is not copied."""
    if assignment.store is not Store.REPLACE or builder.facts(assignment.target.resolved_type).has_lifecycle:
        return []
    first, *added = _joined(assignment.value)
    if isinstance(first, typed.TargetValue):
        return _joined(added[0]) if added else []
    return added if _is_same_variable(assignment.target, first) and _change_nothing(builder, added) else []


def _joined(expression: typed.Expression) -> list[typed.Expression]:
    """The operands of `a + b + c` on sequences."""
    later = []
    while isinstance(expression, typed.Call) and expression.receiver and _is_join(expression.signature.function):
        later.append(expression.arguments[0])
        expression = expression.receiver
    return [expression, *reversed(later)]


def _is_join(function: Function) -> bool:
    return function.is_native and function.native_name in ("string.@plus", "array.@plus")


def _append(builder: Builder, assignment: typed.Assignment, operands: list[typed.Expression]) -> None:
    with Unfinished(builder) as made:
        additions = [made.keep(sequences.addition(builder, operand)) for operand in operands]
        path = _target(builder, assignment, None)
    sequence = places.locate(builder, path).place
    places.check_resizable(builder, sequence)
    for added in additions:
        sequences.append(builder, sequence, added)
    builder.end_borrows(path.loans)


def _is_same_variable(one: typed.Expression, other: typed.Expression) -> bool:
    match one, other:
        case typed.LocalUse(), typed.LocalUse():
            return one.local is other.local
        case typed.GlobalUse(), typed.GlobalUse():
            return one.variable is other.variable
        case typed.FieldAccess(), typed.FieldAccess():
            return one.field == other.field and _is_same_variable(one.base, other.base)
    return False


def _change_nothing(builder: Builder, operands: list[typed.Expression]) -> bool:
    pending: list[typed.Node] = list(operands)
    while pending:
        node = pending.pop()
        if isinstance(node, typed.ValueCall | typed.FunctionLiteral | typed.BaseStatement):
            return False
        if isinstance(node, typed.Call | typed.Conversion) and node.signature:
            function = node.signature.function
            if not function.is_native or function.native_facts.changes:
                return False
        if isinstance(node, typed.BaseExpression) and builder.facts(node.resolved_type).specials:
            return False
        pending.extend(node.children())
    return True
