"""Completion. `slots.py` tells what kind of word fits at the cursor; the sources for that kind give candidates,
`ranking.py` picks the best, and `items.py` describes only those.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from xero_core.sema.model.modules import Module
from xero_core.source import Span
from xero_lsp.ide.completion.candidates import Candidate, Request
from xero_lsp.ide.completion.items import Item, item_for, told_apart
from xero_lsp.ide.completion.keywords import keywords, special_methods
from xero_lsp.ide.completion.members import members, missing_fields
from xero_lsp.ide.completion.names import argument_names, bare_names, module_names, needs_argument_name
from xero_lsp.ide.completion.paths import expected_variants, qualified_names
from xero_lsp.ide.completion.ranking import best_of
from xero_lsp.ide.completion.slots import SlotKind, slot_at
from xero_lsp.ide.shared.find.while_typing.typing_point import typing_point

MOST_ITEMS = 150

_Source = Callable[[Request], Iterator[Candidate]]

_SOURCES: dict[SlotKind, tuple[_Source, ...]] = {
    SlotKind.STATEMENT: (bare_names, keywords),
    SlotKind.VALUE: (bare_names, expected_variants, argument_names, keywords),
    SlotKind.PATTERN: (bare_names, expected_variants, keywords),
    SlotKind.TYPE: (bare_names,),
    SlotKind.USE: (module_names,),
    SlotKind.MEMBER: (members,),
    SlotKind.FIELD: (missing_fields,),
    SlotKind.DECLARATION: (keywords,),
    SlotKind.FUNCTION_KEYWORD: (keywords,),
    SlotKind.METHOD_NAME: (special_methods,),
    SlotKind.LOOP_IN: (keywords,),
    SlotKind.GUARD: (keywords,),
    SlotKind.IS: (keywords,),
    SlotKind.ELSE: (keywords,),
}


class Completions(NamedTuple):
    word: Span
    """The whole word at the cursor, which may be empty."""
    items: list[Item]
    """The items, best first."""
    is_partial: bool
    """Whether typing on may bring items that are not here."""


def completions_at(module: Module, offset: int, portable: bool = False) -> Completions | None:
    point = typing_point(module, offset)
    slot = slot_at(point)
    if slot is None:
        return None
    request = Request(point, slot, portable)
    if slot.qualifier:
        is_path = bare_names in _SOURCES[slot.kind] or slot.kind is SlotKind.USE
        sources: tuple[_Source, ...] = (qualified_names,) if is_path else ()
    elif slot.kind is SlotKind.VALUE and needs_argument_name(request):
        sources = (argument_names,)
    else:
        sources = _SOURCES[slot.kind]
    candidates = [candidate for source in sources for candidate in source(request)]
    awaits_imports = bare_names in sources and not point.prefix
    items = [item_for(request, candidate) for candidate in best_of(request, candidates, MOST_ITEMS)]
    items = told_apart(items)
    word = Span(module.source, point.unit.start + point.word.start, point.unit.start + point.word.end)
    return Completions(word, items, awaits_imports or len(candidates) > MOST_ITEMS)
