"""Rewriting the paths in one module when modules, perhaps itself too, get new paths.

A path keeps its manner where it can: one that starts at an alias or at an enclosing module still does. Where
that would make it mean something else, a `Manner` asks for another spelling.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.check import check_unit
from xero_core.sema.mentions import Symbol, mentions_of
from xero_core.sema.modules import Module, ModulePath, Unit
from xero_core.sema.symbols import Alias, Declared
from xero_core.syntax import nodes
from xero_lsp.ide.aliases import renaming_alias
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.imports import use_insertion
from xero_lsp.ide.syntax_walk import nodes_of

NewPath = Callable[[Module], ModulePath]


class Manner(NamedTuple):
    keeps_names: bool = False
    """Whether a module that gets a new name goes on by its old one here, through a `use ... as`."""
    in_full: frozenset[int] = frozenset()
    """The ends of names whose paths are to start from the top."""


def edits_of_paths(module: Module, new_path: NewPath, manner: Manner) -> list[Edit]:
    kept_names: dict[str, ModulePath] = {}
    edits = [
        Edit(unit.start + start, unit.start + end, text)
        for unit in with_checkpoints(module.units)
        if check_unit(unit).findings.imports or check_unit(unit).findings.used_aliases
        for start, end, text in _edits_in(unit, new_path, manner, kept_names)
    ]
    uses = [use_insertion(module, (*path[:-1], f"{path[-1]} as {name}")) for name, path in kept_names.items()]
    return [*(Edit(offset, offset, text) for offset, text in uses), *edits]


def _edits_in(unit: Unit, new_path: NewPath, manner: Manner, kept_names: dict[str, ModulePath]) -> Iterator[Edit]:
    """Adds to `kept_names` those that need a new `use`."""
    symbols = {mention.start: mention.symbol for mention in mentions_of(unit)}
    aliases = {alias.name for alias in check_unit(unit).findings.used_aliases}
    for segments in _paths_in(unit):
        modules = [symbol for name in segments if isinstance(symbol := symbols.get(name.start), Module)]
        head, is_alias = segments[0], segments[0].text in aliases
        is_in_full = bool(manner.in_full) and any(unit.start + name.end in manner.in_full for name in segments)
        if not modules:
            parent = None if is_alias else _parent_with(symbols.get(head.start), unit.module)
            if parent and (is_in_full or not _is_under(new_path(unit.module), new_path(parent))):
                yield Edit(head.start, head.start, "::".join((*new_path(parent), "")))
            continue
        is_used_whole = isinstance(unit.symbol, Alias) and len(modules) == len(segments)
        first = new_path(modules[0])
        if manner.keeps_names and not (is_alias or is_used_whole) and first[-1] != head.text:
            kept_names[head.text], is_alias = first, True
        keeps_name = is_alias and (manner.keeps_names or renaming_alias(unit.module, head.text))
        written = _respelt(modules, is_alias, head.text if keeps_name else None, unit.module, new_path)
        yield from _replaced(segments[: len(modules)], new_path(modules[-1]) if is_in_full else written)
        last = segments[-1]
        if manner.keeps_names and is_used_whole and written[-1] != last.text and last is _name_given_by(unit):
            yield Edit(last.end, last.end, f" as {last.text}")


def _name_given_by(unit: Unit) -> nodes.Name | None:
    return unit.symbol.name_syntax if unit.symbol else None


def _paths_in(unit: Unit) -> Iterator[tuple[nodes.Name, ...]]:
    """The segments of each path, and each name that is in none."""
    if isinstance(unit.symbol, Alias):
        yield nodes.segments(unit.symbol.syntax.path)
        return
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


def _parent_with(symbol: Symbol | None, home: Module) -> Module | None:
    """The module of `symbol`, if `home` sees it as a parent's member."""
    if not isinstance(symbol, Declared) or symbol.unit.symbol is not symbol or symbol.module is home:
        return None
    return symbol.module if _is_under(home.path, symbol.module.path) else None


def _is_under(path: ModulePath, parent: ModulePath) -> bool:
    return path[: len(parent)] == parent
