"""Moves a declaration to another module, together with its namesakes, since overloads in two places do not merge.

`obstacles.py` says what cannot move, `paths.py` respells the names, `layout.py` carries the text over, and `proof.py`
shows that every name still means what it did.
"""

from collections.abc import Iterator
from functools import cache, partial

from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Alias
from xero_core.sema.program import has_entry_point
from xero_core.sema.reports import imports_of
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_lsp.ide.actions.action import Kind, Offer
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.actions.refactorings.move.layout import carry
from xero_lsp.ide.actions.refactorings.move.obstacles import require_movable, require_room
from xero_lsp.ide.actions.refactorings.move.paths import Respelling
from xero_lsp.ide.actions.refactorings.move.proof import MoveProof
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import Nameable
from xero_lsp.ide.shared.edit.refusals import (
    Refusal,
    require_all_found,
    require_no_hard_links,
    require_readable,
)

_MOST_TARGETS = 20


def move_offers(workspace: Workspace, module: Module, start: int, end: int, portable: bool = False) -> Iterator[Offer]:
    """One for each plausible module, if the selection is in the name of a declaration, or the words before it."""
    unit = module.unit_at(start)
    symbol, node = unit.symbol, unit.item.value.node
    if not isinstance(symbol, Nameable) or node is None or module.is_library or symbol.name in ("", "main"):
        return
    if start < unit.start + node.start or end > symbol.span.end:
        return
    finder = workspace.program_finder([module.source.file])
    homes = cache(partial(_homes, finder, module, symbol.name))

    def edits(target: Module) -> dict[Source, list[Edit]]:
        try:
            return _moved(finder, homes(), symbol.name, target, in_full=portable)
        except Refusal as refusal:
            try:
                return _moved(finder, homes(), symbol.name, target, in_full=True)
            except Refusal:
                raise refusal from None

    for target in _targets(finder, module):
        yield Offer(f"Move `{symbol.name}` to `{target.full_name}`", Kind.MOVE, partial(edits, target))


def _targets(finder: ProgramFinder, module: Module) -> list[Module]:
    """The modules that are no programs, with those that `module` imports first. A package's stay within it."""
    imported = imports_of(module)
    package = module.path[:1] if len(module.path) > 1 else ()
    found = [
        other
        for other in finder.group_of(module).modules
        if not (other.is_library or other.is_folder or has_entry_point(other))
        if other.path[: len(package)] == package and all(name.isidentifier() for name in other.path)
        if finder.identity_of(other.source.file) != finder.identity_of(module.source.file)
    ]
    return sorted(found, key=lambda other: (other not in imported, other.path))[:_MOST_TARGETS]


def _homes(finder: ProgramFinder, module: Module, name: str) -> dict[ModuleGroup, Module]:
    """The module as each program that has its file sees it, its own program first."""
    require_all_found(finder, name)
    homes = {finder.group_of(module): module}
    for group in finder.groups_with([module.source.file]):
        if group not in homes and (home := _counterpart(finder, group, module)):
            homes[group] = home
    require_readable(finder, homes, [name])
    for group, home in homes.items():
        require_movable(group, _namesakes(home, name))
    return homes


def _moved(
    finder: ProgramFinder, homes: dict[ModuleGroup, Module], name: str, target: Module, in_full: bool
) -> dict[Source, list[Edit]]:
    """With `in_full`, it adds no `use`, and writes whole paths instead."""
    by_file: dict[str, tuple[Source, list[Edit]]] = {}
    carried = {}
    for group, home in homes.items():
        own_target = _counterpart(finder, group, target)
        if own_target is None:
            program = f"the project `{group.project.name}`" if group.project else "another program"
            raise Refusal(f"{program} has `{home.full_name}` but not `{target.full_name}`")
        units = _namesakes(home, name)
        require_room(units, own_target)
        respelling = Respelling(group, units, own_target, in_full)
        edits = {one: _with_comments(one, own) for one, own in respelling.edits().items()}
        carried[group] = carry(units, own_target, edits)
        for one, own in edits.items():
            by_file.setdefault(finder.identity_of(one.source.file), (one.source, own))
    by_source = dict(by_file.values())
    require_no_hard_links(finder, by_source)
    groups = finder.groups_with([source.file for source in by_source])
    proof = MoveProof(finder, groups, by_source, carried)
    for change in (change for group in groups for change in proof.changes_in(group, group.modules)):
        raise Refusal(change.reason)
    return by_source


def _with_comments(module: Module, edits: list[Edit]) -> list[Edit]:
    kept = keeping_comments(module, edits) if edits else []
    if kept is None:
        raise Refusal(f"a comment in `{module.full_name}` would be lost")
    return kept


def _namesakes(module: Module, name: str) -> list[Unit]:
    units = {symbol.unit for symbol in module.names.find(name) if not isinstance(symbol, Alias)}
    return sorted(units, key=lambda unit: unit.order)


def _counterpart(finder: ProgramFinder, group: ModuleGroup, module: Module) -> Module | None:
    file = finder.identity_of(module.source.file)
    same = [other for other in group.modules if finder.identity_of(other.source.file) == file]
    return module if module in same else next(iter(same), None)
