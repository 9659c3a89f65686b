"""Where the user is typing: the word at the cursor, the token before it, and what that token is part of.

A half-typed word may read as a keyword (`for` on the way to `format`) and so end the construct that it is in, and a
word that is yet to be typed is in no construct at all. So constructs are found from the token before the word.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from xero_core.sema.analysis.mentions import Symbol, mentions_of
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import check_unit
from xero_core.source import LINE_END
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments, is_closed_block_comment, lex, with_holes_opened
from xero_core.syntax.tokens import CHAR, END, FORMAT, INVALID, KEYWORDS, NAME, STRING, Tokens
from xero_core.syntax.walk import syntax_covering
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.find.written import checked_as

_WORDS = KEYWORDS | {NAME}


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    @property
    def opens_hole(self) -> bool:
        """Whether it is a stretch of a format string that ends in a `{` which is not doubled."""
        return self.kind == FORMAT and (len(self.text) - len(self.text.rstrip("{"))) % 2 == 1

    @property
    def is_unclosed(self) -> bool:
        if self.kind == FORMAT:
            return not self.opens_hole and (self.text == 'f"' or not self.text.endswith('"'))
        return self.kind in (STRING, CHAR, INVALID) and not self.text[1:].endswith(self.text[0])


class TypingPoint:
    """A cursor among tokens. Offsets are relative to `unit`, that of the token before the word, and may lie past it."""

    def __init__(self, unit: Unit, offset: int, word: Token, tokens: Tokens, text: str, before: int) -> None:
        self.unit = unit
        self.offset = offset
        self.word = word
        """The name or keyword that the cursor is in or touches; otherwise an empty one."""
        self.tokens = tokens
        """The tokens from the start of `unit` to past the cursor."""
        self.text = text
        """The text that `tokens` were cut from."""
        self.before = before
        """The index of the last token that starts before the word; -1 at the start of the file."""

    @property
    def prefix(self) -> str:
        return self.word.text[: self.offset - self.word.start]

    @property
    def previous(self) -> Token:
        return self.token(self.before)

    @property
    def following(self) -> Token:
        return self.token(self.before + 1 + bool(self.word.text))

    def token(self, index: int) -> Token:
        return _token(self.tokens, index)

    def index_from(self, offset: int) -> int:
        """The index of the first token which starts at or after `offset`."""
        return bisect_left(self.tokens.starts, offset)

    def is_one_line(self, start: int, end: int) -> bool:
        return LINE_END.search(self.text, start, end) is None

    def is_in_code(self) -> bool:
        """Whether a word could start here: outside any comment, literal or other token."""
        previous = self.previous
        if self.offset < previous.end:
            return False
        if previous.is_unclosed and self.is_one_line(previous.end, self.offset):
            return False
        return not any(
            start < self.offset < end or (self.offset == end and not is_closed_block_comment(self.text[start:end]))
            for start, end in comments(self.text, previous.end, self.token(self.before + 1).start)
        )

    def nodes_around(self, index: int) -> list[nodes.Node]:
        """The syntax nodes that hold a token, outermost first."""
        start = self.token(index).start
        return syntax_covering(self.unit.item.value, start, start + 1) if index >= 0 else []

    def checked(self, syntax: nodes.Node) -> typed.Node | None:
        return checked_as(check_unit(self.unit), syntax)

    def type_of(self, syntax: nodes.Expression) -> Type | None:
        checked = self.checked(syntax)
        return checked.resolved_type if isinstance(checked, typed.BaseExpression) else None

    def symbol_named(self, path: nodes.Node) -> Symbol | None:
        """What the last name of `path` stands for."""
        name = last_name(path)
        mentions = mentions_of(self.unit) if name else []
        return next((mention.symbol for mention in mentions if name and mention.start == name.start), None)

    def position_among(self, entries: Sequence[nodes.Node], start: int, last: int) -> int:
        """How many commas stand between the entries of a list, from the offset `start` to the token `last`."""
        starts = [entry.start for entry in entries]
        count = 0
        for index in range(self.index_from(start), last + 1):
            if self.tokens.kinds[index] == ",":
                offset = self.tokens.starts[index]
                begun = bisect_right(starts, offset)
                count += begun == 0 or entries[begun - 1].end <= offset
        return count


def typing_point(module: Module, offset: int) -> TypingPoint:
    last = module.unit_at(offset)
    end = last.start + len(last.item.value.text)
    unit = last
    while True:
        start = unit.start
        point = _point_in(unit, module.source.text[start:end], offset - start)
        if point.before >= 0 or start == 0:
            return point
        unit = module.unit_at(start - 1)


def _point_in(unit: Unit, text: str, offset: int) -> TypingPoint:
    tokens = with_holes_opened(lex(text))
    before = bisect_left(tokens.starts, offset) - 1
    left, right = _token(tokens, before), _token(tokens, before + 1)
    if left.kind in _WORDS and offset <= left.end:
        return TypingPoint(unit, offset, left, tokens, text, before - 1)
    word = right if right.kind in _WORDS and right.start == offset else Token(NAME, "", offset, offset)
    return TypingPoint(unit, offset, word, tokens, text, before)


def _token(tokens: Tokens, index: int) -> Token:
    if index < 0:
        return Token(END, "", 0, 0)
    index = min(index, len(tokens.kinds) - 1)
    return Token(tokens.kinds[index], tokens.texts[index], tokens.starts[index], tokens.ends[index])
