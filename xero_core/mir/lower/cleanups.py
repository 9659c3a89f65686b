"""The clean-ups that must run on the way out of a scope, or out of an expression that is not finished.

They form one stack, in the order in which their values were made. A variable or temporary stays on it until its scope
ends. A value that waits for the rest of its expression stays only until it is consumed: see `Unfinished`.

A jump does not write out the clean-ups that it passes. It enters a chain of them, which all jumps to one destination
share, so the code is linear in the values plus the jumps. A piece of the chain is written when its clean-up, or one
below it, leaves the stack. Where nothing jumps, no chain is written.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, Place, Slot
from xero_core.sema.model.types import BOOL, I32

if TYPE_CHECKING:
    from xero_core.mir.lower.builder import Builder

_Value = TypeVar("_Value", bound=Operand)


class Destination:
    """Where a `break`, `continue` or `return` goes; `depth` clean-ups are still pending there."""

    def __init__(self, depth: int, result: Slot | None = None) -> None:
        self.depth = depth
        self.result = result
        """The slot that a `return`, or a `break` with a value, leaves that in."""
        self.moved: dict[Slot, tuple[Constant, Callable[[Slot], None]]] = {}
        """Each variable that a jump here takes as its value: a number that tells which, and what writes the move."""
        self.label: mir.Label = mir.Label()
        self.levels = [self]
        """Where a jump here goes first, by the number of others whose value it interrupts."""
        self.open_jumps = 0


class Unfinished:
    """Surrounds the evaluation of operands, and is told of each value that must wait for a later one.

        with Unfinished(builder) as made:
            first = made.keep(expressions.owned(builder, left))
            second = expressions.owned(builder, right)

    If `right` jumps, `first` is released. After the block both are the caller's, who must consume them before
    evaluating anything else.
    """

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._depth: int | None = None

    def __enter__(self) -> Unfinished:
        return self

    def __exit__(self, *_: object) -> None:
        if self._depth is not None:
            self._builder.cleanups.cancel(self._depth, self)

    def on_jump(self, emit: Callable[[], None], variable: Slot | None = None) -> None:
        cleanups = self._builder.cleanups
        if self._depth is None:
            self._depth = cleanups.depth
        cleanups.defer(emit, self, variable)

    def keep(self, value: _Value) -> _Value:
        """Have a jump release `value` or, if that is a view, end what it borrows."""
        builder = self._builder
        if isinstance(value, Place):
            self.keep_borrows(builder.loans.get(value, []))
            if value in builder.references or not builder.facts(value.type).is_plain:
                self.on_jump(partial(builder.release, value), value if isinstance(value, Slot) else None)
        return value

    def keep_borrows(self, borrows: list[mir.Borrow]) -> None:
        if borrows:
            self.on_jump(partial(self._builder.end_borrows, borrows))


class _SkippableOperand:
    def __init__(self, keeps_temporaries: bool) -> None:
        self.keeps_temporaries = keeps_temporaries
        self.releases: list[Callable[[], None]] = []


class _Cleanup:
    def __init__(self, emit: Callable[[], None], variable: Slot | None, owner: object) -> None:
        self.emit = emit
        self.variable = variable
        self.owner = owner
        """What will cancel it, or None if it lasts until its scope ends."""
        self.at_close = emit
        """What the ordinary end of its scope does."""
        self.is_moved_at_close = False
        self.exists: Slot | None = None
        """For a variable of an operand that may be skipped, the flag that says that it was made."""
        self.entrances: dict[Destination, mir.Label] = {}


class Cleanups:
    def __init__(self, builder: Builder) -> None:
        self.loops: list[tuple[Destination, Destination]] = []
        """Where `break` and `continue` go, the innermost loop's last."""
        self.returned: set[Slot | None] = set()
        """What each `return` moves; None for one that moves no variable."""
        self._builder = builder
        self._pending: list[_Cleanup] = []
        self._function_end = Destination(0, builder.function.result)
        self._moved_number: Slot | None = None
        self._operand: _SkippableOperand | None = None

    @property
    def depth(self) -> int:
        return len(self._pending)

    def defer(self, emit: Callable[[], None], owner: object = None, variable: Slot | None = None) -> None:
        """Put a clean-up on the stack. If it releases a `variable`, a `return` of that variable moves it instead."""
        self._pending.append(_Cleanup(emit, variable, owner))

    def own(self, slot: Slot, is_snapshot: bool = False) -> None:
        """Release `slot` when the current scope or statement ends."""
        builder = self._builder
        facts = builder.facts(slot.type)
        if facts.is_plain:
            return
        release = partial(builder.release, slot, is_snapshot)
        if self._operand is None:
            self.defer(release, variable=slot)
        elif facts.is_lendable and not self._operand.keeps_temporaries:
            self._operand.releases.append(release)
            self.defer(release, self._operand, slot)
        else:
            exists = builder.zeroed_slot(BOOL)
            builder.put(exists, Constant(BOOL, True))
            self.defer(lambda: self._release_if(exists, release), variable=slot)
            self._pending[-1].exists = exists

    @contextmanager
    def skippable(self, is_skippable: bool = True, keeps_temporaries: bool = False) -> Iterator[None]:
        """Surrounds an operand that may be skipped. Temporaries whose release cannot be observed end with it."""
        outer, operand, depth = self._operand, _SkippableOperand(keeps_temporaries), self.depth
        self._operand = operand if is_skippable else outer
        yield
        self._operand = outer
        if operand.releases:
            self.cancel(depth, operand)
        for release in reversed(operand.releases):
            release()

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Surrounds code that releases all it makes, so that it does not matter whether that code may be skipped."""
        outer, self._operand = self._operand, None
        yield
        self._operand = outer

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Surrounds a block, statement or condition, wherever it stands, and runs its clean-ups at its end."""
        outer, self._operand, depth = self._operand, None, self.depth
        yield
        self._operand = outer
        self.close(depth)

    def close(self, depth: int) -> None:
        """End the scope that began when `depth` clean-ups were pending."""
        if depth < len(self._pending):
            for index in reversed(range(depth, self.depth)):
                cleanup = self._pending[index]
                cleanup.at_close()
                if cleanup.is_moved_at_close:
                    # Only jumps release it. The passes must meet that before the end of any variable below it.
                    self._write_chains(index)
            self._write_chains(depth)
            del self._pending[depth:]

    def cancel(self, depth: int, owner: object) -> None:
        """Take off the stack, without running them, the clean-ups that `owner` has put above `depth`."""
        self._write_chains(depth)
        self._pending[depth:] = [cleanup for cleanup in self._pending[depth:] if cleanup.owner is not owner]

    def detach(self, depth: int) -> Callable[[], None]:
        """End a scope that has several ends, and give a function that writes its clean-ups at one of them."""
        self._write_chains(depth)
        detached = self._pending[depth:]
        del self._pending[depth:]

        def emit() -> None:
            for cleanup in reversed(detached):
                cleanup.emit()

        return emit

    def jump(self, destination: Destination) -> None:
        self._builder.emit(mir.Jump(self._entrance(self.depth, destination)))

    @contextmanager
    def leaving(self, end: Destination) -> Iterator[Destination]:
        """Surrounds the code that puts a value in the result of the destination that this gives, and then jumps there.

        In `break [a(), { break b; }];` the loop's result is half built when the inner `break` runs. So that one gets a
        slot of its own, which `arrive` moves to the result after all the clean-ups. A `return` is no different.
        """
        level = end.open_jumps
        if level == len(end.levels):
            end.levels.append(Destination(end.depth, end.result and Slot(end.result.type)))
        end.open_jumps += 1
        yield end.levels[level]
        end.open_jumps -= 1
        self.jump(end.levels[level])

    def arrive(self, end: Destination) -> None:
        """Place the labels that each jump to `end` goes to."""
        builder = self._builder
        for inner in end.levels[1:]:
            builder.emit(mir.Jump(end.label))
            builder.emit(inner.label)
            if end.result and inner.result:
                builder.put(end.result, inner.result)
        builder.emit(end.label)

    @contextmanager
    def returning(self) -> Iterator[Slot | None]:
        """Surrounds the code that puts a result in the slot that this gives, and then leaves the function."""
        with self.leaving(self._function_end) as end:
            yield end.result

    def move_on_return(self, variable: Slot, move: Callable[[Slot], None]) -> None:
        """Have this `return` call `move` with its slot, at the point where it would release `variable`."""
        end = self._function_end
        self.move_on_jump(end.levels[end.open_jumps - 1], variable, move)

    def move_on_jump(self, destination: Destination, variable: Slot, move: Callable[[Slot], None]) -> None:
        """Have the next jump call `move` with the destination's slot, where it would release `variable`."""
        builder = self._builder
        self._moved_number = self._moved_number or builder.zeroed_slot(I32)
        number, _ = destination.moved.setdefault(variable, (Constant(I32, len(destination.moved) + 1), move))
        builder.emit(mir.Store(self._moved_number, number, takes=variable))

    def move_at_close(self, variable: Slot, move: Callable[[], None]) -> None:
        """Have the ordinary end of the variable's scope call `move`, where it would release it."""
        cleanup = next(cleanup for cleanup in reversed(self._pending) if cleanup.variable is variable)
        cleanup.at_close, cleanup.is_moved_at_close = move, True

    def releases(self, variable: Slot, depth: int) -> bool:
        """Whether one of the clean-ups above `depth` releases the variable."""
        return any(self._pending[index].variable is variable for index in reversed(range(depth, self.depth)))

    def end_function(self) -> None:
        """Run the clean-ups that are left, and place the labels that each `return` goes to."""
        self.close(0)
        self.arrive(self._function_end)

    def _entrance(self, depth: int, destination: Destination) -> mir.Label:
        if depth == destination.depth:
            return destination.label
        return self._pending[depth - 1].entrances.setdefault(destination, mir.Label())

    def _write_chains(self, depth: int) -> None:
        """Write what the jumps so far run of the clean-ups above `depth`. The ordinary path goes around it."""
        if not any(cleanup.entrances for cleanup in self._pending[depth:]):
            return
        builder = self._builder
        after = builder.emit(mir.Jump(mir.Label())).label
        start = len(builder.body)
        for index in reversed(range(depth, self.depth)):
            self._write_links(index)
        for instruction in builder.body[start:]:
            if isinstance(instruction, mir.Release | mir.EndBorrow | mir.Move):
                instruction.is_for_jump = True
        builder.emit(after)

    def _write_links(self, index: int) -> None:
        """Write one clean-up, once for each destination, with a jump on to the one below it."""
        cleanup = self._pending[index]
        for destination, entrance in cleanup.entrances.items():
            self._builder.emit(entrance)
            onward = self._entrance(index, destination)
            if cleanup.variable in destination.moved:
                self._move_if_taken(cleanup, destination, onward)
            cleanup.emit()
            self._builder.emit(mir.Jump(onward))
        cleanup.entrances.clear()

    def _move_if_taken(self, cleanup: _Cleanup, destination: Destination, onward: mir.Label) -> None:
        builder = self._builder
        assert self._moved_number and cleanup.variable and destination.result
        number, move = destination.moved[cleanup.variable]
        is_taken = builder.compare(builder.load(self._moved_number), "@eq", number)
        otherwise = builder.emit(mir.JumpUnless(is_taken, mir.Label())).label
        move(destination.result)
        if destination not in self._function_end.levels:
            # The function goes on, so the next jump must find the flags clear.
            builder.put(self._moved_number, Constant(I32, 0))
            if cleanup.exists:
                builder.put(cleanup.exists, Constant(BOOL, False))
        builder.emit(mir.Jump(onward))
        builder.emit(otherwise)

    def _release_if(self, exists: Slot, release: Callable[[], None]) -> None:
        builder = self._builder
        after = builder.emit(mir.JumpUnless(builder.load(exists), mir.Label())).label
        builder.put(exists, Constant(BOOL, False))
        release()
        builder.emit(after)
