"""What becomes of a `use` when a symbol that it names is renamed.

`use shapes::area` brings in everything called `area`. If one overload becomes `size`, the module keeps that `use` for
the others, gets `use shapes::size`, or both, by what it calls.
"""

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Alias
from xero_core.syntax import nodes
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import use_insertion
from xero_lsp.ide.shared.find.occurrences import Occurrence
from xero_lsp.ide.shared.find.syntax_walk import nodes_of


def edits_of_use(alias: Alias, occurrence: Occurrence, new_name: str, namesakes: list[Occurrence]) -> list[Edit]:
    """`namesakes` are the occurrences, in the same module, of all symbols that have the old name."""
    _, span, renamed = occurrence
    in_place = Edit(span.start, span.end, new_name)
    others = {one.symbol for one in mentions_of(alias.unit) if one.start == renamed.start} - {renamed.symbol}
    if not others:
        return [in_place]
    used = {
        mention.symbol
        for unit, name, mention in namesakes
        if not unit.is_use and name.text == alias.name and mention.start not in _qualified_names(unit)
    }
    if renamed.symbol not in used:
        return []
    if used.isdisjoint(others):
        return [in_place]
    *home, _ = (segment.text for segment in nodes.segments(alias.path))
    offset, text = use_insertion(alias.module, (*home, new_name))
    # A name given by `as` goes on standing for the symbols that keep the old name.
    respelt = [one.span for one in namesakes if one.mention.symbol is renamed.symbol and not one.unit.is_use]
    uses = {Edit(name.start, name.end, new_name) for name in respelt if name.text == alias.name != span.text}
    return [Edit(offset, offset, text), *uses]


@query
def _qualified_names(unit: Unit) -> set[int]:
    """The start of each name that follows a `::`."""
    paths = (node for node in nodes_of(unit.item.get()) if isinstance(node, nodes.Path))
    return {segment.start for path in paths for segment in path.segments[1:]}
