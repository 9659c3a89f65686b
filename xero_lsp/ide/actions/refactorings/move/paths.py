"""The names and `use` lines that a move changes: those that lead to the declaration, and those written inside it."""

from collections import defaultdict
from collections.abc import Iterator

from xero_core.interruption import with_checkpoints
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, ModulePath, Unit
from xero_core.sema.model.symbols import Alias, Declared, Macro, TopLevelSymbol
from xero_core.sema.semantics import check_unit, containers_at_path, meanings_of_name
from xero_core.syntax import nodes
from xero_core.workspace.program_finder import ModuleGroup
from xero_lsp.ide.actions.refactorings.move.use_lines import UseLines
from xero_lsp.ide.rename.module_paths import paths_in
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.find.cursor import mentions_in
from xero_lsp.ide.shared.find.specialisations import mentions_in_specialisations
from xero_lsp.ide.shared.find.syntax_walk import nodes_of
from xero_lsp.ide.shared.find.undecided import undecided_names

_Named = Declared | Module
_Segments = tuple[nodes.Name, ...]


def symbols_named_in(unit: Unit, group: ModuleGroup) -> dict[int, list[_Named]]:
    """The modules and the members of modules that each name of the unit may stand for, by the name's start."""
    mentions = mentions_in(unit)
    if isinstance(unit.symbol, Macro):
        mentions = mentions + mentions_in_specialisations(unit, group.units)
    meant = [(mention.start, mention.symbol) for mention in mentions]
    for name, node in undecided_names(unit).items():
        if isinstance(node, typed.UnresolvedCall):
            meant += [(name.start, candidate.function) for candidate in node.candidates]
    written = {name.start for segments in paths_in(unit) for name in segments} - _members_in(unit)
    named = defaultdict(list)
    for start, symbol in meant:
        is_member = isinstance(symbol, TopLevelSymbol) and symbol in symbol.unit.symbols
        if start in written and isinstance(symbol, _Named) and (is_member or isinstance(symbol, Module)):
            named[start].append(symbol)
    return named


