"""The condition of an `if`, `elif` or `while`, whose `is` operands may bind names for what it guards."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from xero_core.mir import instructions as mir
from xero_core.mir.lower import expressions, patterns
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Slot
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import bindings_in, binds_as_condition, conjuncts, references_in
from xero_core.sema.model.places import is_place, root_of
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import I32


class _Failure:
    """Where a false operand jumps. The way leads back through the end of each reference that was bound before it.

    A flag cannot tell which references to end, as it does for copies: their addresses exist only once they are bound.
    """

    def __init__(self) -> None:
        self.label = mir.Label()
        self._earlier: list[tuple[Callable[[], None], mir.Label]] = []

    def add(self, undo: Callable[[], None]) -> None:
        self._earlier.append((undo, self.label))
        self.label = mir.Label()

    def write(self, builder: Builder) -> None:
        builder.emit(self.label)
        for undo, label in reversed(self._earlier):
            undo()
            builder.emit(label)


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
    cleanups, failure, bound_count = builder.cleanups, _Failure(), Slot(I32)
    operands = conjuncts(condition)
    bindings: list[Local] = []
    depth = cleanups.depth
    with cleanups.apart(), Unfinished(builder) as made:
        for operand in operands:
            builder.put(bound_count, Constant(I32, len(bindings)))
            for local in _test(builder, operand, failure, is_first=operand is operands[0]):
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
    failure.write(builder)
    release_temporaries()
    for number, slot in reversed(list(enumerate(slots))):
        if slot in builder.references:
            continue
        is_bound = builder.compare(builder.load(bound_count), "@gt", Constant(I32, number))
        skipped = builder.emit(mir.JumpUnless(is_bound, mir.Label())).label
        builder.release(slot)
        builder.emit(skipped)
    builder.emit(mir.Jump(otherwise))
    builder.emit(after)


def refers_into_temporary(test: typed.Is) -> bool:
    """Whether it binds a reference that may lead into a temporary."""
    return bool(references_in(test.pattern)) and not is_place(root_of(test.subject))


def _test(builder: Builder, operand: typed.Expression, failure: _Failure, is_first: bool) -> list[Local]:
    if isinstance(operand, typed.Is) and references_in(operand.pattern):
        return _test_in_place(builder, operand, failure, is_first)
    if isinstance(operand, typed.Is) and bindings_in(operand.pattern):
        return patterns.bind(builder, _fitting(builder, operand, failure, is_first), operand.pattern)
    with builder.cleanups.skippable(not is_first):
        holds = expressions.scalar(builder, operand)
    builder.emit(mir.JumpUnless(holds, failure.label))
    return []


def _fitting(builder: Builder, test: typed.Is, failure: _Failure, is_first: bool) -> patterns.Subject:
    with builder.cleanups.skippable(not is_first, keeps_temporaries=True):
        subject = patterns.subject(builder, test.subject)
    patterns.test(builder, subject.place, test.pattern, failure.label)
    return subject


def _test_in_place(builder: Builder, test: typed.Is, failure: _Failure, is_first: bool) -> list[Local]:
    """Lower an `is` that binds references. If they may lead into a temporary, that lasts as long as they do."""
    references = references_in(test.pattern)
    if not refers_into_temporary(test):
        bindings = patterns.bind(builder, _fitting(builder, test, failure, is_first), test.pattern)
        for local in references:
            failure.add(builder.references[builder.places[local]])
        return bindings
    depth = builder.cleanups.depth
    subject = patterns.subject(builder, test.subject)
    release_temporaries = builder.cleanups.detach(depth)
    failure.add(release_temporaries)
    patterns.test(builder, subject.place, test.pattern, failure.label)
    bindings = patterns.bind(builder, subject, test.pattern)
    for local in references:
        failure.add(builder.references[builder.places[local]])
    # The first reference is the last to end.
    first = builder.places[next(local for local in bindings if local.subject)]
    end_borrows = builder.references[first]

    def end() -> None:
        end_borrows()
        release_temporaries()

    builder.references[first] = end
    return bindings
