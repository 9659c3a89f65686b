"""The tokens of some broken code, the ways to move among them, and the record of a habit that is found there."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Final, NamedTuple, Protocol

from xero_core.diagnostics.record import Change
from xero_core.source import LINE_END
from xero_core.syntax.lexer import lex
from xero_core.syntax.parser.layout import Layout
from xero_core.syntax.tokens import ASSIGNMENTS, CHAR, CLOSERS, END, FLOAT, FORMAT, INTEGER, NAME, OPENERS, STRING

BLANK: Final = "\0"
"""Stands in a habit's new text for a word that only the types can decide."""
ATOMS: Final = frozenset({NAME, INTEGER, FLOAT, CHAR, STRING, FORMAT, "true", "false"})
OPERAND_ENDS: Final = ATOMS | {")", "]"}
BEFORE_A_VALUE: Final = ("(", ",", "=", ":=", "return")

_BEFORE_AN_EXPRESSION = ASSIGNMENTS | OPENERS | {",", ";", ":", ":=", "=>", "}", "return", "in", "else", "if", "while"}
_LABEL_QUOTE = re.compile(r"'(?=\w+: *(?:loop|while|for)\b)|(?:(?<=break )|(?<=continue ))'(?=\w+ *;)")
_LONGEST_PEEK = 8
_LONGEST_WALK = 400
"""In tokens or bracketed groups. It keeps the search linear, however long a statement is."""


class Surroundings(Protocol):
    """What a rewrite needs to know about the rest of the program. A finder learns nothing of that in another way."""

    def declares(self, name: str, /) -> bool: ...

    def has_type(self, name: str, /) -> bool:
        """Whether the file has a struct, an enum or a trait of this name."""

    def closing_brace_of(self, type_name: str, /) -> int | None: ...

    def fields_of(self, type_name: str, /) -> list[str]: ...

    def path_of_module(self, name: str, /) -> str | None: ...

    def has_match(self, pattern: str, /) -> bool:
        """Whether the file's text has a match for the regular expression."""

    def text_after(self, closer: str, /) -> str:
        """What follows the draft, up to the end of the line that has the next `closer`. It is empty if none does."""

    def with_line_end(self, indentation: str, /) -> str:
        """The file's kind of line end, and then the indentation."""


class Blank(NamedTuple):
    """How to fill `BLANK`: with the first word that makes the expression from `start` to `end` check."""

    words: tuple[str, ...]
    """None are given if it stands for a type."""
    start: int
    end: int


class Habit(NamedTuple):
    """A form of another language. Offsets are into the draft's text, until it is `moved`."""

    mark: tuple[int, int]
    reach: tuple[int, int]
    """Every error in this stretch is taken to follow from it."""
    message: str
    advice: str
    changes: tuple[Change, ...]
    """What the advice does. There are none if no rewrite surely means the same."""
    names: tuple[str, ...] = ()
    """What it was meant to declare."""
    blank: Blank | None = None
    keeps_meaning: bool = False

    def moved(self, by: int) -> "Habit":
        return self._replace(
            mark=(self.mark[0] + by, self.mark[1] + by),
            reach=(self.reach[0] + by, self.reach[1] + by),
            changes=tuple([Change(start + by, end + by, text) for start, end, text in self.changes]),
            blank=self.blank and Blank(self.blank.words, self.blank.start + by, self.blank.end + by),
        )


