"""What a `use` could bring into a module, and where that `use` goes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from xero_core.sema.model.modules import Module, ModulePath, Universe
from xero_core.sema.model.symbols import Alias, Constant, Declared, Function, Macro, TypeAlias, TypeSymbol
from xero_core.sema.program import has_entry_point
from xero_core.sema.semantics import containers_at_path, is_private, meanings_of_name
from xero_core.source import LINE_END
from xero_core.syntax import nodes
from xero_core.syntax.documentation import script_line_end
from xero_core.syntax.lexer import BYTE_ORDER_MARK, comments
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import after_trailing_comment, removal

Nameable = Function | TypeSymbol | TypeAlias | Macro | Constant
"""What another module can name, or bring in with a `use`."""

_Use = nodes.Use | nodes.UseGroup


class Importable(NamedTuple):
    path: ModulePath
    symbols: tuple[Declared | Module, ...]
    """All that `use path` brings in, such as each overload of a function."""

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def full_name(self) -> str:
        return "::".join(self.path)


class Access(NamedTuple):
    """How a module can come to name something: by writing `spelling`, once it has a `use` of `needs_use`, if any."""

    spelling: str
    needs_use: ModulePath


class Insertion(NamedTuple):
    offset: int
    text: str


def importables(module: Module, name: str | None = None) -> Iterator[Importable]:
    """The members and submodules of the library and the project that `module` cannot yet name by a bare name.

    With `name`, only those called so. None of them would change what a name in `module` means.
    """
    for other in _modules_under(module.universe, ()):
        if other is module:
            continue
        if len(other.path) > 1 and name in (None, other.name) and _is_free(module, other.name, (other,)):
            yield Importable(other.path, (other,))
        for member in [name] if name else dict.fromkeys(symbol.name for symbol in other.names):
            found = tuple(one for one in other.names.find(member) if isinstance(one, Nameable))
            if found and not is_private(other, member) and _is_free(module, member, found):
                yield Importable((*other.path, member), found)


def access_to(module: Module, importable: Importable, portable: bool) -> Access:
    """How to name the importable. Portable code imports its module, as upstream allows an alias only before `::`."""
    target = importable.symbols[0]
    if not portable or isinstance(target, Module):
        return Access(importable.name, importable.path)
    home = target.module
    spelling = f"{home.name}::{importable.name}"
    known = next(iter(containers_at_path(module, (nodes.Name(0, 0, home.name),))), None)
    # Upstream does not let a path start inside a package, as one to a sibling could.
    if known is not None and known.module is home and known.alias is not None:
        return Access(spelling, ())
    if known is None and _is_free(module, home.name, (home,)):
        return Access(spelling, home.path)
    return Access(importable.full_name, ())


def import_insertion(module: Module, path: ModulePath) -> Insertion:
    """The last name of `path`, in order in a group that has the rest as its prefix; or else a line of its own."""
    for item, start in zip(module.tree.items, module.tree.starts, strict=True):
        group = item.node
        if (
            isinstance(group, nodes.UseGroup)
            and group.members
            and not item.problems
            and path_of_use(group) == path[:-1]
        ):
            earlier = [member for member in group.members if path_of_use(member) < path[-1:]]
            if earlier:
                return Insertion(start + earlier[-1].end, f", {path[-1]}")
            return Insertion(start + group.members[0].start, f"{path[-1]}, ")
    return use_insertion(module, path)


def use_insertion(module: Module, path: ModulePath) -> Insertion:
    """A line `use path`: in order among the uses that open the file, or else under its introductory comment."""
    source, tree = module.source, module.tree
    line_end = source.newline
    opening = takewhile(lambda pair: isinstance(pair[0].node, _Use), zip(tree.items, tree.starts, strict=True))
    uses = [(item, start, item.node) for item, start in opening if isinstance(item.node, _Use)]
    line = f"use {'::'.join(path)}"
    if not uses:
        offset = _below_introduction(tree.items[0])
        return Insertion(offset, line + line_end * (1 if LINE_END.match(source.text, offset) else 2))

    if uses[0][0].text.endswith(";"):
        line += ";"
    earlier = [start + use.end for _, start, use in uses if path_of_use(use) < path]
    if not earlier:
        return Insertion(uses[0][2].start, line + line_end)
    return Insertion(after_trailing_comment(source, earlier[-1]), line_end + line)


def removal_of_uses(aliases: list[Alias]) -> list[Edit]:
    """The edits that take these names out of their one `use`, or remove it if they are all of its names."""
    unit = aliases[0].unit
    node, text = unit.item.value.node, unit.item.value.text
    assert node is not None
    if len(aliases) == len(unit.aliases):
        source, start, end = unit.span_of(node)
        kept = [source.text[one.start : one.end] + source.newline for one in comments(source.text, start, end)]
        whole = removal(source, start, end)
        return [whole._replace(text="".join(kept)) if kept else whole]
    last_kept = next(one for one in reversed(unit.aliases) if one not in aliases).syntax
    cuts = []
    for before, member, after in zip([None, *unit.aliases], unit.aliases, [*unit.aliases[1:], None], strict=False):
        if member in aliases and after and member.syntax.start < last_kept.start:
            cuts.append((member.syntax.start, after.syntax.start))
        elif member in aliases and before:
            cuts.append((before.syntax.end, member.syntax.end))
    line_end = unit.module.source.newline
    return [
        Edit(
            unit.start + start,
            unit.start + end,
            "".join(f" {text[slice(*one)]}{line_end}" for one in comments(text, start, end)),
        )
        for start, end in cuts
    ]


def path_of_use(use: _Use) -> ModulePath:
    return tuple(segment.text for segment in nodes.segments(use.path if isinstance(use, nodes.Use) else use.prefix))


def meaning_of_alias(alias: Alias) -> tuple[str, ModulePath]:
    """A key that is the same for a `use` and for one that repeats it."""
    return alias.name, tuple(segment.text for segment in nodes.segments(alias.path))


def _modules_under(universe: Universe, path: ModulePath) -> Iterator[Module]:
    """The modules below `path` at any depth, without programs, which are not meant to be imported."""
    # A folder that repeats a name of its path may be a link that leads in a circle.
    for name in universe.child_names(path):
        child = universe.find_module((*path, name)) if name.isidentifier() and path.count(name) < 2 else None
        if child is None:
            continue
        if not has_entry_point(child):
            yield child
        yield from _modules_under(universe, child.path)


def _is_free(module: Module, name: str, symbols: tuple[Declared | Module, ...]) -> bool:
    if any(isinstance(own, Alias) for own in module.names.find(name)):
        return False
    taken = {type(symbol) for meaning in meanings_of_name(module, name) for symbol in meaning.symbols}
    return taken.isdisjoint(map(type, symbols))


def _below_introduction(first: nodes.Item) -> int:
    """The offset after the last blank line among the file's leading comments. Later ones document the first item."""
    text = first.text
    top = script_line_end(text) or int(text.startswith(BYTE_ORDER_MARK))
    code_start = first.node.start if first.node else len(text)
    found = comments(text, 0, code_start)
    gaps = zip([each.end for each in found], [*(each.start for each in found[1:]), code_start], strict=False)
    line_ends = [list(LINE_END.finditer(text, start, end)) for start, end in gaps]
    return next((ends[-1].end() for ends in reversed(line_ends) if len(ends) > 1), top)
