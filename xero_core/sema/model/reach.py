"""Which units a program and its tests can reach, kept up to date as the units' uses change.

Each reached unit remembers the one user through which it was found, so those form a tree. An edit that leaves the
branches of that tree alone costs only the uses that it adds; one that cuts a branch costs what hung on it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from mypy_extensions import mypyc_attr

from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Declared, Function


@mypyc_attr(weakrefs=True)
class Reach:
    def __init__(self, entry: Module, modules: list[Module]) -> None:
        """`modules` are all those of the program, apart from the library's."""
        self.entry = entry
        self.modules = modules
        self.unreached: dict[Module, set[Unit]] = {module: set() for module in modules}
        self.touched = {unit for module in modules for unit in module.ledger.uses}
        """The units that have come, gone or changed their uses since `update`. The ledgers add to it."""
        self.warnings: dict[Module, list[tuple[Declared, str, str]]] = {}
        """Each unused symbol with its message and help, which hold until a unit is touched."""
        self._uses: dict[Unit, frozenset[Unit]] = {}
        self._users: defaultdict[Unit, set[Unit]] = defaultdict(set)
        self._found_through: dict[Unit, Unit | None] = {}
        for module in modules:
            module.ledger.followers.add(self)

    def users_of(self, unit: Unit) -> set[Unit]:
        """The other units that name it, reached or not."""
        return self._users.get(unit, set()) - {unit}

    def update(self) -> None:
        """Catches up with the ledgers."""
        if self.touched:
            self.warnings.clear()
        doubted: list[Unit] = []
        while self.touched:
            doubted += self._enter(self.touched.pop())
        for unit in doubted:
            if unit in self._uses and unit not in self._found_through:
                user = next((one for one in self._users.get(unit, ()) if one in self._found_through), None)
                if user or self._is_start(unit):
                    self._spread(unit, user)

    def _enter(self, unit: Unit) -> list[Unit]:
        """Takes in the unit's present uses, and gives the units that may be reached in a new way."""
        old, present = self._uses.get(unit, frozenset()), unit.module.ledger.uses.get(unit)
        new = present or frozenset()
        lost, gained = old - new, new - old
        for used in lost:
            self._users[used].discard(unit)
            if not self._users[used]:
                del self._users[used]
        for used in gained:
            self._users[used].add(unit)
        doubted = self._cut([used for used in lost if self._found_through.get(used) is unit]) if lost else []
        if present is None:
            self._uses.pop(unit, None)
            self._found_through.pop(unit, None)
            self.unreached[unit.module].discard(unit)
            return doubted
        self._uses[unit] = present
        if unit in self._found_through:
            return [*doubted, *gained]
        self.unreached[unit.module].add(unit)
        return [*doubted, unit]

    def _cut(self, tops: Iterable[Unit]) -> list[Unit]:
        """Takes the units out of the tree, with all that was found through them."""
        cut = list(tops)
        for unit in cut:
            if self._found_through.pop(unit, None):
                self.unreached[unit.module].add(unit)
                cut += [used for used in self._uses[unit] if self._found_through.get(used) is unit]
        return cut

    def _spread(self, top: Unit, user: Unit | None) -> None:
        self._found_through[top] = user
        found = [top]
        for unit in found:
            self.unreached[unit.module].discard(unit)
            fresh = [used for used in self._uses[unit] if used not in self._found_through and used in self._uses]
            self._found_through.update(dict.fromkeys(fresh, unit))
            found += fresh

    def _is_start(self, unit: Unit) -> bool:
        if unit in unit.module.test_units or unit in self.entry.statement_units:
            return True
        return unit.module is self.entry and isinstance(unit.symbol, Function) and unit.symbol.name == "main"
