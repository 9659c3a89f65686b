"""One symbol in all the programs that have its file. Each of those checks the file anew, with symbols of its own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.mentions import Role, Symbol
from xero_core.sema.model.modules import Module, Unit
from xero_core.source import FileId
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_lsp.ide.shared.find.cursor import mentions_at
from xero_lsp.ide.shared.find.occurrences import home_of, is_confined_to_file, units_to_search


class View(NamedTuple):
    """Some symbols as one group of modules has them."""

    group: ModuleGroup
    symbols: list[Symbol]

    @property
    def units(self) -> list[Unit]:
        """The units that can mention the symbols."""
        if not all(map(is_confined_to_file, self.symbols)):
            return self.group.units
        found = (unit for symbol in self.symbols for unit in units_to_search(symbol, lambda: self.group.units))
        return list(dict.fromkeys(found))


def views_of(finder: ProgramFinder, module: Module, symbols: Sequence[Symbol]) -> list[View]:
    """The symbols as each group has them. That of `module` comes first, and alone has those of the library."""
    own = finder.group_of(module)
    shared = [symbol for symbol in symbols if not is_confined_to_file(symbol) and not home_of(symbol).is_library]
    files = {home_of(symbol).source.file for symbol in shared}
    groups = finder.groups_with([*files, *_files_under(own, shared)]) if shared else []
    others = [View(group, list(counterparts(finder, group, shared))) for group in groups if group is not own]
    in_own = dict.fromkeys([*symbols, *counterparts(finder, own, shared)])
    return [View(own, list(in_own)), *(view for view in others if view.symbols)]


def counterparts(finder: ProgramFinder, group: ModuleGroup, symbols: Sequence[Symbol]) -> Iterator[Symbol]:
    """What the group declares where `symbols` are declared. It may have a file under several names, or not at all."""
    by_file = defaultdict(list)
    for module in group.modules if symbols else ():
        by_file[finder.identity_of(module.source.file)].append(module)
    for symbol in with_checkpoints(symbols):
        if isinstance(symbol, Module) and (same := group.universe.find_module(symbol.path)):
            # One that is only a folder is not among the group's modules.
            yield from [same] if same.source.file == symbol.source.file else []
        for module in by_file[finder.identity_of(home_of(symbol).source.file)]:
            if isinstance(symbol, Module):
                yield module
            elif module is symbol.unit.module:
                yield symbol
            elif pointed := mentions_at(module, symbol.span.start):
                yield from (mention.symbol for mention in pointed.mentions if mention.role is Role.DECLARATION)


def _files_under(group: ModuleGroup, symbols: Sequence[Symbol]) -> list[FileId]:
    """The files under the modules among `symbols`. A folder's module is in every program that has one of them."""
    paths = [symbol.path for symbol in symbols if isinstance(symbol, Module)]
    return [place.file for place in group.places if any(place.path[: len(path)] == path for path in paths)]
