"""Statements and blocks."""

from __future__ import annotations

from functools import partial

from xero_core.mir import instructions as mir
from xero_core.mir.lower import assignments, closures, conditions, dispatch, expressions, loops, matches
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import stored_type
from xero_core.mir.operands import Slot
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import binds_as_condition
from xero_core.sema.model.symbols import LocalKind
from xero_core.sema.model.types import ReferenceType
from xero_core.source import Span


def lower_block(builder: Builder, block: typed.Block) -> None:
    span = builder.span_of(block)
    builder.function.scopes.append(span)
    depth = builder.cleanups.depth
    for statement in block.statements:
        lower_statement(builder, statement)
    builder.span = span._replace(start=span.end - 1)
    builder.cleanups.close(depth)


def lower_statement(builder: Builder, statement: typed.Statement) -> None:
    builder.at(statement)
    if isinstance(statement, typed.Declaration):
        assignments.declare(builder, statement)
    elif isinstance(statement, typed.FunctionDeclaration):
        _declare_function(builder, statement)
    else:
        depth = builder.cleanups.depth
        _lower_action(builder, statement)
        builder.cleanups.close(depth)


def _lower_action(builder: Builder, statement: typed.Statement) -> None:
    match statement:
        case typed.Assignment():
            assignments.assign(builder, statement)
        case typed.ExpressionStatement():
            expressions.discard(builder, statement.expression)
        case typed.If():
            _lower_if(builder, statement)
        case typed.Return():
            _lower_return(builder, statement)
        case typed.For():
            loops.lower_for(builder, statement)
        case typed.While():
            loops.lower_while(builder, statement)
        case typed.Match():
            matches.lower_match(builder, statement)
        case typed.Block():
            lower_block(builder, statement)
        case _:
            end, next_round = builder.cleanups.loops[-1]
            builder.cleanups.jump(end if isinstance(statement, typed.Break) else next_round)


def _declare_function(builder: Builder, declaration: typed.FunctionDeclaration) -> None:
    local, signature = declaration.local, declaration.body.signature
    slot = builder.places[local] = Slot(stored_type(local), local.name)
    closures.create(builder, slot, signature, is_value=not signature.type_parameters)
    builder.cleanups.own(slot)


def _lower_if(builder: Builder, statement: typed.If) -> None:
    end = mir.Label()
    for branch in statement.branches:
        otherwise = mir.Label()
        if binds_as_condition(branch.condition):
            builder.function.scopes.append(builder.span_of(branch))
        with conditions.holding(builder, branch.condition, otherwise):
            lower_block(builder, branch.body)
        builder.emit(mir.Jump(end))
        builder.emit(otherwise)
    if statement.otherwise:
        lower_block(builder, statement.otherwise)
    builder.emit(end)


def _lower_return(builder: Builder, statement: typed.Return) -> None:
    cleanups, result = builder.cleanups, builder.function.result
    moved = _moved_variable(builder, statement.value)
    cleanups.returned.add(moved)
    if moved:
        cleanups.move_on_return(moved, partial(_move_to_result, builder, moved, builder.span))
    elif statement.value and result:
        depth = cleanups.depth
        expressions.initialize(builder, result, statement.value)
        builder.at(statement)
        builder.end_borrows(builder.loans.pop(result, []))
        cleanups.close(depth)
    cleanups.jump(cleanups.function_end)


def _move_to_result(builder: Builder, variable: Slot, span: Span) -> None:
    result = builder.function.result
    assert result
    later, builder.span = builder.span, span
    if result.type is variable.type:
        builder.put(result, variable)
    else:
        # A pass may make a copy of this move, and a copy cannot change the type.
        dispatch.wrap(builder, result, builder.emit(mir.Move(Slot(variable.type), variable)).target)
    builder.span = later


def _moved_variable(builder: Builder, value: typed.Expression | None) -> Slot | None:
    if isinstance(value, typed.Conversion) and value.kind is typed.ConversionKind.TO_TRAIT:
        value = value.operand
    if not isinstance(value, typed.LocalUse) or isinstance(value.local.type, ReferenceType):
        return None
    # The value of a named inner function may be the running one, which this call does not own.
    if value.local.kind in (LocalKind.CAPTURE, LocalKind.FUNCTION) or builder.facts(value.resolved_type).is_plain:
        return None
    slot = builder.places[value.local]
    assert isinstance(slot, Slot)
    return slot
