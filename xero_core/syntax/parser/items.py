"""Cuts a run of tokens into items."""

from bisect import bisect_left
from itertools import pairwise

from xero_core.diagnostics.record import Problem
from xero_core.syntax.lexer import shifted
from xero_core.syntax.nodes import ErrorStatement, Item, TopLevelNode
from xero_core.syntax.parser.balance import Brace, braces_of, unmatched
from xero_core.syntax.parser.braces import skip_spare_brace
from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.parser.declarations import module_declaration
from xero_core.syntax.parser.layout import is_in_first_column
from xero_core.syntax.tokens import Tokens


class ItemParser:
    """Parses the items of `text` from the offset `start`, at which `tokens` begin.

    An anchor is an item that starts in the first column, with anything but `}`. Recovery never goes back past one.
    """

    def __init__(self, text: str, start: int, tokens: Tokens, unclosed_braces: list[int], in_builtins: bool) -> None:
        self.items: list[Item] = []
        self.starts = [start]
        """Where each item starts, and then where the last one ends."""
        self.first_tokens = [0]
        """The same places as `starts`, as indices of tokens."""
        self.glances: list[tuple[int, int]] = []
        """See `SyntaxTree.glances`."""
        self._text = text
        self._tokens = tokens
        self._cursor = Cursor(text, tokens, in_builtins)
        self._unclosed_braces = [*[bisect_left(tokens.starts, brace) for brace in unclosed_braces], len(tokens.kinds)]
        self._lexical_starts = [problem.start for problem in tokens.problems]

    def parse_until(self, token: int) -> None:
        """Parse every item that starts before `token`."""
        anchor: int | None = None
        while (position := self.first_tokens[-1]) < token:
            if self._tokens.kinds[position] == "}":
                is_absorbed = anchor is not None and self._absorb_spare_brace(anchor)
                anchor = None
                if is_absorbed:
                    continue
            elif not position or is_in_first_column(self._text, self._tokens.starts[position]):
                anchor = len(self.items)
            self._add(self._parse(len(self.items), has_spare_brace=False))

    def finish_file(self) -> None:
        start = self.starts[-1]
        self._add(Item(self._text[start:], None, tuple(self._lexical_problems(start, len(self._text)))))

    def loose_braces(self) -> list[Brace]:
        """The braces that have no partner within their item."""
        return [
            brace
            for item, (first, last) in zip(self.items, pairwise(self.first_tokens), strict=True)
            if item.problems
            for brace in unmatched(braces_of(self._tokens, first, last))
        ]

    def _absorb_spare_brace(self, anchor: int) -> bool:
        """A `}` at module level suggests that an item above ended too early, so parse that one by its indentation."""
        item = self._parse(anchor, has_spare_brace=True)
        if self._cursor.position <= self.first_tokens[-1]:
            return False
        del self.items[anchor:], self.starts[anchor + 1 :], self.first_tokens[anchor + 1 :]
        self._add(item)
        return True

    def _add(self, item: Item) -> None:
        self.items.append(item)
        self.starts.append(self.starts[-1] + len(item.text))
        self.first_tokens.append(self._cursor.position)

    def _parse(self, index: int, has_spare_brace: bool) -> Item:
        cursor, position, start = self._cursor, self.first_tokens[index], self.starts[index]
        cursor.begin_item(position, start, self._unclosed_braces[bisect_left(self._unclosed_braces, position)])
        cursor.has_spare_brace = has_spare_brace
        cursor.layout.furthest_glance = 0
        node = self._node()
        if cursor.layout.furthest_glance > cursor.position:
            self.glances.append((start, self._tokens.starts[cursor.layout.furthest_glance]))
        end = start + node.end
        problems = cursor.problems
        if self._lexical_starts:
            problems += self._lexical_problems(start, end)
        if problems:
            problems.sort(key=lambda problem: problem.start)
        # The lexical error that explains a syntax error may lie in the next item, and no broken item may look clean.
        return Item(self._text[start:end], node, tuple(problems or cursor.explained_problems[:1]))

    def _node(self) -> TopLevelNode:
        cursor = self._cursor
        start = cursor.start()
        if cursor.kind == "}":
            skip_spare_brace(cursor)
            while cursor.kind in ("}", ")", ";"):
                cursor.position += 1
            return ErrorStatement(start, cursor.end(), ())
        return module_declaration(cursor)

    def _lexical_problems(self, start: int, end: int) -> list[Problem]:
        first, last = bisect_left(self._lexical_starts, start), bisect_left(self._lexical_starts, end)
        return [shifted(problem, -start) for problem in self._tokens.problems[first:last]]
