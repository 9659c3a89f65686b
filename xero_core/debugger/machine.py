"""Runs a debugged program as a coroutine, in this process. `codegen/runtime/debugger.ll` is the other side."""

from __future__ import annotations

import ctypes
import mmap
import struct
import sys
from collections.abc import Sequence
from ctypes import Structure, addressof, c_int64
from enum import IntEnum, IntFlag

from xero_core.backend.jit import LoadedProgram
from xero_core.backend.program_state import ProgramState
from xero_core.backend.run_record import FAULT_RECORD_BYTES
from xero_core.codegen import harness
from xero_core.debugger.memory import WORD, Memory, Reservation, physical_memory, word_at
from xero_core.debugger.program import DebuggedProgram
from xero_core.exports import ROOTS
from xero_core.mir.instructions import Function, StepKind

NEVER = (1 << 63) - 1
"""A clock that is never reached."""

_STACK_BYTES = 1 << 30
_EXPRESSION_STACK_BYTES = 1 << 26
_GUARD_BYTES = 1 << 20
_STACK_MARGIN = 1 << 24
"""What is kept below the limit, for a function's own frame and for C."""
_SIGNAL_STACK_BYTES = 1 << 18
_GROWTH_BYTES = 1 << 22
_VISIBLE, _OPENING = 1, 2
"""The bits of a step's mark: whether stepping may end there, and whether it does so although the frame is new."""
_HEAP_RECORD_BYTES, _FREE_LISTS_BYTES = 544, 2048
_WITHOUT_PAGES = struct.pack("=536xq", 2)
"""A new `@xero.heap` that takes each block from the arena."""


class Reason(IntEnum):
    """Why the program has suspended."""

    STEP = 0
    RETURNED = 1
    EXITED = 2
    FAULTED = 3
    CRASHED = 4
    NEEDS_STACK = 5
    POLLED = 6
    """An expression has noticed an interruption."""
    LEAVING = 7
    """A function is ending, and a guard has changed."""
    TOUCHED_RAW = 8
    REFUSED = 9
    """An expression is about to do what cannot be undone."""
    HAS_OUTPUT = 10
    NEEDS_INPUT = 11
    NEEDS_LOG = 12
    NEEDS_HEAP = 13
    EXCHANGES_HEAPS = 14
    STARTED = 15


class Finding(IntFlag):
    """The detail of a `STEP`."""

    GUARD = 1
    BREAKPOINT = 2
    STEPPED = 4


class Entering(IntEnum):
    """At which steps of a new frame stepping ends: the bits of their marks, and 4 to say that stepping goes on."""

    OPENINGS = 4 | _OPENING
    ANY = 4 | _OPENING | _VISIBLE


class Saved(Structure):
    """What a checkpoint keeps besides the program's memory."""

    _fields_ = tuple(
        (name, c_int64)
        for name in (
            "clock",  # The number of steps that have been reached.
            "stack_pointer",
            "arena_top",
            "raw_clock",  # The clock at the last access to memory that no checkpoint holds.
            "input_position",
            "log_position",
            "output_position",
            "is_outside",  # Whether a call whose result goes into the log is under way.
        )
    )


class Host(Structure):
    """What the debugger and the program tell each other."""

    _fields_ = tuple(
        (name, c_int64)
        for name in (
            *("stack_pointer", "stack_limit", "stack_top", "stack_bottom", "stack_guard", "arena_limit"),
            *("is_running", "reason", "detail", "step", "step_count"),
            *("function", "first_argument", "second_argument"),  # What a new stack starts with.
            *("is_interrupted", "target", "stepping", "newest_statement", "heeds_breakpoints", "guards"),
            *("is_evaluating", "refuses_effects", "raw_notices"),
            *("input", "input_length", "log", "log_length", "log_room"),
        )
    )


class _Stack:
    def __init__(self, size: int) -> None:
        self.room = Reservation(size)
        self.room.guard(_GUARD_BYTES)
        self.limit = self.room.end
        self.has_faulted = False
        if not self.grow(self.limit):
            raise MemoryError

    @property
    def bottom(self) -> int:
        """All above it is committed."""
        return self.limit - _STACK_MARGIN

    def mend(self) -> None:
        """An overflow uses up the page by which Windows notices that a stack must grow."""
        if self.has_faulted:
            self.room.grow_as_stack_below(self.bottom)
            self.has_faulted = False

    def grow(self, pointer: int) -> bool:
        """A large frame may have taken the stack's `pointer` far past the limit."""
        lower = pointer - pointer % mmap.PAGESIZE - _GROWTH_BYTES
        has_room = lower - _STACK_MARGIN >= self.room.start + _GUARD_BYTES
        if has_grown := has_room and self.room.commit(lower - _STACK_MARGIN, self.limit):
            self.limit = lower
            self.room.grow_as_stack_below(self.bottom)
        return has_grown


