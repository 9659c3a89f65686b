"""Running totals of what the units of a module report, so that an edit costs nothing for the units that it spares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from xero_core.diagnostics.record import Problem

if TYPE_CHECKING:
    from xero_core.sema.model.modules import Module, Unit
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


NOTHING_TO_REPORT = UnitReport()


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
        self._reports: dict[Unit, UnitReport] = {}

    def enter(self, unit: Unit, report: UnitReport) -> None:
        self.remove(unit)
        if report == NOTHING_TO_REPORT:
            return
        self._reports[unit] = report
        self._count(unit, report, 1)
        if report.problems:
            self.problems[unit] = report.problems

    def remove(self, unit: Unit) -> None:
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
