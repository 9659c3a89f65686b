"""Rewriting the paths in one module when modules, perhaps itself too, get new paths.

A path keeps its manner where it can: one that starts at an alias or at an enclosing module still does. Where
that would make it mean something else, a `Manner` asks for another spelling.
"""

from collections.abc import Callable, Container, Iterator
from enum import Enum, auto
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from xero_core.interruption import with_checkpoints
from xero_core.sema.analysis.mentions import Symbol, mentions_of
from xero_core.sema.model.modules import Module, ModulePath, Unit
from xero_core.sema.model.symbols import Alias, TopLevelSymbol
from xero_core.sema.semantics import check_unit
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments, lex, token_spans
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import removal_of_uses, use_insertion
from xero_lsp.ide.shared.find.cursor import is_name, renaming_alias
from xero_lsp.ide.shared.find.syntax_walk import nodes_of

NewPath = Callable[[Module], ModulePath]


class Clashes(Enum):
    """What is done about a module's new name, which may be taken in the file."""

    IGNORE = auto()
    KEEP_NAMES = auto()
    """The module goes on by its old name here, through a `use ... as`."""
    DROP_USES = auto()
    """Each `use` that gives a module that name goes, and the paths that started at it are written in full."""


class Manner(NamedTuple):
    clashes: Clashes = Clashes.IGNORE
    in_full: frozenset[int] = frozenset()
    """The ends of names whose paths are to start from the top."""


def edits_of_paths(module: Module, new_path: NewPath, manner: Manner) -> list[Edit]:
    kept_names: dict[str, ModulePath] = {}
    dropped = _clashing_uses(module, new_path) if manner.clashes is Clashes.DROP_USES else {}
    dropped_names = set(dropped.values())
    edits = [
        Edit(unit.start + start, unit.start + end, text)
        for unit in with_checkpoints(module.units)
        if check_unit(unit).findings.imports or check_unit(unit).findings.used_aliases
        for start, end, text in _edits_of_unit(
            unit, partial(_edits_in, unit, new_path, manner, kept_names, dropped_names), dropped
        )
    ]
    uses = [use_insertion(module, (*path[:-1], f"{path[-1]} as {name}")) for name, path in kept_names.items()]
    return [*(Edit(offset, offset, text) for offset, text in uses), *edits]


def _clashing_uses(module: Module, new_path: NewPath) -> dict[Alias, str]:
    """Each `use` whose name would also start or end another module's new path, with the name that it gives now."""
    mentions = (mention for unit in with_checkpoints(module.units) for mention in mentions_of(unit))
    named = {mention.symbol for mention in mentions if isinstance(mention.symbol, Module)}
    clashing = {}
    for alias in (alias for unit in module.units for alias in unit.aliases):
        last = nodes.segments(alias.path)[-1]
        target = next((one.symbol for one in mentions_of(alias.unit) if one.start == last.start), None)
        if isinstance(target, Module):
            name = alias.name if alias.syntax.alias else new_path(target)[-1]
            rivals = [one for one in named if one is not target and (new_path(one) != one.path or name != alias.name)]
            if any(name in (new_path(one)[0], new_path(one)[-1]) for one in rivals):
                clashing[alias] = alias.name
    return clashing


def _edits_of_unit(
    unit: Unit, edits_of: Callable[[Alias | None], Iterator[Edit]], dropped: Container[Alias]
) -> list[Edit]:
    """A grouped `use` stays one if its members still share their prefix. Otherwise each gets a `use` of its own."""
    if not unit.is_use:
        return list(edits_of(None))
    node = unit.item.value.node
    kept = {alias: list(edits_of(alias)) for alias in unit.aliases if alias not in dropped}
    if isinstance(node, nodes.UseGroup):
        in_prefix = {tuple([edit for edit in edits if edit.start < node.prefix.end]) for edits in kept.values()}
        if len(in_prefix) > 1 or any(edit.end > node.prefix.end for edits in in_prefix for edit in edits):
            return [Edit(node.start, node.end, _ungrouped(unit, node, kept))]
    removed = [alias for alias in unit.aliases if alias in dropped]
    cuts = [
        Edit(one.start - unit.start, one.end - unit.start, one.text)
        for one in (removal_of_uses(removed) if removed else [])
    ]
    return [*dict.fromkeys(edit for edits in kept.values() for edit in edits), *cuts]


