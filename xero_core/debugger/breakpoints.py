"""Breakpoints on lines and functions, with their conditions, hit counts and log messages."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import Structure, addressof, c_int64
from itertools import count
from typing import NamedTuple

from xero_core.debugger.errors import Refused
from xero_core.debugger.expressions import Expression, Expressions, Request
from xero_core.debugger.machine import NEVER, Machine
from xero_core.mir.instructions import Function, StepKind
from xero_core.mir.spans import CodeSpan
from xero_core.mir.steps import statement_starts
from xero_core.sema.model.modules import Module
from xero_core.source import Span

_HIT_COUNT = re.compile(r"\s*(?:>=\s*)?(\d{1,18})\s*", re.ASCII)
_IN_HOLE = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]""")
_SPECIFIED = re.compile(r'\{[^"{]*(?<!:):(?!:)[^"{]*')

_numbers = count(1)


class Wish(NamedTuple):
    """A breakpoint as the user has set it."""

    where: int | str
    """A line, from 0, or the name of a function."""
    condition: str = ""
    hit_count: str = ""
    log_message: str = ""


class _Tally(Structure):
    """See `xero.count_hit` in `codegen/runtime/debugger.ll`."""

    _fields_ = (("counted_until", c_int64), ("still_wanted", c_int64), ("first_stop", c_int64))


class _Record(Structure):
    """See `xero.meets_breakpoint` there."""

    _fields_ = (("next", c_int64), ("condition", c_int64), ("tally", c_int64), ("is_met", c_int64))


class Breakpoint:
    def __init__(self, wish: Wish) -> None:
        self.wish = wish
        self.number = next(_numbers)
        self.span: Span | None = None
        """The start of its statement. None if it has none, and then there is a `complaint`."""
        self.complaint = ""
        self.posts: list[Post] = []
        self.tally = _Tally()
        self.logged_until = 0
        self._wanted_hits = 0
        self.counted_since = 0

    def count_from(self, clock: int, wanted_hits: int | None = None) -> None:
        self._wanted_hits = self._wanted_hits if wanted_hits is None else wanted_hits
        self.counted_since = self.tally.counted_until = clock
        self.tally.still_wanted, self.tally.first_stop = self._wanted_hits, NEVER if self._wanted_hits > 1 else 0


class Post(NamedTuple):
    """A breakpoint at one step."""

    breakpoint: Breakpoint
    step: int
    record: _Record
    slow_condition: Expression | None
    """A condition that may leave a trace, and so is run as a watch is. The program itself runs any other."""
    message: Sequence[str | Expression]


def statement_from(module: Module, line: int) -> Span | None:
    """The first statement that starts on that line or after it."""
    source = module.source
    if not 0 <= line < source.line_count:
        return None
    offset = source.line_start(line)
    for unit, start in zip(module.units, module.tree.starts, strict=True):
        if start + len(unit.item.value.text) > offset:
            later = [start + one for one in statement_starts(unit) if start + one >= offset]
            if later:
                return Span(source, min(later), min(later))
    return None


