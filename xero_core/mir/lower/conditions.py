"""The condition of an `if`, `elif` or `while`, whose `is` operands may bind names for what it guards."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from xero_core.mir import instructions as mir
from xero_core.mir.lower import expressions, patterns
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Slot
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import bindings_in, binds_as_condition, conjuncts
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import I32


@contextmanager
def holding(builder: Builder, condition: typed.Expression, otherwise: mir.Label) -> Iterator[None]:
    """Surrounds statements that run if the condition holds, and at whose end its bindings are released."""
    with testing(builder, condition, otherwise) as bindings, builder.cleanups.scope():
        patterns.own(builder, bindings)
        yield


@contextmanager
def testing(builder: Builder, condition: typed.Expression, otherwise: mir.Label) -> Iterator[list[Local]]:
    """Surrounds code that runs if the condition holds, and that takes over its bindings."""
    if not binds_as_condition(condition):
        builder.emit(mir.JumpUnless(expressions.condition(builder, condition), otherwise))
        yield []
        return
    cleanups, failed, bound_count = builder.cleanups, mir.Label(), Slot(I32)
    operands = conjuncts(condition)
    bindings: list[Local] = []
    depth = cleanups.depth
    with cleanups.apart(), Unfinished(builder) as made:
        for operand in operands:
            builder.put(bound_count, Constant(I32, len(bindings)))
            for local in _test(builder, operand, failed, is_first=operand is operands[0]):
                bindings.append(local)
                made.keep(builder.places[local])
    slots = [builder.places[local] for local in bindings]
    builder.at(condition)
    release_temporaries = cleanups.detach(depth)
    release_temporaries()
    yield bindings
    # This comes last, as the passes take a slot's first release for the end of its life.
    after = builder.emit(mir.Jump(mir.Label())).label
    builder.at(condition)
    builder.emit(failed)
    release_temporaries()
    for number, slot in reversed(list(enumerate(slots))):
        is_bound = builder.compare(builder.load(bound_count), "@gt", Constant(I32, number))
        skipped = builder.emit(mir.JumpUnless(is_bound, mir.Label())).label
        builder.release(slot)
        builder.emit(skipped)
    builder.emit(mir.Jump(otherwise))
    builder.emit(after)


def _test(builder: Builder, operand: typed.Expression, failed: mir.Label, is_first: bool) -> list[Local]:
    if isinstance(operand, typed.Is) and bindings_in(operand.pattern):
        with builder.cleanups.skippable(not is_first, keeps_temporaries=True):
            subject = patterns.subject(builder, operand.subject)
        patterns.test(builder, subject.place, operand.pattern, failed)
        return patterns.bind(builder, subject, operand.pattern)
    with builder.cleanups.skippable(not is_first):
        holds = expressions.scalar(builder, operand)
    builder.emit(mir.JumpUnless(holds, failed))
    return []
