"""The deep copies that are left in a module once the passes have skipped what they can."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from xero_core.bulk_work import bulk_work
from xero_core.mir import deep_copies, lower_module, lower_program
from xero_core.mir.instructions import Copy, Function, Loop, Program, Snapshot, walk
from xero_core.mir.operands import PartOf
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import Special
from xero_core.sema.layout import EnvironmentType
from xero_core.sema.model.modules import Module
from xero_core.sema.program import functions_of
from xero_core.source import Span


class Occasion(Enum):
    VALUE = auto()
    """A place is read as a value."""
    ROUND = auto()
    """In each round of a `for` or a fill."""
    CAPTURE = auto()
    SNAPSHOT = auto()
    """An operand that a later one may change before it is printed or compared."""
    VALUE_CALL = auto()
    """An argument of a function that changes it, when that is called through a function value."""


class CostlyCopy(NamedTuple):
    start: int
    end: int
    occasion: Occasion
    type: str


def costly_copies(module: Module, entry: Module | None) -> list[CostlyCopy]:
    """The copies in source order. A function that `entry` reaches is judged in that program, with its real callers."""
    if module.is_library:
        return []
    found: list[CostlyCopy] = []
    reached: set[Span] = set()
    with bulk_work():
        if entry is not None:
            program = lower_program(entry)
            found += _copies_in(program, module, reached)
            reached = {function.span.now for function in program.functions}
        if entry is None or any(signature.function.span not in reached for signature in functions_of(module)):
            found += _copies_in(lower_module(module), module, reached)
    return sorted(dict.fromkeys(found), key=lambda copy: copy.end)


def _copies_in(program: Program, module: Module, passed_over: set[Span]) -> Iterator[CostlyCopy]:
    for function in program.functions:
        if function.span.anchor.module is not module or function.span.now in passed_over:
            continue
        loops = {instruction.span for instruction in walk(function.body) if type(instruction) is Loop}
        for copy in deep_copies(function):
            facts = program.types.facts(copy.target.type)
            if facts.has_sequence or Special.COPY in facts.specials:
                _, start, end = copy.span.now
                yield CostlyCopy(start, end, _occasion(copy, function, loops), str(copy.target.type))


def _occasion(copy: Copy | Snapshot, function: Function, loops: set[CodeSpan]) -> Occasion:
    if isinstance(copy, Snapshot):
        return Occasion.SNAPSHOT
    # In the user's module, only the adapter behind a function value counts as the library's.
    if function.is_library:
        return Occasion.VALUE_CALL
    if isinstance(copy.target, PartOf) and isinstance(copy.target.whole.type, EnvironmentType):
        return Occasion.CAPTURE
    return Occasion.ROUND if copy.span in loops else Occasion.VALUE
