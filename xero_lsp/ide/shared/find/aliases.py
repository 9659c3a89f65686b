"""After `use a::b as c`, the name `c` stands for whatever `b` does, in the `use` too."""

from xero_core.sema.analysis.mentions import Mention, mentions_of
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import Alias
from xero_core.syntax import nodes


def mentions_in(unit: Unit) -> list[Mention]:
    """In order. None is of an `Alias`."""
    mentions, alias = mentions_of(unit), unit.symbol
    if not isinstance(alias, Alias) or (name := alias.syntax.alias) is None:
        return mentions
    path = [mention for mention in mentions if mention.symbol is not alias]
    last = nodes.segments(alias.syntax.path)[-1]
    targets = [mention for mention in path if mention.start == last.start and name.text]
    return path + [target._replace(start=name.start, end=name.end) for target in targets]


def renaming_alias(module: Module, name: str) -> Alias | None:
    """The `use ... as name` of the module."""
    return next((one for one in module.names.find(name) if isinstance(one, Alias) and one.syntax.alias), None)
