"""The value that leaves a block, an arm, a loop or a function. A variable that the exit would release is moved."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.lower import dispatch, expressions, loops, matches, statements
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Place, Scalar, Slot
from xero_core.mir.spans import CodeSpan
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import LocalKind
from xero_core.sema.model.types import NONE, ReferenceType


def lower(
    builder: Builder, whole: typed.BlockValue | typed.MatchValue | typed.LoopValue, target: Place | None
) -> Scalar | None:
    # The outcomes fill a slot of their own, since the passes assume that nothing else writes the target of a copy.
    result = Slot(whole.resolved_type)
    match whole:
        case typed.BlockValue():
            _block(builder, whole, result)
        case typed.MatchValue():
            matches.lower_match(builder, whole, result)
        case typed.LoopValue():
            loops.lower_loop(builder, whole.body, result)
        case _:
            assert_never(whole)
    builder.at(whole)
    if target is not None:
        builder.put(target, result)
        return None
    return None if result.type is NONE else builder.load(result)


def give(builder: Builder, result: Slot, value: typed.Expression, depth: int) -> None:
    """Put in `result` the value of the scopes that end next, down to `depth` clean-ups."""
    variable = moved_variable(builder, value)
    if variable and builder.cleanups.releases(variable, depth):
        builder.at(value)
        builder.cleanups.move_at_close(variable, partial(mover(builder, variable), result))
    else:
        _evaluate(builder, result, value)


def lower_break(builder: Builder, statement: typed.Break) -> None:
    cleanups = builder.cleanups
    with cleanups.leaving(cleanups.loops[-1][0]) as end:
        if not statement.value:
            return
        assert end.result
        variable = moved_variable(builder, statement.value)
        if variable and cleanups.releases(variable, end.depth):
            cleanups.move_on_jump(end, variable, mover(builder, variable))
        else:
            _evaluate(builder, end.result, statement.value)


def moved_variable(builder: Builder, value: typed.Expression | None) -> Slot | None:
    """The variable that is the whole value, if moving it would save a copy."""
    if isinstance(value, typed.Conversion) and value.kind is typed.ConversionKind.TO_TRAIT:
        value = value.operand
    if not isinstance(value, typed.LocalUse) or isinstance(value.local.type, ReferenceType):
        return None
    # The value of a named inner function may be the running one, which this call does not own.
    if value.local.kind in (LocalKind.CAPTURE, LocalKind.FUNCTION) or builder.facts(value.resolved_type).is_plain:
        return None
    slot = builder.places[value.local]
    return slot if isinstance(slot, Slot) else None  # The debugger's expressions only have references to variables.


def mover(builder: Builder, variable: Slot) -> Callable[[Slot], None]:
    """A function that later writes the move of `variable` to a result, placed where lowering is now."""
    return partial(_move_to_result, builder, variable, builder.span)


def _move_to_result(builder: Builder, variable: Slot, span: CodeSpan, result: Slot) -> None:
    later, builder.span = builder.span, span
    if result.type is variable.type:
        builder.put(result, variable)
    else:
        # A pass may make a copy of this move, and a copy cannot change the type.
        dispatch.wrap(builder, result, builder.emit(mir.Move(Slot(variable.type), variable)).target)
    builder.span = later


def _block(builder: Builder, block: typed.BlockValue, result: Slot) -> None:
    give_value = partial(give, builder, result, block.value, builder.cleanups.depth) if block.value else None
    statements.lower_block(builder, block, give_value)


def _evaluate(builder: Builder, result: Slot, value: typed.Expression) -> None:
    with builder.cleanups.scope():
        builder.at(value)
        expressions.initialize(builder, result, value)
        builder.at(value)
