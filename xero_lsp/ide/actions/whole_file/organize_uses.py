"""Drops the unused and repeated `use`s, and sorts the others by path, where the first of them stands."""

from contextlib import ExitStack
from typing import NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.sema.model.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.documentation import script_line_end
from xero_core.syntax.lexer import comments
from xero_lsp.ide.actions.verification import EVERYWHERE, mends
from xero_lsp.ide.shared.edit.edits import Edit, trial
from xero_lsp.ide.shared.edit.imports import meaning_of_alias, path_of_use, removal_of_uses
from xero_lsp.ide.shared.edit.lines import removal, starts_line

_Use = nodes.Use | nodes.UseGroup


class _Entry(NamedTuple):
    """A `use` with the comments that move with it."""

    order: tuple[tuple[str, ...], str]
    start: int
    end: int


def with_uses_organized(module: Module) -> str:
    """The module's text afterwards. A syntax error prevents it, since it may hide where a name is used."""
    if any(item.problems for item in module.tree.items):
        return module.source.text
    with ExitStack() as trials:
        # Dropping one may leave another unused, through which its path led.
        while (edits := _dropping(module)) and mends(module, edits, module_diagnostics(module, advise=EVERYWHERE), []):
            trials.enter_context(trial({module: edits}))
        for step in (_sorting_groups, _sorting_lines):
            trials.enter_context(trial({module: step(module)}))
        return module.source.text


def _dropping(module: Module) -> list[Edit]:
    unused = {one.span.start for one in module_diagnostics(module) if one.code is Code.UNUSED_NAME}
    seen, edits = set(), []
    for unit in module.units:
        dropped = []
        for alias in unit.aliases:
            if meaning_of_alias(alias) in seen or unit.start + alias.name_syntax.start in unused:
                dropped.append(alias)
            seen.add(meaning_of_alias(alias))
        edits += removal_of_uses(dropped) if dropped else []
    return edits


def _sorting_groups(module: Module) -> list[Edit]:
    """Sorts the names between braces, unless a comment stands among them, which would end up beside another name."""
    return [
        Edit(base + place.start, base + place.end, item.text[member.start : member.end])
        for item, base in zip(module.tree.items, module.tree.starts, strict=True)
        if isinstance(group := item.node, nodes.UseGroup) and not comments(item.text, group.start, group.end)
        for place, member in zip(group.members, sorted(group.members, key=_order_of), strict=True)
    ]


def _sorting_lines(module: Module) -> list[Edit]:
    source, entries = module.source, _entries(module)
    if len(entries) < 2:
        return []
    lines = [source.text[start:end] for _, start, end in sorted(entries)]
    # The first run of `use`s is replaced as a whole, and the later ones are taken out.
    runs = [[entries[0].start, entries[0].end]]
    for _, start, end in entries[1:]:
        if source.text[runs[-1][1] : start].strip():
            runs.append([start, end])
        runs[-1][1] = end
    start, end = runs[0]
    line_end = source.newline
    line, column = source.line_and_column(end)
    # What follows on the line must not become part of a comment, or of a `use` without its `;`.
    rest = source.line_text(line)[column:]
    ending, blanks = (line_end, len(rest) - len(rest.lstrip())) if rest.strip() else ("", 0)
    return [Edit(start, end + blanks, line_end.join(lines) + ending), *(removal(source, *run) for run in runs[1:])]


def _entries(module: Module) -> list[_Entry]:
    source, items, entries = module.source, module.tree.items, list[_Entry]()
    for index, (item, base) in enumerate(zip(items, module.tree.starts, strict=True)):
        if not isinstance(use := item.node, _Use):
            continue
        if index == 0:
            start = _below_documentation(source, use.start)
        elif isinstance(items[index - 1].node, _Use):
            start = _start_of_comments(source, entries[-1].end, base + use.start, takes_all=True)
        else:
            start = _start_of_comments(source, base, base + use.start, takes_all=False)
        end = base + use.end
        for comment in comments(source.text, end, base + len(item.text) + _start_of(items[index + 1])):
            if source.line_of(comment.start) == source.line_of(end):
                end = comment.end
        entries.append(_Entry(_order_of(use), start, end))
    return entries


def _start_of(item: nodes.Item) -> int:
    return item.node.start if item.node else len(item.text)


def _start_of_comments(source: Source, floor: int, start: int, takes_all: bool) -> int:
    """Where the comments above the `use` at `start` begin: all from `floor` on, or those that no blank line parts."""
    for comment in reversed(comments(source.text, floor, start)):
        is_adjacent = source.line_of(start) - source.line_of(comment.end) <= 1 and starts_line(source, comment.start)
        if not takes_all and not is_adjacent:
            break
        start = comment.start
    return start


def _below_documentation(source: Source, start: int) -> int:
    """Where the file's first item begins. The first comments document the module, and stay on top, below any `#!`."""
    first = _start_of_comments(source, 0, start, takes_all=False)
    documentation = script_line_end(source.text)
    return first if documentation < first and comments(source.text, documentation, first) else start


def _order_of(use: _Use) -> tuple[tuple[str, ...], str]:
    return path_of_use(use), use.alias.text if isinstance(use, nodes.Use) and use.alias else ""
