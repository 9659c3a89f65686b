"""The roots of a program of tests, and the plan of each: its top-level variables start, it runs, and they end."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from xero_core.mir.census import Census, Entry
from xero_core.mir.instructions import Function
from xero_core.mir.lower.catalogue import Catalogue, Needs
from xero_core.mir.lower.dispatch import ask_for_methods
from xero_core.mir.lower.top_level_variables import Life, joint_start, life_of, uses_reference
from xero_core.mir.roots import Roots
from xero_core.sema import program
from xero_core.sema.model.modules import Unit


class _Links(NamedTuple):
    """What running one function brings in. It is worked out once, since thousands of tests may reach the function."""

    declarations: list[Unit]
    callees: list[Function]
    census: list[Entry]


class SuiteRoots(Roots):
    def __init__(self, tests: Sequence[Unit] = ()) -> None:
        self.tests = tests
        """They may be replaced between two updates."""
        self._lives: dict[Unit, Life] = {}

    def first(self, catalogue: Catalogue) -> list[Function]:
        return [catalogue.function(program.signature_of_test(unit)) for unit in self.tests]

    def further(self, catalogue: Catalogue, needs: Mapping[Function, Needs]) -> list[Function]:
        units = dict.fromkeys([unit for needed in needs.values() for unit in _declarations(needed)])
        self._lives = {unit: life_of(catalogue, unit) for unit in units}
        functions = [function for life in self._lives.values() for function in life if function]
        if needs.keys() >= set(functions) and any(map(uses_reference, units)):
            functions += [function for plan in self.plans(catalogue, needs) for function in plan]
        return functions

    def plans(self, catalogue: Catalogue, needs: Mapping[Function, Needs]) -> list[list[Function]]:
        plans, links = [], cache(partial(self._links_of, needs))
        for test in self.first(catalogue):
            units = self._reached_from(test, catalogue, links)
            lives = [self._lives[unit] for unit in units]
            is_joint = len(units) > 1 and any(map(uses_reference, units))
            starts = [joint_start(catalogue, units)] if is_joint else [life.start for life in lives]
            zeros, ends = [life.zero for life in lives], [life.end for life in reversed(lives)]
            plans.append([one for one in (*zeros, *starts, test, *ends) if one])
        return plans

    def _links_of(self, needs: Mapping[Function, Needs], function: Function) -> _Links:
        needed = needs.get(function) or Needs()  # A switch is lowered last.
        units = _declarations(needed)
        callees = [one for one, is_named in needed.functions.items() if is_named]
        callees += [one for unit in units for one in self._lives[unit] if one]
        return _Links(units, callees, list(needed.census))

    def _reached_from(self, test: Function, catalogue: Catalogue, links: Callable[[Function], _Links]) -> list[Unit]:
        """The declarations of the variables that the test names, or the code that it or they may run.

        It has a census of its own, since what other tests put in a trait must not bear on it.
        """
        units: set[Unit] = set()
        census, switches = Census(), list[Function]()
        seen, pending = {test}, [test] if self._lives else []
        while pending:
            function = pending.pop()
            named, callees, entries = links(function)
            units.update(named)
            if entries:
                census.add_holdings(entries)
            if function in catalogue.switched:
                switches.append(function)
            if not pending and seen.issuperset(callees):
                callees = list(ask_for_methods(catalogue, switches, census))
            for callee in callees:
                if callee not in seen:
                    seen.add(callee)
                    pending.append(callee)
        return sorted(units, key=lambda unit: (unit.module.path, unit.order))


def _declarations(needs: Needs) -> list[Unit]:
    return list(dict.fromkeys([variable.symbol.unit for variable in needs.variables if variable.symbol]))