class Breakpoints:
    def __init__(self, machine: Machine, expressions: Expressions) -> None:
        self.steps: list[range] = []
        """Those that have any."""
        self._machine = machine
        self._program = machine.program
        self._expressions = expressions
        self._groups: dict[Hashable, list[Breakpoint]] = {}
        self._posts: dict[int, list[Post]] = {}
        self._is_off = False
        self._count_hit = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p)(machine.loaded.address_of("xero.count_hit"))

    def __iter__(self) -> Iterator[Breakpoint]:
        return (breakpoint for group in self._groups.values() for breakpoint in group)

    def replace(self, group: Hashable, module: Module | None, wishes: Sequence[Wish]) -> list[Breakpoint]:
        """Replace those of a file, or those on functions. One that is unchanged keeps its count of hits."""
        earlier = {breakpoint.wish: breakpoint for breakpoint in self._groups.get(group, ())}
        self._groups[group] = [earlier.pop(one) if one in earlier else self._placed(one, module) for one in wishes]
        self._link()
        return self._groups[group]

    @contextmanager
    def switched_off(self) -> Iterator[None]:
        self._is_off = True
        self._link()
        try:
            yield
        finally:
            self._is_off = False
            self._link()

    def take_met(self) -> list[Post]:
        """Those that the program has just met, at the step where it stands."""
        met = [post for post in self._posts.get(self._machine.step_number, ()) if post.record.is_met]
        for post in met:
            post.record.is_met = False
        return met

    def count_hit(self, breakpoint: Breakpoint) -> bool:
        """For one whose slow condition holds: whether it has been hit often enough."""
        return bool(self._count_hit(addressof(breakpoint.tally)))

    def with_record_at(self, address: int) -> Breakpoint:
        return next(
            post.breakpoint for posts in self._posts.values() for post in posts if addressof(post.record) == address
        )

    def _link(self) -> None:
        for step in self._posts:
            self._machine.set_breakpoints(step, 0)
        self._posts = {}
        for post in [] if self._is_off else [post for breakpoint in self for post in breakpoint.posts]:
            others = self._posts.setdefault(post.step, [])
            post.record.next = addressof(others[-1].record) if others else 0
            others.append(post)
            self._machine.set_breakpoints(post.step, addressof(post.record))
        self.steps = [range(step, step + 1) for step in self._posts]

    def _placed(self, wish: Wish, module: Module | None) -> Breakpoint:
        breakpoint = Breakpoint(wish)
        try:
            span, steps = (
                self._on_function(wish.where) if isinstance(wish.where, str) else self._on_line(module, wish.where)
            )
            breakpoint.count_from(self._machine.saved.clock, _hits_in(wish.hit_count))
            breakpoint.posts = [self._post(breakpoint, step) for step in steps]
            breakpoint.span = span
        except Refused as error:
            breakpoint.complaint = str(error)
        return breakpoint

    def _on_line(self, module: Module | None, line: int) -> tuple[Span, list[int]]:
        if module is None:
            raise Refused("this file is not a part of the program")
        if span := statement_from(module, line):
            return span, self._program.steps_at(span.source, span.start)
        raise Refused("there is no statement on this line or after it")

    def _on_function(self, name: str) -> tuple[Span, list[int]]:
        program = self._program
        steps = [
            numbers.start for function, numbers in program.step_numbers.items() if name.strip() in _names_of(function)
        ]
        steps = [number for number in steps if program.steps[number].kind is StepKind.STATEMENT]
        if not steps:
            raise Refused(f"the program calls no function `{name}` that has a statement")
        return program.steps[steps[0]].span.now, steps

    def _post(self, breakpoint: Breakpoint, step: int) -> Post:
        wish, span = breakpoint.wish, self._program.steps[step].span
        record, slow_condition = _Record(tally=addressof(breakpoint.tally)), None
        if wish.condition.strip():
            condition = self._expressions.compile(span, Request(wish.condition, is_condition=True))
            # A condition that faults is undone by a replay, which takes a history.
            if condition.changes_something or condition.leaves_marks or self._program.may_lose_history:
                record.tally, slow_condition = 0, condition
            else:
                record.condition = condition.code
        message = [self._printing(span, piece) if is_hole else piece for piece, is_hole in _pieces(wish.log_message)]
        return Post(breakpoint, step, record, slow_condition, message)

    def _printing(self, span: CodeSpan, hole: str) -> Expression:
        """A hole is any expression, or else that of a format string, with its specifier."""
        try:
            return self._expressions.compile(span, Request(f"print(({hole[1:-1]}\n))"))
        except Refused:
            if not _SPECIFIED.fullmatch(hole):
                raise
        return self._expressions.compile(span, Request(f'print(f"{hole}")'))


def _hits_in(text: str) -> int:
    if match := _HIT_COUNT.fullmatch(text.strip() or "1"):
        return int(match[1])
    raise Refused(f"a hit count is a number, from which hit on to stop; `{text}` is none")


def _names_of(function: Function) -> list[str]:
    if function.signature is None or not function.signature.name:
        return []
    symbol = function.signature.function
    path = symbol.full_name.split("::")
    return [
        function.name,
        f"{symbol.module.full_name}::{symbol.name}",
        *["::".join(path[at:]) for at in range(len(path))],
    ]


def _pieces(message: str) -> Iterator[tuple[str, bool]]:
    """The text and the holes of a log message, each with whether it is a hole. A doubled brace is text."""
    while (start := message.find("{")) >= 0:
        is_doubled, depth, end = message.startswith("{{", start), 0, 0
        for mark in () if is_doubled else _IN_HOLE.finditer(message, start):
            if not (depth := depth + (mark[0] == "{") - (mark[0] == "}")):
                end = mark.end()
                break
        yield message[: start if end else start + 1].replace("}}", "}"), False
        if end:
            yield message[start:end], True
        message = message[end or start + 1 + is_doubled :]
    if message:
        yield message.replace("}}", "}"), False
