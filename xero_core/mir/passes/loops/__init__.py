"""Gives an innermost loop a second, faster version, which runs if a guard finds that it would pass its checks.

    for (j in 0..n) { sum += grid[i][j]; }

becomes, in effect,

    if (0 <= i < grid.len() && 0 < n <= grid[i].len()) { row = grid[i]; for (j in 0..n) { sum += row[j], unchecked; } }
    else { the loop as it was }

It assumes that the guard cannot fault, and changes nothing that a program can see. So a fault is always the original
loop's, in the same round and after the same output. Each step has further assumptions, at the top of its file.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from xero_core.mir import instructions as mir
from xero_core.mir.passes.loops import growth, hoisting, inlining, ranges, widths
from xero_core.mir.passes.loops.flow import in_every_round
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.loops.rounds import count_rounds
from xero_core.mir.passes.loops.writes import LoopWrites
from xero_core.mir.passes.rewriting import altered, mentioned
from xero_core.mir.passes.summaries import Summaries

_LONGEST_FUNCTION: Final = 4_000
"""A function gets no more fast versions once it has this many MIR instructions."""
_FEW_ROUNDS: Final = 8
"""LLVM unrolls a loop of at most this many rounds, so a fast version would gain nothing."""


def with_fast_versions(
    function: mir.Function, body: list[mir.Instruction], summaries: Summaries
) -> list[mir.Instruction]:
    """`body` is the function's, or one of its loops alone."""
    return _Versioner(function, body, summaries).with_versions(body)


def may_hold(functions: set[mir.Function], summaries: Summaries) -> set[mir.Function]:
    """The functions in whose fast loops one of these may be written out."""
    holders: set[mir.Function] = set()
    for _ in range(inlining.DEEPEST_INLINED):
        functions = {caller for function in functions for caller in summaries.callers[function]} - holders
        holders |= functions
    return holders


class _Versioner:
    def __init__(self, function: mir.Function, body: list[mir.Instruction], summaries: Summaries) -> None:
        self._function = function
        self._summaries = summaries
        instructions = list(mir.walk(body))
        self._room = _LONGEST_FUNCTION - len(instructions)
        self._sources = {load.result: load.source for load in instructions if type(load) is mir.Load}

    def with_versions(self, body: list[mir.Instruction]) -> list[mir.Instruction]:
        """Later loops get their versions first."""
        written = list(body)
        for position in reversed(range(len(body))):
            loop = body[position]
            if type(loop) is not mir.Loop or self._room <= 0:
                continue
            if fast := self._fast_version(loop, (body[before] for before in reversed(range(position)))):
                written[position:position] = fast
                self._room -= mir.size_of(fast)
            else:
                written[position] = altered(loop, body=self.with_versions(loop.body))
        return written

    def _fast_version(self, loop: mir.Loop, preceding: Iterable[mir.Instruction]) -> list[mir.Instruction]:
        """What to put before `loop`: nothing, if there is too little to gain."""
        body = inlining.flattened(loop.body, self._function)
        if body is None or not all(map(inlining.is_cheap, in_every_round(body))):
            return []
        writes = LoopWrites(body, self._function, self._summaries)
        guard = Guard(loop.span, preceding)
        body = hoisting.hoist(body, writes, guard)
        if rounds := count_rounds(body, writes, guard):
            if rounds.are_at_most(_FEW_ROUNDS):
                return []
            body = ranges.remove_checks(body, rounds, guard, self._sources)
            body = rounds.drive(growth.make_room_ahead(body, rounds, writes, guard))
            guard.pays |= bool(widths.strings_read(body, guard))
        if not guard.pays or guard.always_fails:
            return []
        fast = mir.Loop(body)
        fast.span = loop.span
        _drop_unused(guard.body, fast.body)
        narrow = widths.narrow_version(fast.body, guard)
        return [*guard.body, *narrow, fast, guard.failed]


def _drop_unused(*bodies: list[mir.Instruction]) -> None:
    used: set[object] = set()
    for body in reversed(bodies):
        kept = []
        for instruction in reversed(body):
            if type(instruction) is mir.Load and instruction.result not in used:
                continue
            if type(instruction) is mir.Compute and instruction.result not in used and hoisting.is_pure(instruction):
                continue
            used.update(mentioned(instruction))
            kept.append(instruction)
        body[:] = reversed(kept)
