"""Passes that remove the copies, borrows and checks that no program could observe, and that speed up loops.

Each says at its top what it assumes. `tests/mir/passes/test_assumptions.py` tries to break each assumption.

A pass gives a new body and leaves the old one as it was. So `Simplifier` can keep each function at each stage, beside
what that stage assumed about the rest of the program, and redo a stage only where that has changed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import NamedTuple

from xero_core.mir.instructions import Function, Instruction, Loop
from xero_core.mir.operands import Static
from xero_core.mir.passes import borrows, copies, lending, moves, recursion, statics, widening
from xero_core.mir.passes.changes import Changes
from xero_core.mir.passes.summaries import Activity, Summaries
from xero_core.mir.type_facts import TypeTable
from xero_core.sema.model.types import Type

Body = list[Instruction]


class Speed(Enum):
    PLAIN = auto()
    """Only the passes that keep a program's complexity what the language says."""
    FAST = auto()
    """All those that leave every call in the list that a fault shows."""
    FASTEST = auto()


class Draft(NamedTuple):
    """A function as lowering wrote it."""

    body: Body
    named: frozenset[Static]
    """The top-level variables that it names, and `CAPTURES` if it touches any."""


class _Stages:
    """One function after each stage, each with what it assumed."""

    def __init__(self, draft: Draft, types: TypeTable) -> None:
        self.draft = draft
        self.asked = types.note_asked()
        """The types whose facts its activity and its skipped copies and borrows rely on."""
        self.activity = Activity(draft.body, types, draft.named)
        self.surroundings: object = None
        self.without_copies: Body = []
        self.borrowed: set[Type] = set()
        self.checked: set[Type] = set()
        self.idle_checks: set[Type] | None = None
        self.survey: moves.Survey | None = None
        self.spares: Hashable = None
        self.with_moves: Body = []
        self.finished: Body = []


class Simplifier:
    def __init__(self, types: TypeTable, speed: Speed) -> None:
        self.borrowed_types: set[Type] = set()
        """Those of the borrows that could not be skipped."""
        self.summaries = Summaries({}, types)
        self._types = types
        self._speed = speed
        self._stages: dict[Function, _Stages] = {}

    def begin(self, drafts: dict[Function, Draft], stand_ins: dict[Function, Draft]) -> None:
        """Go as far as `borrowed_types`, which may show that the drafts must be redone. `stand_ins` never run."""
        earlier = self._stages
        self._stages = stages = {
            function: old if (old := earlier.get(function)) and old.draft is draft else _Stages(draft, self._types)
            for function, draft in drafts.items()
        }
        self._types.note_asked()
        activities = {function: one.activity for function, one in stages.items()}
        activities |= {function: Activity(body, self._types, named) for function, (body, named) in stand_ins.items()}
        self.summaries = Summaries(activities, self._types)
        for function in activities:
            lending.choose_lent_parameters(function, self.summaries)
        self._skip_copies_and_borrows()
        self._types.note_asked()
        self.borrowed_types = set().union(*[one.borrowed for one in stages.values()])

    def forget(self, is_affected: Callable[[Type], bool]) -> None:
        """Have `begin` redo each function that relied on such a type."""
        summaries = self.summaries
        for function, one in list(self._stages.items()):
            # The later stages ask about these too, to tell what may overlap.
            writes = [write for callee in one.activity.callees for write in summaries.visible_writes[callee]]
            around = [*function.parameters, *summaries.named[function], *[write.region for write in writes]]
            if any(map(is_affected, {*one.asked, *[each.type for each in around]})):
                del self._stages[function]

    def finish(self, entry: Function | None) -> set[Function]:
        """Give each function its body, and tell which have a new one."""
        changed = self._move(self._skip_checks())
        if self._speed is not Speed.PLAIN:
            changed = self._speed_up(changed, entry)
        for function, one in self._stages.items():
            function.body = one.with_moves if self._speed is Speed.PLAIN else one.finished
        return changed

    def _skip_copies_and_borrows(self) -> None:
        for function, one in self._stages.items():
            surroundings = self.summaries.surroundings(function), lending.lent_around(function, one.activity)
            if surroundings != one.surroundings:
                self._types.note_asked(one.asked)
                changes = Changes(function, self.summaries)
                body = widening.skip_widening(function, one.draft.body, self.summaries)
                body = copies.skip_copies(function, lending.keep_one_release(function, body), changes)
                one.without_copies, one.borrowed, one.checked = borrows.skip_borrows(body, changes)
                one.surroundings, one.idle_checks = surroundings, None

    def _skip_checks(self) -> dict[Function, moves.Survey]:
        surveys = {}
        for function, one in self._stages.items():
            idle = borrows.never_borrowed(one.checked, self.borrowed_types, self._types)
            if idle != one.idle_checks or one.survey is None:
                one.survey = moves.Survey(borrows.skip_checks(one.without_copies, idle), self._types)
                one.idle_checks, one.spares = idle, None
            surveys[function] = one.survey
        return surveys

    def _move(self, surveys: dict[Function, moves.Survey]) -> set[Function]:
        plan, changed = moves.Plan(surveys, self.summaries), set()
        for function, one in self._stages.items():
            if (spares := plan.spares_around(function)) != one.spares:
                one.spares, one.with_moves = spares, plan.with_moves(function)
                changed.add(function)
        return changed

    def _speed_up(self, changed: set[Function], entry: Function | None) -> set[Function]:
        for function, one in self._stages.items():
            function.body = one.with_moves
        if entry:
            entry.body = statics.start_with_their_values(entry, self.summaries)
            changed.add(entry)
        if looping := {function for function in self._stages if Loop in map(type, function.body)}:
            # Imported late: for most programs without a loop, starting up is all that running costs.
            from xero_core.mir.passes import loops

            changed |= looping & loops.may_hold(changed, self.summaries)
        for function in changed:
            body = recursion.mark_last_calls(function) if self._speed is Speed.FASTEST else function.body
            self._stages[function].finished = (
                loops.with_fast_versions(function, body, self.summaries) if function in looping else body
            )
        return changed
