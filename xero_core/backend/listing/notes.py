"""Optimiser notes: one verdict for each call and loop that is written in a module."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from xero_core.backend.listing.listings import ir_with_lines
from xero_core.backend.listing.remarks import Remark, Subject, optimize_with_remarks
from xero_core.backend.listing.results import Note, NoteKind
from xero_core.sema.check import check_unit
from xero_core.sema.model.modules import Module
from xero_core.sema.model.walk import AnyLoop, descendants

_OUTER_LOOP = "not vectorised: it holds another loop"


class _Loop(NamedTuple):
    start: int
    body_start: int
    end: int


def optimizer_notes(module: Module, entry: Module | None) -> list[Note]:
    """The notes from optimising the program of `entry` for this CPU. A call or loop that the program leaves out or
    folds away gets its note from optimising the module alone."""
    source, loops = module.source, _loops_of(module)
    outer = [loop for loop, following in pairwise(loops) if following.start < loop.end]
    verdicts: dict[Hashable, Remark] = {
        loop: Remark(loop.start, Subject.LOOP, NoteKind.NOT_VECTORIZED, _OUTER_LOOP) for loop in outer
    }
    for root, whole_program in ((module, False), (entry, True)):
        if root is not None:
            remarks = optimize_with_remarks(ir_with_lines(root, whole_program), source)
            verdicts |= _call_verdicts(remarks) | _loop_verdicts(remarks, loops, set(outer))
    ordered = sorted(verdicts.values(), key=lambda remark: remark.offset)
    return [Note(source.line_of(remark.offset), remark.kind, remark.message) for remark in ordered]


def _loops_of(module: Module) -> list[_Loop]:
    return sorted(
        _Loop(base + node.syntax.start, base + node.body.syntax.start, base + node.syntax.end)
        for unit, base in zip(module.units, module.tree.starts, strict=True)
        for node in descendants(check_unit(unit).roots)
        if isinstance(node, AnyLoop)
    )


def _call_verdicts(remarks: list[Remark]) -> dict[Hashable, Remark]:
    """The first remark on each call. Later ones are about inlined copies of the call."""
    return {(one.offset, one.callee): one for one in reversed(remarks) if one.subject is Subject.CALL}


def _loop_verdicts(remarks: list[Remark], loops: list[_Loop], outer: set[_Loop]) -> dict[Hashable, Remark]:
    """One remark for each loop. One in its head wins, since one in its body may be about built-in code."""
    in_head: dict[_Loop, list[Remark]] = defaultdict(list)
    in_body: dict[_Loop, list[Remark]] = defaultdict(list)
    starts = [loop.start for loop in loops]
    for remark in remarks:
        index = bisect_right(starts, remark.offset) - 1
        if remark.subject is Subject.CALL or index < 0:
            continue
        loop = loops[index]
        if remark.offset < loop.body_start:
            in_head[loop].append(remark)
        elif remark.offset < loop.end and loop not in outer and remark.subject is Subject.LOOP:
            in_body[loop].append(remark)
    chosen = {loop: max(found, key=_rank) for loop, found in in_body.items()}
    chosen |= {loop: min(found, key=_rank) for loop, found in in_head.items()}
    return {loop: remark._replace(offset=loop.start) for loop, remark in chosen.items()}


def _rank(remark: Remark) -> tuple[bool, bool]:
    """Sorts "vectorised" first, since that loop may then be unrolled, and its last few rounds are not vectorised."""
    return remark.kind is not NoteKind.VECTORIZED, remark.subject is Subject.REMOVED_LOOP