class Respelling:
    """The edits of every module, as if the moved units stayed where they are but meant what they do in the target."""

    def __init__(self, group: ModuleGroup, units: list[Unit], target: Module, in_full: bool) -> None:
        self._group, self._units, self._target, self._in_full = group, units, target, in_full
        self._home, self._name = units[0].module, units[0].symbols[0].name
        self._edits: dict[Module, list[Edit]] = {self._home: [], target: []}
        self._uses = {module: UseLines(module) for module in group.modules}
        self._lost_heads: dict[Unit, set[int]] = defaultdict(set)
        """The start of each path that no longer begins with the name that it did."""

    def edits(self) -> dict[Module, list[Edit]]:
        for module in self._group.modules:
            aliases = [one for unit in module.units for one in unit.aliases if self._leads_to_moved(one)]
            names = {self._name, *[alias.name for alias in aliases]}
            for unit in with_checkpoints(module.units):
                if unit in self._units or (not unit.is_use and any(name in unit.item.value.text for name in names)):
                    self._respell(unit)
            for alias in aliases:
                self._redirect(alias)
        for module, uses in self._uses.items():
            for alias in self._idle_aliases(module):
                uses.drop(alias)
            if own := uses.edits():
                self._edits.setdefault(module, []).extend(own)
        return self._edits

    def _respell(self, unit: Unit) -> None:
        named = symbols_named_in(unit, self._group)
        for segments in paths_in(unit):
            meant = [named.get(name.start, []) for name in segments]
            index = next((index for index, symbols in enumerate(meant) if any(map(self._is_moved, symbols))), None)
            if index is not None:
                self._respell_moved(unit, segments[: index + 1])
            elif unit in self._units and meant[0]:
                self._respell_for_target(unit, segments, meant)

    def _respell_moved(self, unit: Unit, segments: _Segments) -> None:
        """For a path that leads to what moves."""
        module, head = unit.module, segments[0]
        if unit in self._units or module is self._target:
            is_declaration = unit.symbol is not None and unit.symbol.name_syntax.start == head.start
            is_full = self._in_full and len(segments) > 1
            if not is_declaration:
                self._write(unit, segments, (*self._target.path, self._name) if is_full else (self._name,))
        elif len(segments) > 1:
            self._write(unit, segments, (*self._spelling_of_target(module), self._name))
        elif not any(isinstance(one, Alias) and self._leads_to_moved(one) for one in module.names.find(head.text)):
            if self._in_full:
                self._write(unit, segments, (*self._target.path, self._name))
            else:
                self._uses[module].add((*self._target.path, self._name), self._name)

    def _respell_for_target(self, unit: Unit, segments: _Segments, meant: list[list[_Named]]) -> None:
        """For a path in the moved text that leads elsewhere."""
        head, symbol, target = segments[0], meant[0][0], self._target
        own = next((index for index, symbols in enumerate(meant) if _is_member_of(symbols, target)), None)
        path = symbol.path if isinstance(symbol, Module) else (*symbol.module.path, symbol.name)
        if own is not None:
            name = meant[own][0].name
            self._write(unit, segments[: own + 1], (*target.path, name) if self._in_full else (name,))
        elif not isinstance(symbol, Module) and symbol.module.declares_builtins:
            return
        elif symbol not in (rivals := _meanings(target, head.text)):
            is_free = not (self._in_full or rivals or target.names.find(head.text))
            if not (is_free and self._uses[target].add(path, head.text)):
                self._write(unit, segments[:1], path)

    def _redirect(self, alias: Alias) -> None:
        uses = self._uses[alias.module]
        uses.drop(alias)
        others = (
            [unit for unit in alias.module.units if unit not in self._units] if alias.module is self._home else None
        )
        if alias.module is not self._target and (others is None or self._is_needed(alias, others)):
            uses.add((*self._target.path, self._name), alias.name)

    def _spelling_of_target(self, module: Module) -> ModulePath:
        """The target's own name, if it has that name in the module or can be given it; else its whole path."""
        target = self._target
        rivals = _meanings(module, target.name)
        is_free = not (rivals or self._in_full or module.names.find(target.name))
        is_named = rivals[:1] == [target] or (is_free and self._uses[module].add(target.path, target.name))
        return (target.name,) if is_named else target.path

    def _write(self, unit: Unit, segments: _Segments, path: ModulePath) -> None:
        if tuple([name.text for name in segments]) != path:
            edit = Edit(unit.start + segments[0].start, unit.start + segments[-1].end, "::".join(path))
            self._edits.setdefault(unit.module, []).append(edit)
            self._lost_heads[unit].update([segments[0].start] if path[0] != segments[0].text else [])

    def _idle_aliases(self, module: Module) -> Iterator[Alias]:
        """Those that only the moved text, or a path that is now written in another way, had a use for."""
        touched = [unit for unit in (*self._units, *self._lost_heads) if unit.module is module]
        touched += [alias.unit for alias in self._uses[module].dropped]
        staying = [unit for unit in module.units if unit not in self._units] if touched else []
        for alias in dict.fromkeys(alias for unit in touched for alias in check_unit(unit).findings.used_aliases):
            if alias.module is module and not self._is_needed(alias, staying):
                yield alias

    def _is_needed(self, alias: Alias, staying: list[Unit]) -> bool:
        dropped = self._uses[alias.module].dropped
        if alias.module is self._target:
            staying = [*staying, *self._units]
        for unit in (one for one in staying if alias.name in one.item.value.text):
            is_user = unit in self._units or isinstance(unit.symbol, Macro)
            if is_user or alias in check_unit(unit).findings.used_aliases:
                used = [nodes.segments(one.path) for one in unit.aliases if one not in dropped]
                heads = [segments[0] for segments in (used if unit.is_use else paths_in(unit))]
                if any(head.text == alias.name and head.start not in self._lost_heads.get(unit, ()) for head in heads):
                    return True
        return False

    def _leads_to_moved(self, alias: Alias) -> bool:
        last = nodes.segments(alias.path)[-1]
        mentions = mentions_in(alias.unit) if last.text == self._name else []
        return any(one.start == last.start and self._is_moved(one.symbol) for one in mentions)

    def _is_moved(self, symbol: object) -> bool:
        return isinstance(symbol, TopLevelSymbol) and symbol.unit in self._units and symbol in symbol.unit.symbols


def _meanings(module: Module, name: str) -> list[_Named]:
    """All that the name stands for in the module, alone or at the start of a path."""
    meanings = (*containers_at_path(module, (nodes.Name(0, 0, name),)), *meanings_of_name(module, name))
    return [symbol for meaning in meanings for symbol in meaning.symbols]


def _is_member_of(symbols: list[_Named], module: Module) -> bool:
    return any(not isinstance(symbol, Module) and symbol.module is module for symbol in symbols)


def _members_in(unit: Unit) -> set[int]:
    """The start of each name after a dot, where a function of the library is found without any `use`."""
    return {node.name.start for node in nodes_of(unit.item.value) if isinstance(node, nodes.Member)}
