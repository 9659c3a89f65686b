"""Parses again only a window of items around an edit.

The window runs from one anchor (see `ItemParser`) to another. What lies outside it parses as before, because an item
depends only on its own text, on the text up to the `_horizon` of the next anchor, on which of its braces the file
leaves unclosed, and on what the tree's `glances` list.
"""

from bisect import bisect_left, bisect_right
from itertools import islice
from typing import Final

from xero_core.diagnostics.record import Problem
from xero_core.source import LINE_END, Source
from xero_core.syntax.lexer import lex, token_spans
from xero_core.syntax.look_alikes import as_ascii
from xero_core.syntax.nodes import Item, SyntaxTree
from xero_core.syntax.parser.balance import Brace, braces_of, unclosed
from xero_core.syntax.parser.items import ItemParser
from xero_core.syntax.parser.layout import is_in_first_column
from xero_core.syntax.parser.reuse import changed_stretch, with_old_items
from xero_core.syntax.parser.runaway import runaway_nesting

_LONGEST_PEEK: Final = 3


def reparse(source: Source, previous: SyntaxTree) -> SyntaxTree:
    start, old_end = changed_stretch(previous.source.text, source.text)
    glancing = [item for item, seen in previous.glances if start <= _horizon(previous.source.text, seen)]
    first = _anchor_before(previous, min([start, *glancing]))
    last = _anchor_from(previous, max(bisect_left(previous.starts, old_end), first + 1))
    growth = len(source.text) - len(previous.source.text)
    if too_deep := runaway_nesting(source.text, previous.starts[first], _end_of(previous, last) + growth):
        return refused(source, too_deep, previous.is_builtins)
    while True:
        window = _Window(source, previous, first, last)
        if (brace := window.first_affected_brace()) is not None:
            first = _anchor_before(previous, brace)
        elif tree := window.parse():
            return tree
        else:
            last = _anchor_from(previous, last + (last - first))


def refused(source: Source, problem: Problem, is_builtins: bool) -> SyntaxTree:
    return SyntaxTree(source, [Item(source.text, None, (problem,))], [0], is_builtins)


class _Window:
    """The new text that stands in place of the old items from `first` up to `last`."""

    def __init__(self, source: Source, previous: SyntaxTree, first: int, last: int) -> None:
        self._source, self._previous, self._first, self._last = source, previous, first, last
        self._growth = len(source.text) - len(previous.source.text)
        self._start = previous.starts[first]
        self._reaches_end = last == len(previous.items)
        self._end = _end_of(previous, last) + self._growth
        horizon = self._end if self._reaches_end else _horizon(source.text, self._end)
        self._tokens = lex(source.text, self._start, horizon)
        self._token_after = bisect_left(self._tokens.starts, self._end)
        self._braces_before = [brace for brace in previous.loose_braces if brace[0] < self._start]
        self._braces_after: list[Brace] = [
            (offset + self._growth, kind)
            for offset, kind in previous.loose_braces
            if offset >= self._end - self._growth
        ]
        braces = braces_of(self._tokens, 0, self._token_after)
        self._unclosed = unclosed([*self._braces_before, *braces, *self._braces_after])

    def first_affected_brace(self) -> int | None:
        """The first `{` before the window that the edit has closed, or left unclosed."""
        affected = set(self._unclosed).symmetric_difference(unclosed(self._previous.loose_braces))
        return min([offset for offset in affected if offset < self._start], default=None)

    def parse(self) -> SyntaxTree | None:
        """The new tree, or None if its tokens or items do not line up with the old ones at the window's end, or an
        item has glanced past that."""
        source, previous, first, last = self._source, self._previous, self._first, self._last
        if not self._reaches_end and self._tokens.starts[self._token_after] != _token_start(source.text, self._end):
            return None
        unclosed_here = [offset for offset in self._unclosed if offset >= self._start]
        parser = ItemParser(source.text, self._start, self._tokens, unclosed_here, previous.is_builtins)
        parser.parse_until(self._token_after)
        if self._reaches_end:
            parser.finish_file()
        elif parser.starts[-1] != self._end or any(seen >= self._end for _, seen in parser.glances):
            return None
        items, starts, growth = previous.items.copy(), previous.starts[:first], self._growth
        items[first:last] = with_old_items(parser.items, previous.items[first:last])
        starts += parser.starts[:-1]
        starts += [start + growth for start in previous.starts[last:]]
        loose_braces = (*self._braces_before, *parser.loose_braces(), *self._braces_after)
        glances = (
            *[(item, seen) for item, seen in previous.glances if item < self._start],
            *parser.glances,
            *[(item + growth, seen + growth) for item, seen in previous.glances if item >= self._end - growth],
        )
        untouched = first, len(previous.items) - last
        return SyntaxTree(source, items, starts, previous.is_builtins, loose_braces, untouched, glances)


def _end_of(tree: SyntaxTree, item_count: int) -> int:
    return tree.starts[item_count] if item_count < len(tree.items) else len(tree.source.text)


def _anchor_before(tree: SyntaxTree, offset: int) -> int:
    """The last anchor before which no item looked as far as `offset`."""
    index = bisect_right(tree.starts, offset) - 1
    while index and not (_is_anchor(tree, index) and _horizon(tree.source.text, tree.starts[index]) < offset):
        index -= 1
    return index


def _anchor_from(tree: SyntaxTree, index: int) -> int:
    """The first anchor from item `index` on, or else the number of items."""
    return next((each for each in range(index, len(tree.items)) if _is_anchor(tree, each)), len(tree.items))


def _is_anchor(tree: SyntaxTree, index: int) -> bool:
    item = tree.items[index]
    if item.node is None or not item.node.start:
        return False
    return is_in_first_column(item.text, item.node.start) and as_ascii(item.text[item.node.start]) != "}"


def _token_start(text: str, offset: int) -> int:
    return next(token_spans(text, offset))[0]


def _horizon(text: str, item_start: int) -> int:
    """How far the items before this one may have looked: a few tokens into it, and on to the next line."""
    spans = token_spans(text, item_start)
    *_, (_, previous_end) = islice(spans, _LONGEST_PEEK)
    for start, end in spans:
        if LINE_END.search(text, previous_end, start):
            return start
        previous_end = end
    return len(text)