class Draft:
    """Tokens are given by index, and a run of them by its first and the one after its last."""

    def __init__(self, text: str, surroundings: Surroundings) -> None:
        self.text = text
        self.surroundings = surroundings
        own = _LABEL_QUOTE.sub("_", text)  # The quote of `'outer` would open a literal.
        tokens = lex(own)
        self.layout = Layout(own, tokens)
        self.count = len(tokens.kinds) - 1
        # The padding serves a peek past either end, since a negative index wraps round to it.
        self.kinds = tokens.kinds + [END] * _LONGEST_PEEK
        self.words = tokens.texts + [""] * _LONGEST_PEEK
        self.starts = tokens.starts + [len(text)] * _LONGEST_PEEK
        self.ends = tokens.ends + [len(text)] * _LONGEST_PEEK

    # Reading

    def reads(self, token: int, *wanted: str) -> bool:
        """Whether the tokens from here on have these spellings; `NAME` stands for any name."""
        for word in wanted:
            if (self.kinds if word == NAME else self.words)[token] != word:
                return False
            token += 1
        return True

    def written(self, first: int, after: int) -> str:
        return self.text[self.starts[first] : self.ends[after - 1]] if first < after else ""

    def adjoins(self, token: int) -> bool:
        """Whether the next token follows without a blank."""
        return self.ends[token] == self.starts[token + 1]

    def starts_line(self, token: int) -> bool:
        return token >= self.count or self.layout.starts_line(token)

    def starts_statement(self, token: int) -> bool:
        return self.kinds[token - 1] in (";", "{", "}") or self.starts_line(token)

    def follows_operand(self, token: int) -> bool:
        """Whether an operand ends just before it on its line."""
        return self.kinds[token - 1] in OPERAND_ENDS and not self.starts_line(token)

    def line_end(self, offset: int) -> int:
        found = LINE_END.search(self.text, offset)
        return found.start() if found else len(self.text) + len(self.surroundings.text_after(""))

    def text_through(self, closer: str, offset: int) -> str:
        """The draft's text, continued to the end of the line that has the first `closer` from `offset`, if any does."""
        place = self.text.find(closer, offset)
        if place >= 0 and LINE_END.search(self.text, place):
            return self.text
        return self.text + self.surroundings.text_after("" if place >= 0 else closer)

    def new_line(self, token: int) -> str:
        """A line break, and the indentation of the token's line."""
        start = self.starts[self.layout.line_head(token)]
        before = self.text[max(self.text.rfind("\n", 0, start), self.text.rfind("\r", 0, start)) + 1 : start]
        return self.surroundings.with_line_end(before[: len(before) - len(before.lstrip(" \t"))])

    # Moving

    def after(self, token: int) -> int:
        """The next token, past a whole bracketed group."""
        return self.layout.after_bracket(token) if self.kinds[token] in OPENERS else token + 1

    def level(self, first: int, after: int) -> Iterator[int]:
        """The tokens of a run that are inside none of its brackets."""
        while first < after:
            yield first
            first = self.after(first)

    def inside(self, opener: int) -> Iterator[int]:
        return self.level(opener + 1, self.after(opener) - 1)

    def is_closed(self, opener: int) -> bool:
        return self.layout.is_closed(opener) and self._pairs(opener)

    def _pairs(self, opener: int) -> bool:
        return self.kinds[opener] + self.kinds[self.after(opener) - 1] in ("()", "[]", "{}", "[==]")

    def seek(self, token: int, stops: Container[str]) -> int:
        """The first token from here that is one of `stops`, closes a bracket, ends the statement or starts a line."""
        first = token
        for _ in range(_LONGEST_WALK):
            kind = self.kinds[token]
            if self.words[token] in stops or kind in CLOSERS or kind in (";", END):
                break
            is_complete = token > first and (self.kinds[token - 1] in OPERAND_ENDS or self.kinds[token - 1] == "}")
            if is_complete and (kind.isalpha() or kind == "{") and self.starts_line(token):
                break
            token = self.after(token)
        return token

    def before(self, token: int) -> int:
        """The previous token, or the one that opens the brackets that it closes."""
        depth = 0
        for previous in range(token - 1, max(token - _LONGEST_WALK, -1), -1):
            depth += (self.kinds[previous] in CLOSERS) - (self.kinds[previous] in OPENERS)
            if depth <= 0:
                return previous
        return token - 1

    def operand_before(self, token: int) -> int:
        """The start of what ends before the token, with its calls, indices and members."""
        for _ in range(_LONGEST_WALK):
            token = self.before(token)
            previous = self.kinds[token - 1]
            if previous in (".", "::"):
                token -= 1
            elif self.kinds[token] not in ("(", "[") or previous not in OPERAND_ENDS or not self.adjoins(token - 1):
                break
        return max(token, 0)

    def operand_after(self, token: int) -> int:
        """The end of the operand that starts here; the token itself if none does."""
        first = token
        while self.kinds[token] in ("-", "!", "~"):
            token += 1
        if self.kinds[token] not in ATOMS and self.kinds[token] not in ("(", "["):
            return first
        token = self.after(token)
        while self.kinds[token] in (".", "::", "(", "[") and not self.starts_line(token):
            token = token + 2 if self.kinds[token] in (".", "::") else self.after(token)
        return token

    def expression_before(self, token: int) -> int:
        """The start of the whole expression that goes on with the token."""
        for _ in range(_LONGEST_WALK):
            if token <= 0 or self.kinds[token - 1] in _BEFORE_AN_EXPRESSION:
                break
            if self.starts_line(token) and self.kinds[token] in ATOMS and self.kinds[token - 1] in OPERAND_ENDS:
                break
            previous = self.before(token)
            if self.kinds[previous] == "(" and self.kinds[previous - 1] in ("if", "elif", "while", "for"):
                break
            token = previous
        return token

    # Results

    def replacing(self, first: int, after: int, text: str) -> Change:
        return Change(self.starts[first], self.ends[after - 1], text)

    def removing(self, first: int, after: int) -> Change:
        """Takes out the run with the blanks after it, and with its line if it has that to itself."""
        rest = self.text[self.ends[after - 1] : self.starts[after]]
        return Change(self.starts[first], self.starts[after] - len(rest.lstrip()), "")

    def prefixing(self, token: int, text: str) -> Change:
        return Change(self.starts[token], self.starts[token], text)

    def suffixing(self, token: int, text: str) -> Change:
        return Change(self.ends[token], self.ends[token], text)

    def naming_fields(self, type_name: str, opener: int) -> list[Change]:
        """Makes a struct's literal of values in brackets. There are no changes unless each field has one."""
        fields, closer = self.surroundings.fields_of(type_name), self.after(opener) - 1
        inside = list(self.inside(opener))
        values = [one for one in inside if one == opener + 1 or self.kinds[one - 1] == ","]
        if not values or len(values) != len(fields) or any(self.kinds[one] in ("=", ":") for one in inside):
            return []
        named = [self.prefixing(one, f"{field} = ") for one, field in zip(values, fields, strict=True)]
        first_gap, last_gap = " " * self.adjoins(opener), " " * self.adjoins(closer - 1)
        return [
            self.replacing(opener, opener + 1, f"{type_name} {{{first_gap}"),
            *named,
            self.replacing(closer, closer + 1, last_gap + "}"),
        ]

    def span(self, first: int, after: int) -> tuple[int, int]:
        return self.starts[first], self.ends[after - 1]

    def statement_around(self, token: int) -> tuple[int, int]:
        """The stretch of the simple statement or the header that holds the token, as far as it is on its line."""
        first, after = token, token + 1
        while not self.starts_statement(first) and token - first < _LONGEST_WALK:
            first -= 1
        while not self.starts_line(after) and self.kinds[after - 1] != ";" and after - token < _LONGEST_WALK:
            after += 1
        return self.span(first, after)

    def statements_around(self, first: int, after: int) -> tuple[int, int]:
        return self.statement_around(first)[0], self.statement_around(after - 1)[1]

    def habit(
        self,
        token: int,
        message: str,
        advice: str,
        changes: Iterable[Change] = (),
        reach: tuple[int, int] | None = None,
        names: Iterable[str] = (),
    ) -> Habit:
        mark = self.span(token, token + 1)
        return Habit(mark, reach or self.statement_around(token), message, advice, tuple(changes), tuple(names))
