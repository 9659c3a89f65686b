"""Statements and blocks."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.lower import assignments, closures, conditions, expressions, loops, matches, outcomes, steps, tuples
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import stored_type
from xero_core.mir.operands import Slot
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import binds_as_condition


def lower_block(
    builder: Builder, block: typed.Block | typed.BlockValue, at_end: Callable[[], None] | None = None
) -> None:
    """`at_end` writes code that runs after the block's statements, and before its variables are released."""
    span = builder.span_of(block)
    builder.function.scopes.append(span)
    with builder.cleanups.scope():
        for statement in block.statements:
            lower_statement(builder, statement)
        if at_end:
            at_end()
        builder.span = span._replace(start=span.end - 1)


def lower_statement(builder: Builder, statement: typed.Statement) -> None:
    """A declaration leaves its clean-up to the scope around it. Any other statement is a scope of its own."""
    builder.at(statement)
    outer = builder.statement_span
    if builder.has_steps:
        steps.mark_statement(builder)
    if isinstance(statement, typed.Declaration):
        assignments.declare(builder, statement)
    elif isinstance(statement, typed.Destructuring):
        tuples.destructure(builder, statement)
    elif isinstance(statement, typed.FunctionDeclaration):
        _declare_function(builder, statement)
    else:
        with builder.cleanups.scope():
            _lower_action(builder, statement)
    builder.statement_span = outer


def _lower_action(builder: Builder, statement: typed.Statement) -> None:
    assert not isinstance(statement, (typed.Declaration, typed.Destructuring, typed.FunctionDeclaration))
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
        case typed.Loop():
            loops.lower_loop(builder, statement.body)
        case typed.Match():
            matches.lower_match(builder, statement)
        case typed.Block():
            lower_block(builder, statement)
        case typed.Break():
            outcomes.lower_break(builder, statement)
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
    steps.begin_life(builder, local)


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
    moved = outcomes.moved_variable(builder, statement.value)
    cleanups.returned.add(moved)
    with cleanups.returning() as result:
        if moved:
            cleanups.move_on_return(moved, outcomes.mover(builder, moved))
        elif statement.value and result:
            with cleanups.scope():
                expressions.initialize(builder, result, statement.value)
                builder.at(statement)
                builder.end_borrows(builder.loans.pop(result, []))
