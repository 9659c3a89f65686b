"""Statements and blocks."""

from __future__ import annotations

from functools import partial
from typing import assert_never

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
    with builder.cleanups.scope():
        for statement in block.statements:
            lower_statement(builder, statement)
        builder.span = span._replace(start=span.end - 1)


def lower_statement(builder: Builder, statement: typed.Statement) -> None:
    """A declaration leaves its clean-up to the scope around it. Any other statement is a scope of its own."""
    builder.at(statement)
    if isinstance(statement, typed.Declaration):
        assignments.declare(builder, statement)
    elif isinstance(statement, typed.FunctionDeclaration):
        _declare_function(builder, statement)
    else:
        with builder.cleanups.scope():
            _lower_action(builder, statement)


def _lower_action(builder: Builder, statement: typed.Statement) -> None:
    assert not isinstance(statement, (typed.Declaration, typed.FunctionDeclaration))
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
        case typed.Break():
            end, _ = builder.cleanups.loops[-1]
            builder.cleanups.jump(end)
        case typed.Continue():
            _, next_round = builder.cleanups.loops[-1]
            builder.cleanups.jump(next_round)
        case _:
            assert_never(statement)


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
    cleanups = builder.cleanups
    moved = _moved_variable(builder, statement.value)
    cleanups.returned.add(moved)
    with cleanups.returning() as result:
        if moved:
            cleanups.move_on_return(moved, partial(_move_to_result, builder, moved, builder.span))
        elif statement.value and result:
            with cleanups.scope():
                expressions.initialize(builder, result, statement.value)
                builder.at(statement)
                builder.end_borrows(builder.loans.pop(result, []))


def _move_to_result(builder: Builder, variable: Slot, span: Span, result: Slot) -> None:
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
