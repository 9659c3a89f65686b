"""The mentions of a unit, and those that stand under a cursor."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from xero_core.sema.analysis.mentions import Mention, Role, mentions_of
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Alias
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_lsp.ide.shared.find.specialisations import mentions_in_specialisations
from xero_lsp.ide.shared.find.undecided import undecided_names
from xero_lsp.ide.shared.find.written import nodes_covering

_START = attrgetter("start")


class Pointed(NamedTuple):
    """A name, operator or bracket. It has several mentions if it stands for several overloads, as in a `use`."""

    span: Span
    mentions: list[Mention]


def mentions_at(module: Module, offset: int) -> Pointed | None:
    """The mentions that cover `offset`, or else those of the name that ends there."""
    if found := _mentions_covering(module, offset):
        return found
    found = _mentions_covering(module, offset - 1) if offset > 0 else None
    return found if found and is_name(found.span.text) else None


def candidates_at(module: Module, offset: int) -> Pointed | None:
    """All that the name at `offset` might mean, if it stands for no one symbol.

    Those are the overloads of a call, or the members that the module's own uses of a generic function reach.
    """
    unit = module.unit_at(offset)
    for name, node in undecided_names(unit).items():
        if name.start <= offset - unit.start <= name.end:
            mentions = _candidates(unit, name, node)
            return Pointed(unit.span_of(name), mentions) if mentions else None
    return None


def nodes_at(unit: Unit, offset: int) -> list[typed.Node]:
    """The typed nodes that cover the character at `offset` in the file, outermost first."""
    relative = offset - unit.start
    return nodes_covering(unit, relative, relative + 1)


def _mentions_covering(module: Module, offset: int) -> Pointed | None:
    unit = module.unit_at(offset)
    base = unit.start
    mentions = mentions_in(unit)
    after = bisect_right(mentions, offset - base, key=_START)
    if after == 0 or mentions[after - 1].end <= offset - base:
        return None
    last = mentions[after - 1]
    span = Span(module.source, base + last.start, base + last.end)
    return Pointed(span, mentions[bisect_left(mentions, last.start, key=_START) : after])


def _candidates(unit: Unit, name: nodes.Name, node: typed.Expression) -> list[Mention]:
    if isinstance(node, typed.UnresolvedCall):
        return [Mention(name.start, name.end, each.function, Role.READ, each) for each in node.candidates]
    specialised = mentions_in_specialisations(unit, unit.module.units)
    return list({mention.symbol: mention for mention in specialised if mention.start == name.start}.values())


def is_name(mentioned: str) -> bool:
    """Whether the text of a mention is a name, rather than an operator or a bracket."""
    return mentioned.replace("@", "_").replace("_", "a").isalnum()


def mentions_in(unit: Unit) -> list[Mention]:
    """The unit's mentions in order. In `use a::b as c`, the name `c` mentions whatever `b` does, and not the alias."""
    mentions = mentions_of(unit)
    new_names = {nodes.segments(one.path)[-1].start: name for one in unit.aliases if (name := one.syntax.alias)}
    if not new_names:
        return mentions
    paths = [mention for mention in mentions if not isinstance(mention.symbol, Alias)]
    renamed = [
        one._replace(start=name.start, end=name.end)
        for one in paths
        if (name := new_names.get(one.start)) and name.text
    ]
    return sorted(paths + renamed, key=lambda mention: mention.start)


def renaming_alias(module: Module, name: str) -> Alias | None:
    """The `use ... as name` of the module."""
    return next((one for one in module.names.find(name) if isinstance(one, Alias) and one.syntax.alias), None)
