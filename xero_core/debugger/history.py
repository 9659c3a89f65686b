"""Checkpoints: copies of all that a program can change, from which it is replayed. Their memory is bounded."""

from __future__ import annotations

import ctypes
import time
from bisect import bisect_right, insort
from collections.abc import Iterable
from operator import attrgetter

from xero_core.debugger.machine import Machine, Reason
from xero_core.debugger.memory import address_of

MOST_BYTES = 1 << 29
_MOST_CHECKPOINTS = 48
_MOST_LOG_BYTES = 1 << 27
_SHORTEST_INTERVAL = 0.015
_INTERVAL_PER_COST = 6
_MOST_SPARE_BUFFERS = 2
_CLOCK = attrgetter("clock")


class Checkpoint:
    def __init__(self, machine: Machine, buffer: bytearray, stretches: list[range]) -> None:
        host = machine.host
        self.clock: int = machine.saved.clock
        self.log_position: int = machine.saved.log_position
        self.is_at_step: bool = host.reason == Reason.STEP
        self.is_edit = False
        """Whether the user changed a value here. A replay that gets this far must go on from this checkpoint."""
        self.buffer = buffer
        self._stretches = stretches
        self._saved, self._state = bytes(machine.saved), machine.state.save()
        self._suspension = host.reason, host.detail, host.step
        place = address_of(buffer)
        for stretch in stretches:
            ctypes.memmove(place, stretch.start, len(stretch))
            place += len(stretch)

    def restore(self, machine: Machine) -> None:
        place = address_of(self.buffer)
        for stretch in self._stretches:
            ctypes.memmove(stretch.start, place, len(stretch))
            place += len(stretch)
        memoryview(machine.saved).cast("B")[:] = self._saved
        machine.state.restore(self._state)
        machine.host.reason, machine.host.detail, machine.host.step = self._suspension


class History:
    def __init__(self, machine: Machine) -> None:
        self.checkpoints: list[Checkpoint] = []
        """By their clocks. There is none just after the history was lost."""
        self.cost = 0.0
        """The seconds that the last one took."""
        self._machine = machine
        self._spare_buffers: list[bytearray] = []
        """Fresh memory takes several times as long to fill."""
        self._unsaved_seconds = 0.0

    def latest_until(self, clock: int) -> Checkpoint:
        return self.checkpoints[max(0, bisect_right(self.checkpoints, clock, key=_CLOCK) - 1)]

    def next_edit(self, clock: int) -> Checkpoint | None:
        return next((one for one in self.checkpoints if one.is_edit and one.clock > clock), None)

    def is_due(self, seconds_run: float) -> bool:
        self._unsaved_seconds += seconds_run
        return self._unsaved_seconds > max(_SHORTEST_INTERVAL, _INTERVAL_PER_COST * self.cost)

    def copy(self, with_stack: bool = True) -> Checkpoint:
        """A checkpoint that is not a part of the history. Give it to `keep` or `discard`."""
        start, stretches = time.perf_counter(), self._stretches(with_stack)
        size = sum(map(len, stretches))
        fitting = [one for one in self._spare_buffers if size <= len(one) <= 2 * size + (1 << 20)]
        buffer = fitting[0] if fitting else bytearray(size + size // 8 + 1)
        self._spare_buffers = [one for one in self._spare_buffers if one is not buffer]
        checkpoint = Checkpoint(self._machine, buffer, stretches)
        self.cost = time.perf_counter() - start
        return checkpoint

    def discard(self, checkpoint: Checkpoint) -> None:
        self._spare_buffers = [checkpoint.buffer, *self._spare_buffers][:_MOST_SPARE_BUFFERS]

    def add(self, wanted_clocks: Iterable[int] = ()) -> bool:
        """Keep the present, if there is room. Gives whether the start of the history had to go for it."""
        self._unsaved_seconds = 0.0
        is_known = (
            bool(self.checkpoints) and self.latest_until(self._machine.saved.clock).clock == self._machine.saved.clock
        )
        is_too_large = self.checkpoints and sum(map(len, self._stretches(True))) > MOST_BYTES // 2
        return False if is_known or is_too_large else self.keep(self.copy(), wanted_clocks)

    def keep(self, checkpoint: Checkpoint, wanted_clocks: Iterable[int] = ()) -> bool:
        """`wanted_clocks` are likely places to go back to. Gives whether the start of the history had to go."""
        insort(self.checkpoints, checkpoint, key=_CLOCK)
        first = self.checkpoints[0]
        wanted = {checkpoint, *map(self.latest_until, wanted_clocks)}
        while len(self.checkpoints) > 1 and self._is_too_much():
            self._drop([self._least_useful(wanted, checkpoint)])
        return first is not self.checkpoints[0]

    def forget_future(self, clock: int) -> None:
        """Drop the checkpoints from that clock on, and all that was logged after the present."""
        self._drop([one for one in self.checkpoints if one.clock >= clock])
        self._machine.host.log_length = self._machine.saved.log_position

    def forget_all(self) -> None:
        self._drop(list(self.checkpoints))

    def trim_log(self) -> bool:
        """If the log is too long, drop the older half of the history. Gives whether it did."""
        host, log = self._machine.host, self._machine.log
        first_kept = log.room.start - host.log
        if host.log_length - first_kept <= _MOST_LOG_BYTES or self._machine.saved.log_position < host.log_length:
            return False
        self._drop([one for one in self.checkpoints if one.log_position < host.log_length - _MOST_LOG_BYTES // 2])
        kept = self.checkpoints[0].log_position if self.checkpoints else host.log_length
        ctypes.memmove(log.room.start, host.log + kept, host.log_length - kept)
        host.log = log.room.start - kept
        host.log_room = log.limit - host.log
        return True

    def _is_too_much(self) -> bool:
        thinnable = sum([not one.is_edit for one in self.checkpoints])
        return thinnable > _MOST_CHECKPOINTS or sum([len(one.buffer) for one in self.checkpoints]) > MOST_BYTES

    def _least_useful(self, wanted: set[Checkpoint], present: Checkpoint) -> Checkpoint:
        """The one that leaves the smallest gap for its distance from the present. Failing that, the oldest."""
        every = self.checkpoints
        usefulness = {
            one: (one in wanted, (after.clock - before.clock) / (abs(one.clock - present.clock) + 1) ** 0.5)
            for before, one, after in zip(every, every[1:], [*every[2:], every[-1]], strict=False)
            if not one.is_edit and one is not present
        }
        return min(usefulness, key=usefulness.__getitem__, default=every[0])

    def _drop(self, dropped: list[Checkpoint]) -> None:
        for checkpoint in dropped:
            self.checkpoints.remove(checkpoint)
            self.discard(checkpoint)

    def _stretches(self, with_stack: bool) -> list[range]:
        machine = self._machine
        heap, room = range(machine.arena.room.start, machine.saved.arena_top), machine.stack.room
        # After a crash the stack pointer may be on the handler's own stack.
        is_on_stack = room.start <= machine.saved.stack_pointer < room.end
        deepest = machine.saved.stack_pointer if is_on_stack else machine.innermost_frame.value or room.end
        return [heap, range(deepest, room.end)] if with_stack else [heap]