class _Arena:
    def __init__(self, size: int) -> None:
        self.room = Reservation(size)
        self.limit = self.room.start

    def grow_to(self, end: int) -> bool:
        limit = max(end, min(end + _GROWTH_BYTES, self.room.end))
        if end > self.limit and self.room.commit(self.limit, limit):
            self.limit = limit
        return end <= self.limit


class Machine:
    def __init__(self, program: DebuggedProgram) -> None:
        """Raises `CompileErrors` if a C function is missing."""
        self.program = program
        self.saved, self.host, self.memory = Saved(), Host(), Memory()
        self.stack, self._expression_stack = _Stack(_STACK_BYTES), _Stack(_EXPRESSION_STACK_BYTES)
        self.arena, self._scratch, self.log = (_Arena(physical_memory()) for _ in range(3))
        self._stack, self._arena = self.stack, self.arena
        count = self.host.step_count = len(program.steps)
        self._tables = (c_int64 * (3 * count + 1))()
        """The steps' limits, then their breakpoints, then their marks: see `xero.hit`."""
        self._limits = memoryview(self._tables).cast("B")[: count * WORD.size]
        self._tables[2 * count : 3 * count] = [_VISIBLE * (step.kind is not StepKind.HIDDEN) for step in program.steps]
        for number in program.openings:
            if program.steps[number].kind is not StepKind.HIDDEN:
                self._tables[2 * count + number] |= _OPENING
        self.fault_record = ctypes.create_string_buffer(FAULT_RECORD_BYTES)
        self._harness, self._signal_stack = (c_int64 * 5)(), ctypes.create_string_buffer(_SIGNAL_STACK_BYTES)
        self.loaded = LoadedProgram(program.image, None, self._addresses())
        self.state = ProgramState(self.loaded)
        self.innermost_frame = c_int64.from_address(self.loaded.address_of("xero.calls"))
        self._resume = ctypes.CFUNCTYPE(None)(self.loaded.address_of("xero.resume"))
        self._begin = self.loaded.address_of("xero.begin")
        self._heap_records = [
            memoryview((ctypes.c_char * size).from_address(self.loaded.address_of(symbol))).cast("B")
            for symbol, size in (("xero.heap", _HEAP_RECORD_BYTES), ("xero.arena.freed", _FREE_LISTS_BYTES))
        ]
        self._other_records: list[bytes] = []
        self._other_top: int = 0
        """These two are the state of the heap that is not in use: as a rule, the scratch heap."""
        self.clear_scratch()

    def start(self, argv: Sequence[str]) -> None:
        """Run up to just before the program's own code."""
        ctypes.CFUNCTYPE(None)(self.loaded.address_of("xero.prepare_debugging"))()
        self.saved.arena_top, self.host.log = self.arena.room.start, self.log.room.start
        roots = self.root_addresses()
        self._plan = (c_int64 * (len(roots) + 1))(*[roots[one] for plan in self.program.mir.plans for one in plan])
        self._harness[0] = addressof(self._plan)
        self._prepare_call(self.loaded.address_of("main"), len(argv), addressof(self.loaded.arguments_for_main(argv)))
        self.run()

    def root_addresses(self) -> dict[Function, int]:
        """The code of each function of a plan, and of each function value that has captures."""
        mir, table = self.program.mir, self.loaded.address_of(ROOTS)
        functions = [*harness.roots_of(mir), *harness.closures_of(mir)]
        return {function: word_at(table + place * WORD.size) for place, function in enumerate(functions)}

    def run(self) -> Reason:
        """Resume the program, or the expression, until it needs more than memory."""
        host = self.host
        self._stack.mend()
        while True:
            host.stack_limit, host.stack_top = self._stack.limit, self._stack.room.end
            host.stack_bottom, host.stack_guard = self._stack.bottom, self._stack.room.start
            host.arena_limit = self._arena.limit
            self._resume()
            match host.reason:
                case Reason.NEEDS_HEAP:
                    host.detail = self._arena.grow_to(host.detail)
                case Reason.NEEDS_STACK:
                    host.detail = self._stack.grow(self.saved.stack_pointer)
                case Reason.NEEDS_LOG:
                    if not self.log.grow_to(host.log + host.detail):
                        raise MemoryError
                    host.log_room = self.log.limit - host.log
                case Reason.EXCHANGES_HEAPS:
                    self._exchange_heaps()
                case reason:
                    self._stack.has_faulted = reason == Reason.FAULTED
                    self._note_usable_memory()
                    return Reason(reason)

    def holds(self, address: int) -> bool:
        """Whether it is that of a variable, or of a part of one: no constant's, and none of C's."""
        return any(address in self.memory.known[one] for one in (self.stack, self.arena)) or self.state.holds(address)

    # Steps

    @property
    def step_number(self) -> int:
        """That of the step at which it has suspended."""
        number: int = (self.host.step - addressof(self._tables)) // WORD.size
        return number

    def arm(self, target: int, watched: Sequence[range] | None) -> None:
        """Have it suspend when the clock reaches `target`, and look at the `watched` steps on the way. None is all."""
        self.host.is_interrupted, self.host.target = 0, target
        self._limits[:] = WORD.pack(0 if watched is None else target) * self.host.step_count
        for steps in watched or ():
            self._limits[steps.start * WORD.size : steps.stop * WORD.size] = bytes(len(steps) * WORD.size)
        if self.host.is_interrupted:
            self.interrupt()

    def interrupt(self) -> None:
        """Have it suspend at the next step. Any thread may call this."""
        self.host.is_interrupted = 1
        self._limits[:] = bytes(len(self._limits))

    def set_breakpoints(self, step: int, first: int) -> None:
        """`first` is the address of the step's first breakpoint, or zero."""
        self._tables[self.host.step_count + step] = first

    # Expressions

    def begin_expression(self, code: int, frame: int, result: int) -> None:
        """`run` now runs this, on another stack. The caller must keep `saved`, and put it back."""
        self._stack = self._expression_stack
        self._prepare_call(code, frame, result)

    def end_expression(self) -> None:
        self._stack = self.stack
        if self._arena is self._scratch:
            self._exchange_heaps()

    def scratch_block(self, size: int) -> int:
        """Memory that lasts until `clear_scratch`, whatever is restored meanwhile."""
        start, self._other_top = self._other_top, self._other_top + (size + 15) // 16 * 16
        if not self._scratch.grow_to(self._other_top):
            raise MemoryError
        return start

    def clear_scratch(self) -> None:
        self._other_records = [_WITHOUT_PAGES, bytes(_FREE_LISTS_BYTES)]
        self._other_top = self._scratch.room.start

    def _exchange_heaps(self) -> None:
        others, self._other_records = self._other_records, list(map(bytes, self._heap_records))
        for record, other in zip(self._heap_records, others, strict=True):
            record[:] = other
        self.saved.arena_top, self._other_top = self._other_top, self.saved.arena_top
        self._arena = self._scratch if self._arena is self.arena else self.arena

    def _prepare_call(self, function: int, first: int, second: int) -> None:
        """A new stack looks like one that was left: see `codegen/runtime/x86_64_debugger.ll`."""
        self.host.function, self.host.first_argument, self.host.second_argument = function, first, second
        self.saved.stack_pointer = self._stack.room.end - 128
        c_int64.from_address(self.saved.stack_pointer).value = self._begin

    def _note_usable_memory(self) -> None:
        deepest = self.stack.bottom if sys.platform == "win32" else self.stack.room.start + _GUARD_BYTES
        self.memory.known = {
            self.stack: range(deepest, self.stack.room.end),
            **{arena: range(arena.room.start, arena.limit) for arena in (self.arena, self._scratch)},
        }

    def _addresses(self) -> dict[str, int]:
        words = {
            f"xero.{prefix}.{field[0]}": addressof(record) + getattr(type(record), field[0]).offset
            for prefix, record in (("saved", self.saved), ("host", self.host))
            for field in record._fields_
        }
        tables = self.program.step_tables.items()
        return {
            **words,
            **{name: addressof(self._tables) + first * WORD.size for name, first in tables},
            "xero.fault_record": addressof(self.fault_record),
            "xero.harness": addressof(self._harness),
            "xero.host.signal_stack": addressof(self._signal_stack),
        }