def _ungrouped(unit: Unit, group: nodes.UseGroup, members: dict[Alias, list[Edit]]) -> str:
    """The group's comments, and then a `use` for each member with its edits made."""
    text = unit.item.value.text
    lines = [text[start:end] for start, end in comments(text, group.start, group.end)]
    for alias, edits in members.items():
        path = nodes.segments(alias.path)
        spelt = {name.start: name.text for name in path}
        new_name = f" as {alias.name}" if alias.syntax.alias else ""
        for start, end, written in edits:
            if start == path[-1].end:
                new_name = written
                continue
            replaced = [name.start for name in path if start <= name.start < end]
            spelt |= dict.fromkeys(replaced, "") | {start: written + ("" if replaced else spelt[start])}
        words = lex("::".join(filter(None, spelt.values()))).texts
        lines.append(f"use {'::'.join(word for word in words if is_name(word))}{new_name}{';' * text.endswith(';')}")
    return unit.module.source.newline.join(lines)


def _edits_in(
    unit: Unit,
    new_path: NewPath,
    manner: Manner,
    kept_names: dict[str, ModulePath],
    dropped_names: set[str],
    use: Alias | None,
) -> Iterator[Edit]:
    """The edits of a unit's paths, or of one `use` in it.

    It adds the names that need a new `use` to `kept_names`. Those in `dropped_names` lose theirs.
    """
    keeps_names = manner.clashes is Clashes.KEEP_NAMES
    symbols = {mention.start: mention.symbol for mention in mentions_of(unit)}
    aliases = {alias.name for alias in check_unit(unit).findings.used_aliases}
    for segments in [nodes.segments(use.path)] if use else paths_in(unit):
        modules = [symbol for name in segments if isinstance(symbol := symbols.get(name.start), Module)]
        head, is_alias = segments[0], segments[0].text in aliases
        is_in_full = bool(manner.in_full) and any(unit.start + name.end in manner.in_full for name in segments)
        if not modules:
            parent = None if is_alias else _parent_with(symbols.get(head.start), unit.module)
            if parent and (is_in_full or not _is_under(new_path(unit.module), new_path(parent))):
                yield Edit(head.start, head.start, "::".join((*new_path(parent), "")))
            continue
        is_used_whole = use is not None and len(modules) == len(segments)
        first = new_path(modules[0])
        if keeps_names and not (is_alias or is_used_whole) and first[-1] != head.text:
            kept_names[head.text], is_alias = first, True
        keeps_name = is_alias and (keeps_names or renaming_alias(unit.module, head.text))
        written = _respelt(modules, is_alias, head.text if keeps_name else None, unit.module, new_path)
        if is_in_full or (is_alias and head.text in dropped_names):
            written = new_path(modules[-1])
        if use and 0 < len(use.prefix) < len(modules) != len(written):
            # It reaches across the brace of a group, which `_ungrouped` will take apart.
            yield Edit(head.start, segments[len(modules) - 1].end, "::".join(written))
        else:
            yield from _replaced(unit.item.value.text, segments[: len(modules)], written)
        last = segments[-1]
        if keeps_names and is_used_whole and written[-1] != last.text and use and last is use.name_syntax:
            yield Edit(last.end, last.end, f" as {last.text}")


def paths_in(unit: Unit) -> Iterator[tuple[nodes.Name, ...]]:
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

    If the path starts at a `use ... as`, `own_name` is the name after the `as`.
    """
    target = new_path(modules[-1])
    if starts_at_alias:
        aliased = new_path(modules[0])
        return (own_name or aliased[-1], *target[len(aliased) :]) if _is_under(target, aliased) else target
    left_out = len(modules[-1].path) - len(modules)
    shares_start = left_out < len(target) and target[:left_out] == new_path(home)[:left_out]
    return target[left_out:] if shares_start else target


def _replaced(text: str, segments: tuple[nodes.Name, ...], written: ModulePath) -> list[Edit]:
    if len(segments) == len(written):
        pairs = zip(segments, written, strict=True)
        return [Edit(name.start, name.end, new) for name, new in pairs if name.text != new]
    start, end = segments[0].start, segments[-1].end
    if not comments(text, start, end):
        return [Edit(start, end, "::".join(written))]
    # Only the names and their `::` change, so that the comments between them stay.
    pieces = []
    leading = iter(written[:-1])
    for name, following in pairwise(segments):
        colons_start, colons_end = next(token_spans(text, name.end))
        new = next(leading, "")
        pieces += [new, text[name.end : colons_start], "::" if new else "", text[colons_end : following.start]]
    return [Edit(start, end, "".join(pieces) + "::".join([*leading, written[-1]]))]


def _parent_with(symbol: Symbol | None, home: Module) -> Module | None:
    """The module of `symbol`, if `home` sees it as a parent's member."""
    if not isinstance(symbol, TopLevelSymbol) or symbol not in symbol.unit.symbols or symbol.module is home:
        return None
    return symbol.module if _is_under(home.path, symbol.module.path) else None


def _is_under(path: ModulePath, parent: ModulePath) -> bool:
    return path[: len(parent)] == parent
