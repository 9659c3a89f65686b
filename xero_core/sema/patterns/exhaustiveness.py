"""Which values the arms of a `match` leave out, and which arms no value reaches.

An arm is a row of tests, each on one part of the subject. The rows are split on the first test of the first row, again
and again, until the first row has none left (it is reached) or no row is left (those values are missing).
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise, product, takewhile
from typing import Any, Final, NamedTuple

from xero_core.sema.model import typed
from xero_core.sema.model.types import TupleType, Type
from xero_core.sema.patterns.pattern_matrix import (
    Form,
    Interval,
    Part,
    Tests,
    all_forms,
    spell_pattern,
    tests_of,
    whole_interval,
)

_MOST_STEPS: Final = 1_000_000
_TESTS_COPIED_IN_A_STEP: Final = 8
_MOST_REPEATED: Final = 64
"""Once this many patterns are missing, a final `_` stands for those that would only repeat them in another case."""


class Coverage(NamedTuple):
    missing: list[str]
    """Patterns, as they would be written, that together cover what the arms do not."""
    unreachable: list[int]


class TooComplexError(Exception):
    """The arms split the values into more cases than can be examined."""


def coverage_of(subject: Type, patterns: Sequence[typed.Pattern], guarded: Collection[int] = ()) -> Coverage:
    """`guarded` are the numbers of the arms with a guard, which may be reached but cover nothing."""
    search = _Search(Part(subject))
    rows = tuple([_Row(arm, tests_of(pattern, search.subject), arm in guarded) for arm, pattern in enumerate(patterns)])
    if rows:
        search.explore(rows)
    elif isinstance(subject, TupleType):
        search.list_combinations()
    else:
        search.explore_cases(search.subject, rows)
    missing = list(dict.fromkeys([*search.missing, "_"] if search.is_abridged else search.missing))
    if missing and guarded:
        # The guarded arms have split the missing values into more cases than it takes to name them.
        missing = coverage_of(subject, [one for arm, one in enumerate(patterns) if arm not in guarded]).missing
    return Coverage(missing, [arm for arm in range(len(patterns)) if arm not in search.reached])


class _Row:
    """The tests that an arm has left. Passing the same tests gives the same row, so repeated work can be seen."""

    __slots__ = ("arm", "is_guarded", "successors", "takes_all", "tests")

    def __init__(self, arm: int, tests: Tests, is_guarded: bool) -> None:
        self.is_guarded = is_guarded
        self.takes_all = not tests and not is_guarded
        self.arm = arm
        self.tests = tests
        self.successors: dict[tuple[Part, int], _Row] = {}


_Rows = tuple[_Row, ...]


class _Groups:
    """The rows that could fit each form of a part. A group is closed by a row that takes all values."""

    def __init__(self, count: int) -> None:
        self.rows: list[list[_Row]] = [[] for _ in range(count)]
        self._next_open = list(range(count + 1))

    def add(self, row: _Row, indices: range) -> list[int]:
        """The groups that were still open, found in time proportional to their number."""
        joined = []
        index = self._open_from(indices.start)
        while index < indices.stop:
            self.rows[index].append(row)
            joined.append(index)
            if row.takes_all:
                self._next_open[index] = index + 1
            index = self._open_from(index + 1)
        return joined

    def _open_from(self, index: int) -> int:
        following = self._next_open
        while following[index] != index:
            following[index] = following[following[index]]
            index = following[index]
        return index


class _Search:
    def __init__(self, subject: Part) -> None:
        self.subject = subject
        self.missing: list[str] = []
        self.is_abridged = False
        self.reached: set[int] = set()
        self._chosen: dict[Part, Form] = {}
        self._covers: dict[_Rows, bool] = {}
        self._steps = 0

    def explore(self, rows: _Rows) -> bool:
        """Whether the rows cover all values whose parts have the forms chosen so far."""
        if rows and rows[0].is_guarded:
            passed = [row.arm for row in takewhile(lambda row: row.is_guarded and not row.tests, rows)]
            self.reached.update(passed)
            rows = rows[len(passed) :]
        if not rows:
            self._spend(len(self._chosen))
            self.missing.append(spell_pattern(self.subject, self._chosen))
            return False
        if not rows[0].tests:
            self.reached.add(rows[0].arm)
            return True
        known = self._covers.get(rows)
        if known or (rows[-1].takes_all and self.reached.issuperset([row.arm for row in rows])):
            return True
        if known is False and len(self.missing) >= _MOST_REPEATED:
            self.is_abridged = True
            return False
        self._covers[rows] = self.explore_cases(next(iter(rows[0].tests)), rows)
        return self._covers[rows]

    def explore_cases(self, part: Part, rows: _Rows) -> bool:
        tested, others = self._split(part, rows)
        covers = True
        forms = all_forms(part.type)
        if forms is not None:
            for form in forms:
                if form in tested:
                    covers &= self._explore_form(part, form, tested.pop(form))
                elif self._explore_form(part, form, others or ()):
                    break  # The same rows cover each further form that no arm tests, and an enum may have thousands.
                else:
                    covers = False
            others = None
        for form, group in tested.items():
            covers &= self._explore_form(part, form, group)
        return covers if others is None else self.explore(others) and covers

    def list_combinations(self) -> None:
        """For a tuple without arms: each combination of the forms of its first parts, as far as they are few."""
        parts, count = {}, 1
        for part in self.subject.inner(0):
            forms = list(all_forms(part.type) or ())
            if forms and count * len(forms) <= _MOST_REPEATED:
                parts[part], count = forms, count * len(forms)
        for chosen in product(*parts.values()):
            self.missing.append(spell_pattern(self.subject, {self.subject: 0} | dict(zip(parts, chosen, strict=True))))

    def _explore_form(self, part: Part, form: Form, rows: _Rows) -> bool:
        self._spend(1 + len(rows))
        self._chosen[part] = form
        covers = self.explore(rows)
        del self._chosen[part]
        return covers

    def _split(self, part: Part, rows: _Rows) -> tuple[dict[Form, _Rows], _Rows | None]:
        """The rows that could still fit each form that is tested, and any other form, if there is one."""
        asked = [option.form for row in rows for option in row.tests.get(part, ())]
        forms, indices_of = _distinct_forms(part.type, asked)
        groups = _Groups(len(forms))
        tested: set[int] = set()
        for row in rows:
            if part not in row.tests:
                self._spend(1 + len(groups.add(row, range(len(forms)))))
            for option in row.tests.get(part, ()):
                joined = groups.add(self._after(row, part, option.inner), indices_of(option.form))
                self._spend(1 + len(joined))
                tested.update(joined)
        others = next((tuple(group) for index, group in enumerate(groups.rows) if index not in tested), None)
        return {forms[index]: tuple(groups.rows[index]) for index in sorted(tested)}, others

    def _after(self, row: _Row, part: Part, inner: Tests) -> _Row:
        key = (part, id(inner) if inner else 0)
        if key not in row.successors:
            tests = inner | row.tests
            del tests[part]
            self._spend(len(tests) // _TESTS_COPIED_IN_A_STEP)
            row.successors[key] = _Row(row.arm, tests, row.is_guarded)
        return row.successors[key]

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooComplexError


def _distinct_forms(type: Type, asked: list[Any]) -> tuple[list[Form], Callable[[Any], range]]:
    """Forms that divide all values of the type, and for each of the `asked` ones, which of them it is made of."""
    whole = whole_interval(type)
    if whole is None:
        forms = {form: range(index, index + 1) for index, form in enumerate(dict.fromkeys(asked))}
        return [*forms, None], forms.__getitem__
    bounds = {bound: index for index, bound in enumerate(sorted({bound for one in (whole, *asked) for bound in one}))}
    return [Interval(*pair) for pair in pairwise(bounds)], lambda one: range(bounds[one.start], bounds[one.end])
