"""What must be done on the way out of each scope.

A clean-up is written once where its scope ends, and once more for each destination (the end of the function, the end
of a loop, its next round) that some jump passes it on the way to. All such jumps share that code, and each piece of it
jumps on to the next, so the whole is linear in the variables plus the exits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Place, Slot
from xero_core.sema.model.types import BOOL, I32

if TYPE_CHECKING:
    from xero_core.mir.lower.builder import Builder


class Destination:
    """Where a `break`, `continue` or `return` goes; `depth` clean-ups are still pending there."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.label: mir.Label = mir.Label()


class _Cleanup:
    def __init__(self, emit: Callable[[], None], variable: Place | None) -> None:
        self.emit = emit
        self.variable = variable
        self.entrances: dict[Destination, mir.Label] = {}


class _SkippableOperand:
    def __init__(self, keeps_temporaries: bool) -> None:
        self.keeps_temporaries = keeps_temporaries
        self.releases: list[Callable[[], None]] = []


class Cleanups:
    def __init__(self, builder: Builder) -> None:
        self.function_end = Destination(0)
        self.loops: list[tuple[Destination, Destination]] = []
        """Where `break` and `continue` go, the innermost loop's last."""
        self.returned: set[Slot | None] = set()
        """What each `return` moves; None for one that moves no variable."""
        self._builder = builder
        self._pending: list[_Cleanup] = []
        self._moved: dict[Place | None, tuple[Constant, Callable[[], None]]] = {}
        self._moved_number: Slot | None = None
        self._operand: _SkippableOperand | None = None

    @property
    def depth(self) -> int:
        return len(self._pending)

    def defer(self, emit: Callable[[], None]) -> None:
        self._pending.append(_Cleanup(emit, None))

    def own(self, slot: Slot, is_snapshot: bool = False) -> None:
        """Release `slot` when the current scope or statement ends."""
        builder = self._builder
        traits = builder.facts(slot.type)
        if traits.is_plain:
            return
        release = partial(builder.release, slot, is_snapshot)
        if self._operand is None:
            self._pending.append(_Cleanup(release, slot))
        elif traits.is_lendable and not self._operand.keeps_temporaries:
            self._operand.releases.append(release)
        else:
            exists = builder.zeroed_slot(BOOL)
            builder.put(exists, Constant(BOOL, True))
            self.defer(lambda: self._release_if(exists, release))

    @contextmanager
    def skippable(self, is_skippable: bool = True, keeps_temporaries: bool = False) -> Iterator[None]:
        """Surrounds an operand that may be skipped. Temporaries whose release cannot be observed end with it."""
        outer, operand = self._operand, _SkippableOperand(keeps_temporaries)
        self._operand = operand if is_skippable else outer
        yield
        self._operand = outer
        for release in reversed(operand.releases):
            release()

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Surrounds a condition. It ends its own temporaries, so it is no matter whether it may be skipped."""
        outer, self._operand = self._operand, None
        yield
        self._operand = outer

    def detach(self, depth: int) -> Callable[[], None]:
        """End a scope that no jump has left, and give what writes its clean-ups, for each of its ways out."""
        detached = self._pending[depth:]
        del self._pending[depth:]

        def emit() -> None:
            for cleanup in reversed(detached):
                cleanup.emit()

        return emit

    def jump(self, destination: Destination) -> None:
        self._builder.emit(mir.Jump(self._entrance(self.depth, destination)))

    def move_on_return(self, variable: Slot, move: Callable[[], None]) -> None:
        """Have the coming jump to the function's end `move` the variable to the result, in place of releasing it."""
        builder = self._builder
        self._moved_number = self._moved_number or builder.zeroed_slot(I32)
        number, _ = self._moved.setdefault(variable, (Constant(I32, len(self._moved) + 1), move))
        builder.put(self._moved_number, number)

    def close(self, depth: int) -> None:
        """End the scope that began when `depth` clean-ups were pending."""
        if depth == len(self._pending):
            return
        closing = self._pending[depth:]
        for cleanup in reversed(closing):
            cleanup.emit()
        if any(cleanup.entrances for cleanup in closing):
            after = self._builder.emit(mir.Jump(mir.Label())).label
            for index in reversed(range(depth, self.depth)):
                self._emit_exits(index)
            self._builder.emit(after)
        del self._pending[depth:]

    def _entrance(self, depth: int, destination: Destination) -> mir.Label:
        if depth == destination.depth:
            return destination.label
        return self._pending[depth - 1].entrances.setdefault(destination, mir.Label())

    def _emit_exits(self, index: int) -> None:
        cleanup = self._pending[index]
        for destination, entrance in cleanup.entrances.items():
            self._builder.emit(entrance)
            onward = self._entrance(index, destination)
            if destination is self.function_end and cleanup.variable and cleanup.variable in self._moved:
                self._move_if_returned(cleanup.variable, onward)
            cleanup.emit()
            self._builder.emit(mir.Jump(onward))

    def _move_if_returned(self, variable: Place, onward: mir.Label) -> None:
        builder = self._builder
        assert self._moved_number
        number, move = self._moved[variable]
        is_returned = builder.compare(builder.load(self._moved_number), "@eq", number)
        otherwise = builder.emit(mir.JumpUnless(is_returned, mir.Label())).label
        move()
        builder.emit(mir.Jump(onward))
        builder.emit(otherwise)

    def _release_if(self, exists: Slot, release: Callable[[], None]) -> None:
        builder = self._builder
        after = builder.emit(mir.JumpUnless(builder.load(exists), mir.Label())).label
        builder.put(exists, Constant(BOOL, False))
        release()
        builder.emit(after)
