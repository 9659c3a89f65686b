"""Several additions to one module's `use` lines, and removals from them, as edits that do not overlap."""

from xero_core.sema.model.modules import Module, ModulePath
from xero_core.sema.model.symbols import Alias
from xero_core.source import LINE_END
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import import_insertion, removal_of_uses, use_insertion


class UseLines:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._added: dict[str, ModulePath] = {}
        self.dropped: set[Alias] = set()

    def add(self, path: ModulePath, name: str) -> bool:
        """False if another addition has taken the name."""
        return self._added.setdefault(name, path) == path

    def drop(self, alias: Alias) -> None:
        self.dropped.add(alias)

    def edits(self) -> list[Edit]:
        module, line_end = self._module, self._module.source.newline
        cut = sorted({alias.unit for alias in self.dropped}, key=lambda unit: unit.order)
        removals = [edit for unit in cut for edit in removal_of_uses([a for a in unit.aliases if a in self.dropped])]
        paths = [
            path if path[-1] == name else (*path[:-1], f"{path[-1]} as {name}") for name, path in self._added.items()
        ]
        insertions: list[Edit] = []
        for path in sorted(paths):
            offset, text = import_insertion(module, path)
            if "use " not in text and module.unit_at(offset) in cut:
                offset, text = use_insertion(module, path)
            for removal in removals:
                if removal.start < offset < removal.end or (offset == removal.end and LINE_END.match(text)):
                    offset, text = removal.start, text.strip() + line_end
            if insertions and insertions[-1].start == offset and insertions[-1].text.endswith(line_end * 2):
                insertions[-1] = Edit(offset, offset, insertions[-1].text.removesuffix(line_end))
            insertions.append(Edit(offset, offset, text))
        is_emptied = not insertions and all(set(unit.aliases) <= self.dropped for unit in module.units)
        if removals and is_emptied and (blank := LINE_END.match(module.source.text, removals[-1].end)):
            removals[-1] = removals[-1]._replace(end=blank.end()) if not removals[-1].text else removals[-1]
        return insertions + removals
