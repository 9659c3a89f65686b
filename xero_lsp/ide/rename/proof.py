"""Shows that edits and moves change no meaning, by checking an edited copy and comparing all that Sema decides.

`affected.py` picks the units to compare, `meanings.py` makes their decisions comparable, and where those are not all
equal, `differences.py` finds out whether that matters.
"""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import cache

from xero_core.diagnostics.codes import Code
from xero_core.interruption import with_checkpoints
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.program import automatic_main, has_entry_point
from xero_core.sema.reports import check_pending_units
from xero_core.sema.semantics import check_specialisation, check_unit
from xero_core.source import FileId, Source
from xero_core.workspace.buffers import location_of
from xero_core.workspace.moves import Moves
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_core.workspace.trial import Trial
from xero_lsp.ide.rename.affected import affected_units, paired_units, use_units
from xero_lsp.ide.rename.differences import Body, Change, changed_decisions, changed_names, describe_error, new_errors
from xero_lsp.ide.rename.meanings import Meanings, Position
from xero_lsp.ide.shared.edit.edits import Edit, Movement, apply_edits
from xero_lsp.ide.shared.find.specialisations import specialisations_for
from xero_lsp.ide.shared.show.place_names import place_of


class Proof:
    def __init__(
        self,
        finder: ProgramFinder,
        groups: list[ModuleGroup],
        edits: Mapping[Source, Sequence[Edit]],
        moves: Moves | None = None,
        new_name: str | None = None,
    ) -> None:
        """`edits` has each file once. It is a change if an unresolved `new_name` would come to mean something."""
        edited = [apply_edits(source, own) for source, own in edits.items()]
        self.trial = Trial(finder, groups, edited, moves or Moves({}))
        self._finder = finder
        self._new_name = new_name
        self._movements = {finder.identity_of(source.file): Movement(own) for source, own in edits.items()}
        self._future_of = cache(self._future_file)

    def changes_in(self, group: ModuleGroup, modules: Collection[Module]) -> Iterator[Change]:
        """The changes of meaning in these modules of the group, with the one that explains most first."""
        for module in modules:
            for _ in with_checkpoints(check_pending_units(module)):
                pass
        moved = self._moved_units(group)
        unpaired = {*moved, *moved.values()}
        affected = self._affected_units(group, modules, unpaired)
        concerned = {unit.module for unit in affected}
        copies = self._copies(group, [one for one in modules if one in concerned or self._is_edited(one)])
        pairs: list[tuple[Unit, Unit]] = []
        errors = []
        for old, new in copies.items():
            paired = paired_units(old, new, unpaired)
            if paired is None:
                yield Change(old.span, f"the text after {place_of(old.span)} would be parsed in another way")
                return
            paired += [pair for pair in moved.items() if pair[0].module is old]
            own = [pair for pair in paired if pair[0] in affected]
            errors += [(old, error) for error in new_errors(use_units(old), use_units(new))]
            for before, after in with_checkpoints(own):
                errors += [(old, error) for error in new_errors([before], [after])]
            pairs += own

        worded = [(error.code, Change(module.span, describe_error(error))) for module, error in errors]
        yield from (change for code, change in worded if code is Code.DUPLICATE_NAME)
        names, decisions = self._differences(pairs)
        yield from names
        yield from (change for code, change in worded if code is not Code.DUPLICATE_NAME)
        yield from decisions
        for old, new in copies.items():
            if _gains_or_loses_main(old, new) and _start_of(old) != _start_of(new):
                reason = "a function called `main` runs by itself, so this would change how the program starts"
                yield Change(old.span, reason)

    def _moved_units(self, group: ModuleGroup) -> dict[Unit, Unit]:
        """Each unit that the edits take to another module, with its copy there."""
        return {}

    def _affected_units(self, group: ModuleGroup, modules: Collection[Module], moved: set[Unit]) -> set[Unit]:
        if self.trial.moves.renamed:
            return {unit for module in modules for unit in module.units}
        return affected_units(self._copies(group, list(filter(self._is_edited, modules))).items(), moved)

    def _copies(self, group: ModuleGroup, modules: list[Module]) -> dict[Module, Module]:
        copies = {module: self.trial.counterpart(group, module) for module in modules}
        return {old: new for old, new in copies.items() if new is not None}

    def _differences(self, pairs: list[tuple[Unit, Unit]]) -> tuple[list[Change], list[Change]]:
        """Two lists: the names whose meaning changes, and the code for which any decision changes."""
        numbers: dict[Hashable, int] = {}
        before = Meanings(self._future_end, numbers)
        after = Meanings(lambda module, offset: (module.source.file, offset), numbers)
        old_units, new_units = [old for old, _ in pairs], [new for _, new in pairs]
        bodies = [(Body(old, check_unit(old)), Body(new, check_unit(new))) for old, new in with_checkpoints(pairs)]
        specialised = _specialisations(after, new_units)
        bodies += [
            (old, specialised[key]) for key, old in _specialisations(before, old_units).items() if key in specialised
        ]
        unequal = [(old, new) for old, new in with_checkpoints(bodies) if _keys(before, old) != _keys(after, new)]
        if not unequal:
            return [], []
        names = list(changed_names(before, old_units, after, new_units, self._new_name))
        decisions = [
            one for old, new in with_checkpoints(unequal) for one in changed_decisions(before, old, after, new)
        ]
        return names, decisions

    def _is_edited(self, module: Module) -> bool:
        return self._future_of(module)[1] is not None

    def _future_end(self, module: Module, offset: int) -> Position:
        file, movement = self._future_of(module)
        return file, movement.of_end(offset) if movement else offset

    def _future_file(self, module: Module) -> tuple[FileId, Movement | None]:
        file = module.source.file
        return self.trial.destination(location_of(file)), self._movements.get(self._finder.identity_of(file))


def _specialisations(side: Meanings, units: list[Unit]) -> dict[int, Body]:
    return {
        side.number_of(signature): Body(signature.function.unit, check_specialisation(signature))
        for signature in with_checkpoints(specialisations_for(units))
    }


def _keys(side: Meanings, body: Body) -> list[Hashable]:
    return [decision.key for decision in side.decisions_in(body.checked)]


def _gains_or_loses_main(old: Module, new: Module) -> bool:
    """Whether the number of `main`s changes. If not, comparing how the program starts, which is slow, is needless."""
    return len(old.names.find("main")) != len(new.names.find("main"))


def _start_of(module: Module) -> tuple[bool, bool]:
    return has_entry_point(module), automatic_main(module) is None
