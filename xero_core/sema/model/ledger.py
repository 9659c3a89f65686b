"""Running totals of what the units of a module report, so that an edit costs nothing for the units that it spares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Final, NamedTuple, TypeVar
from weakref import WeakSet

from xero_core.diagnostics.record import Problem

if TYPE_CHECKING:
    from xero_core.sema.model.modules import Module, Unit
    from xero_core.sema.model.reach import Reach
    from xero_core.sema.model.symbols import Alias

_Key = TypeVar("_Key")


class UnitReport(NamedTuple):
    problems: tuple[Problem, ...] = ()
    imports: tuple[Module, ...] = ()
    used_aliases: tuple[Alias, ...] = ()
    valid_aliases: tuple[Alias, ...] = ()
    """The names that the unit brings in without an error, if it is a `use`."""
    names_main: bool = False
    """Whether it is a top-level statement that names the module's `main`."""
    never_ends: bool = False


NOTHING_TO_REPORT: Final = UnitReport()


class Ledger:
    def __init__(self) -> None:
        self.pending: set[Unit] = set()
        """Units whose report may have changed since it was entered."""
        self.problems: dict[Unit, tuple[Problem, ...]] = {}
        self.imports: Counter[Module] = Counter()
        self.used_aliases: Counter[Alias] = Counter()
        self.valid_aliases: Counter[Alias] = Counter()
        self.naming_main: Counter[Unit] = Counter()
        self.never_ending: Counter[Unit] = Counter()
        self.uses: dict[Unit, frozenset[Unit]] = {}
        """For each unit, those whose declarations it names, apart from the library's."""
        self.followers: WeakSet[Reach] = WeakSet()
        """The programs that the module is in, which are told of each change to `uses`."""
        self.reach: Reach | None = None
        """That of the program whose own module this is, as of its last check."""
        self._reports: dict[Unit, UnitReport] = {}

    def enter(self, unit: Unit, report: UnitReport, uses: frozenset[Unit]) -> None:
        self._withdraw(unit)
        if uses != self.uses.get(unit):
            self.uses[unit] = uses
            self._tell_followers(unit)
        if report == NOTHING_TO_REPORT:
            return
        self._reports[unit] = report
        self._count(unit, report, 1)
        if report.problems:
            self.problems[unit] = report.problems

    def remove(self, unit: Unit) -> None:
        self._withdraw(unit)
        if self.uses.pop(unit, None) is not None:
            self._tell_followers(unit)

    def _tell_followers(self, unit: Unit) -> None:
        if self.followers:
            for follower in self.followers:
                follower.touched.add(unit)

    def _withdraw(self, unit: Unit) -> None:
        self.pending.discard(unit)
        self.problems.pop(unit, None)
        if report := self._reports.pop(unit, None):
            self._count(unit, report, -1)

    def _count(self, unit: Unit, report: UnitReport, change: int) -> None:
        _add(self.imports, report.imports, change)
        _add(self.used_aliases, report.used_aliases, change)
        _add(self.valid_aliases, report.valid_aliases, change)
        _add(self.naming_main, [unit] if report.names_main else [], change)
        _add(self.never_ending, [unit] if report.never_ends else [], change)


def _add(counter: Counter[_Key], keys: Iterable[_Key], change: int) -> None:
    for key in keys:
        counter[key] += change
        if not counter[key]:
            del counter[key]
