"""Rewriting the paths in one module when modules, perhaps itself too, get new paths.

A path keeps its manner where it can: one that starts at an alias or at an enclosing module still does.
"""

from collections.abc import Callable, Iterator

from xero_core.sema.check import check_unit
from xero_core.sema.mentions import Symbol, mentions_of
from xero_core.sema.modules import Module, ModulePath, Unit
from xero_core.sema.symbols import Declared
from xero_core.syntax import nodes
from xero_lsp.ide.aliases import renaming_alias
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.syntax_walk import nodes_of

NewPath = Callable[[Module], ModulePath]


def edits_of_paths(module: Module, new_path: NewPath) -> list[Edit]:
    return [
        Edit(unit.start + start, unit.start + end, text)
        for unit in module.units
        if check_unit(unit).findings.imports or check_unit(unit).findings.used_aliases
        for start, end, text in _edits_in(unit, new_path)
    ]


def _edits_in(unit: Unit, new_path: NewPath) -> Iterator[Edit]:
    symbols = {mention.start: mention.symbol for mention in mentions_of(unit)}
    aliases = {alias.name for alias in check_unit(unit).findings.used_aliases}
    for segments in _paths_in(unit):
        modules = [symbol for name in segments if isinstance(symbol := symbols.get(name.start), Module)]
        head = segments[0]
        if modules:
            own_name = head.text if head.text in aliases and renaming_alias(unit.module, head.text) else None
            written = _respelt(modules, head.text in aliases, own_name, unit.module, new_path)
            yield from _replaced(segments[: len(modules)], written)
        elif head.text not in aliases and (parent := _lost_parent(symbols.get(head.start), unit.module, new_path)):
            yield Edit(head.start, head.start, "::".join((*new_path(parent), "")))


def _paths_in(unit: Unit) -> Iterator[tuple[nodes.Name, ...]]:
    """The segments of each path, and each name that is in none."""
    covered = 0
    for node in nodes_of(unit.item.value):
        if isinstance(node, nodes.Name | nodes.Path) and node.start >= covered:
            covered = node.end
            yield nodes.segments(node)


def _respelt(
    modules: list[Module], starts_at_alias: bool, own_name: str | None, home: Module, new_path: NewPath
) -> ModulePath:
    """What to write in `home` for the last of `modules`, which the segments of a path now stand for.

    `own_name` is the one after the `as` of that alias.
    """
    target = new_path(modules[-1])
    if starts_at_alias:
        aliased = new_path(modules[0])
        return (own_name or aliased[-1], *target[len(aliased) :]) if _is_under(target, aliased) else target
    left_out = len(modules[-1].path) - len(modules)
    shares_start = left_out < len(target) and target[:left_out] == new_path(home)[:left_out]
    return target[left_out:] if shares_start else target


def _replaced(segments: tuple[nodes.Name, ...], written: ModulePath) -> list[Edit]:
    if len(segments) != len(written):
        return [Edit(segments[0].start, segments[-1].end, "::".join(written))]
    return [Edit(name.start, name.end, text) for name, text in zip(segments, written, strict=True) if name.text != text]


def _lost_parent(symbol: Symbol | None, home: Module, new_path: NewPath) -> Module | None:
    """The module of `symbol`, if `home` sees it as a parent's member and will no longer do so."""
    if not isinstance(symbol, Declared) or symbol.unit.symbol is not symbol or symbol.module is home:
        return None
    parent = symbol.module
    is_lost = _is_under(home.path, parent.path) and not _is_under(new_path(home), new_path(parent))
    return parent if is_lost else None


def _is_under(path: ModulePath, parent: ModulePath) -> bool:
    return path[: len(parent)] == parent
