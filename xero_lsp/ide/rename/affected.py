"""The units whose meaning some edits could change, read off the dependencies of Sema's queries."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from xero_core.interruption import with_checkpoints
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.queries import Cell, dependents_of
from xero_core.syntax import nodes


def affected_units(edited: Iterable[tuple[Module, Module]], moved: Collection[Unit]) -> set[Unit]:
    """The checked units that the edits may affect. `edited` pairs each module with its edited copy.

    `moved` has the units that go to another module, and their copies there.
    """
    units: set[Unit] = set()
    cells: list[Cell[Any]] = []
    for old, new in edited:
        names: set[str] = set()
        for before, after in with_checkpoints(_differing_units(old, new, moved)):
            if before is not None:
                units.add(before)
                cells.append(before.item)
            if before is None or after is None or _outside_bodies(before) != _outside_bodies(after):
                names.update(symbol.name for unit in (before, after) if unit for symbol in unit.symbols)
        cells += [old.names.cell(name) for name in names]
        cells += [old.generation, old.type_symbols] if names else []
    return units.union(query.argument for query in dependents_of(cells) if isinstance(query.argument, Unit))


def paired_units(old: Module, new: Module, moved: Collection[Unit] = ()) -> list[tuple[Unit, Unit]] | None:
    """Each unit with its edited copy, or None if their numbers differ. Leaves out `use`s, which edits may add."""
    before, after = ([unit for unit in one.units if not unit.is_use and unit not in moved] for one in (old, new))
    return list(zip(before, after, strict=True)) if len(before) == len(after) else None


def use_units(module: Module) -> list[Unit]:
    return [unit for unit in module.units if unit.is_use]


def _differing_units(old: Module, new: Module, moved: Collection[Unit]) -> Iterator[tuple[Unit | None, Unit | None]]:
    pairs = paired_units(old, new, moved) or ()
    yield from (pair for pair in pairs if pair[0].item.value.text != pair[1].item.value.text)
    yield from ((unit, None) for unit in moved if unit.module is old)
    yield from ((None, unit) for unit in moved if unit.module is new)
    old_uses, new_uses = ({unit.item.value.text: unit for unit in use_units(one)} for one in (old, new))
    yield from ((unit, None) for text, unit in old_uses.items() if text not in new_uses)
    yield from ((None, unit) for text, unit in new_uses.items() if text not in old_uses)


def _outside_bodies(unit: Unit) -> list[str]:
    """The text that other units can depend on without having read the unit's item."""
    item = unit.item.value
    members = item.node.members if isinstance(item.node, nodes.TypeDeclaration) else [item.node]
    bodies = [member.body for member in members if isinstance(member, nodes.FunctionDeclaration) and member.body]
    starts, ends = [0, *(body.end for body in bodies)], [*(body.start for body in bodies), len(item.text)]
    return [item.text[start:end] for start, end in zip(starts, ends, strict=True)]
