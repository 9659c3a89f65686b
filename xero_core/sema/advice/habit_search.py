"""Searches the code around a module's syntax errors for the forms of other languages, one stretch at a time.

A search is kept while its stretch's text, its errors and the answers to its questions stay the same. So a key costs
one search, however many errors the file has.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Alias, Field, TypeAlias, TypeSymbol
from xero_core.syntax import nodes
from xero_core.syntax.habits import habits_in
from xero_core.syntax.habits.draft import Draft, Habit

_Answer = TypeVar("_Answer")
_Question = Callable[["_Surroundings", str], _Answer]
_WITH_A_BODY = (nodes.FunctionDeclaration, nodes.TypeDeclaration, nodes.TestDeclaration)


class _Search(NamedTuple):
    habits: list[Habit]
    """Their offsets count from the start of the stretch."""
    answers: dict[tuple[_Question[Any], str], object]


_last_searches: WeakKeyDictionary[Module, dict[tuple[str, tuple[int, ...]], _Search]] = WeakKeyDictionary()
"""Those of each module, by the text searched and the offsets of the errors in that."""


def habits_around(module: Module, errors: list[int], are_selected: bool) -> list[Habit]:
    """`errors` are sorted offsets. One that an earlier stretch explains, as in a long comment, is not searched.

    If they `are_selected`, as for a quick fix, the searches around the others are kept for the next key.
    """
    earlier = _last_searches.get(module, {})
    searches = _last_searches[module] = earlier if are_selected else {}
    found: list[Habit] = []
    explained_to = -1
    for start, end in _stretches(module, errors):
        own = errors[bisect_left(errors, max(start, explained_to + 1)) : bisect_right(errors, end)]
        text, offsets = module.source.text[start:end], tuple([offset - start for offset in own])
        surroundings, search = _Surroundings(module, start, end), earlier.get((text, offsets))
        if search is None or not surroundings.would_give(search):
            search = _Search(list(habits_in(Draft(text, surroundings), offsets)), surroundings.answers)
        searches[text, offsets] = search
        found += [habit.moved(start) for habit in search.habits]
        explained_to = max([explained_to, *[start + habit.reach[1] - 1 for habit in search.habits]])
    return found


def _stretches(module: Module, errors: list[int]) -> Iterator[tuple[int, int]]:
    """The items with errors and their neighbours, since the parser may have cut one foreign statement into several."""
    items, starts = module.tree.items, [*module.tree.starts, len(module.source.text)]
    runs: list[tuple[int, int]] = []
    for offset in errors:
        index = bisect_right(module.tree.starts, offset) - 1
        first = index - (index > 0 and (offset == starts[index] or not _is_seam(items, index)))
        after = index + 1
        while after < min(index + 3, len(items)) and not _is_seam(items, after):
            after += 1
        if runs and (first < runs[-1][1] or (first == runs[-1][1] and not _is_seam(items, first))):
            first, earlier_after = runs.pop()
            after = max(after, earlier_after)
        runs.append((first, after))
    return ((starts[first], starts[after]) for first, after in runs)


def _is_seam(items: list[nodes.Item], index: int) -> bool:
    """Whether a declaration closes just before this item, and another opens with it. No statement spans that."""
    before, item = items[index - 1], items[index]
    return isinstance(before.node, _WITH_A_BODY) and isinstance(item.node, _WITH_A_BODY) and before.text.endswith("}")


def _noted(question: _Question[_Answer]) -> _Question[_Answer]:
    def ask(surroundings: "_Surroundings", about: str) -> _Answer:
        answer = surroundings.answers[question, about] = question(surroundings, about)
        return answer

    return ask


class _Surroundings:
    def __init__(self, module: Module, start: int, end: int) -> None:
        self._module, self._start, self._end = module, start, end
        self.answers: dict[tuple[_Question[Any], str], object] = {}

    def would_give(self, search: _Search) -> bool:
        return all(question(self, about) == answer for (question, about), answer in search.answers.items())

    @_noted
    def declares(self, name: str) -> bool:
        return any(isinstance(one, TypeSymbol | TypeAlias | Alias) for one in self._module.names.find(name))

    @_noted
    def has_type(self, name: str) -> bool:
        return self._type_named(name) is not None

    @_noted
    def closing_brace_of(self, type_name: str) -> int | None:
        symbol = self._type_named(type_name)
        return symbol.unit.start + symbol.syntax.end - 1 - self._start if symbol else None

    @_noted
    def fields_of(self, type_name: str) -> list[str]:
        symbol = self._type_named(type_name)
        return [one.name for one in symbol.member_list.value if isinstance(one, Field)] if symbol else []

    @_noted
    def path_of_module(self, name: str) -> str | None:
        children = self._module.universe.child_names
        return name if name in children(()) else f"xero::{name}" if name in children(("xero",)) else None

    @_noted
    def has_match(self, pattern: str) -> bool:
        return re.search(pattern, self._module.source.text) is not None

    @_noted
    def text_after(self, closer: str) -> str:
        source = self._module.source
        place = source.text.find(closer, self._end)
        return source.text[self._end : source.line_end(source.line_of(place))] if place >= 0 else ""

    @_noted
    def with_line_end(self, indentation: str) -> str:
        return self._module.source.newline + indentation

    def _type_named(self, name: str) -> TypeSymbol | None:
        for symbol in self._module.names.find(name):
            if isinstance(symbol, TypeSymbol):
                return symbol
        return None
