"""The proof of a rename, told where the moved declarations go."""

from collections.abc import Mapping, Sequence

from xero_core.sema.model.modules import Module, Unit
from xero_core.source import Source
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_lsp.ide.actions.refactorings.move.layout import Carried
from xero_lsp.ide.rename.meanings import Position
from xero_lsp.ide.rename.proof import Proof
from xero_lsp.ide.shared.edit.edits import Edit


class MoveProof(Proof):
    def __init__(
        self,
        finder: ProgramFinder,
        groups: list[ModuleGroup],
        edits: Mapping[Source, Sequence[Edit]],
        carried: Mapping[ModuleGroup, list[Carried]],
    ) -> None:
        super().__init__(finder, groups, edits)
        self._carried = carried
        self._by_unit = {one.unit: one for own in carried.values() for one in own}

    def _moved_units(self, group: ModuleGroup) -> dict[Unit, Unit]:
        return {
            one.unit: copy.unit_at(one.new_end(one.unit.start + len(one.unit.item.value.text)) - 1)
            for one in self._carried.get(group, ())
            if (copy := self.trial.counterpart(group, one.target))
        }

    def _future_end(self, module: Module, offset: int) -> Position:
        if carried := self._by_unit.get(module.unit_at(max(offset - 1, 0))):
            return self._future_of(carried.target)[0], carried.new_end(offset)
        return super()._future_end(module, offset)
