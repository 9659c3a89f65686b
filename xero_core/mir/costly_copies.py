"""The deep copies that are left in a module once the passes have skipped what they can."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from xero_core.bulk_work import bulk_work
from xero_core.mir import deep_copies
from xero_core.mir.instructions import Copy, Function, Instruction, Loop, Program, Snapshot, walk
from xero_core.mir.lowering import Lowering
from xero_core.mir.operands import PartOf
from xero_core.mir.passes import Speed
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import Special, TypeTable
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


class CopySurvey:
    """The copies of one module. After an edit, only the functions that it has changed are looked at again."""

    def __init__(self, module: Module, entry: Module | None, follows_edits: bool = True) -> None:
        """A function that `entry` reaches is judged in that program, with its real callers."""
        self._module = module
        self._in_program = Lowering(entry, True, Speed.PLAIN, follows_edits) if entry else None
        self._alone = Lowering(module, False, Speed.PLAIN, follows_edits)
        self._known: dict[Function, _Found] = {}

    def copies(self) -> list[CostlyCopy]:
        """In source order. The program must have no errors."""
        if self._module.is_library:
            return []
        earlier, self._known = self._known, {}
        reached: set[Span] = set()
        with bulk_work():
            if self._in_program:
                program = self._in_program.update()
                self._look_at(program, reached, earlier)
                reached = {function.span.now for function in program.functions}
            if not self._in_program or any(one.function.span not in reached for one in functions_of(self._module)):
                self._look_at(self._alone.update(), reached, earlier)
        found = [
            CostlyCopy(span.now.start, span.now.end, occasion, type)
            for one in self._known.values()
            for span, occasion, type in one.copies
        ]
        return sorted(dict.fromkeys(found), key=lambda copy: copy.end)

    def close(self) -> None:
        self._alone.close()
        if self._in_program:
            self._in_program.close()

    def _look_at(self, program: Program, passed_over: set[Span], earlier: dict[Function, _Found]) -> None:
        for function in program.functions:
            is_own = function.span.anchor.module is self._module
            if is_own and function.span.now not in passed_over and not _is_idle_adapter(function, program):
                found = earlier.get(function)
                if found is None or found.body is not function.body:
                    found = _Found(function.body, list(_copies_in(function, program.types)))
                self._known[function] = found


def costly_copies(module: Module, entry: Module | None) -> list[CostlyCopy]:
    """The copies, where no edit will follow."""
    return CopySurvey(module, entry, follows_edits=False).copies()


class _Found(NamedTuple):
    body: list[Instruction]
    copies: list[tuple[CodeSpan, Occasion, str]]


def _is_idle_adapter(function: Function, program: Program) -> bool:
    """Whether it is behind a function value, and no value of that type is ever called."""
    callers = program.summaries.callers
    return function.is_library and not any(callers[dispatcher] for dispatcher in callers[function])


def _copies_in(function: Function, types: TypeTable) -> Iterator[tuple[CodeSpan, Occasion, str]]:
    loops = {instruction.span for instruction in walk(function.body) if type(instruction) is Loop}
    for copy in deep_copies(function):
        facts = types.facts(copy.target.type)
        if facts.has_sequence or Special.COPY in facts.specials:
            yield copy.span, _occasion(copy, function, loops), str(copy.target.type)


def _occasion(copy: Copy | Snapshot, function: Function, loops: set[CodeSpan]) -> Occasion:
    if isinstance(copy, Snapshot):
        return Occasion.SNAPSHOT
    # In the user's module, only the adapter behind a function value counts as the library's.
    if function.is_library:
        return Occasion.VALUE_CALL
    if isinstance(copy.target, PartOf) and isinstance(copy.target.whole.type, EnvironmentType):
        return Occasion.CAPTURE
    return Occasion.ROUND if copy.span in loops else Occasion.VALUE
