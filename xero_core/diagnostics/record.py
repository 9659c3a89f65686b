"""What is wrong and where: a `Problem` within an item, a `Diagnostic` once it is placed in a file."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from xero_core.diagnostics.codes import Code, Severity
from xero_core.source import Source, Span


class Fact:
    """Something that a diagnostic says, as data, for code that acts on it. The message is only for people.

    Each kind is a frozen dataclass, so that problems compare by value.
    """

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class MissingSemicolon(Fact):
    """A `;` could stand at the diagnostic's place."""


class Change(NamedTuple):
    """`text` in place of what runs from `start` to `end` in the diagnostic's file."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Replacement(Fact):
    """What the diagnostic's help says to do. The editor's preferred fix does just that."""

    title: str
    changes: tuple[Change, ...]
    imports: tuple[str, ...] = ()
    """The path for a `use` that mends it. The changes then write that path in full, in case no `use` can be added."""
    uncovers: bool = False
    """It is surely what was meant, so any errors that show afterwards were only hidden by this one."""
    keeps_meaning: bool = False
    """The code can have meant nothing else, so "fix all" may apply it."""


def changed_text(text: str, changes: Iterable[Change], start: int, end: int) -> str:
    """The stretch of `text` with the changes, which lie within it."""
    pieces = []
    for change in sorted(changes, key=lambda one: one[:2]):
        pieces += [text[start : change.start], change.text]
        start = change.end
    return "".join([*pieces, text[start:end]])


_Fact = TypeVar("_Fact", bound=Fact)


def facts_of(facts: tuple[Fact, ...], kind: type[_Fact]) -> list[_Fact]:
    return [fact for fact in facts if isinstance(fact, kind)]


class Related(NamedTuple):
    """The other place that a diagnostic involves."""

    span: Span
    message: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: Code
    severity: Severity
    span: Span
    message: str
    label: str = ""
    """The text that is shown under the span, such as the expected and the found type."""
    help: str = ""
    related: tuple[Related, ...] = ()
    facts: tuple[Fact, ...] = field(default=(), compare=False, repr=False)

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


class Located(Protocol):
    """Something that knows where it stands in the current text."""

    @property
    def span(self) -> Span: ...


@dataclass(frozen=True, slots=True)
class Problem:
    """A diagnostic with offsets relative to its item, so that it survives edits elsewhere in the file."""

    code: Code
    start: int
    end: int
    message: str
    label: str = ""
    help: str = ""
    related: tuple[tuple[Located, str], ...] = ()
    facts: tuple[Fact, ...] = ()

    def placed(self, source: Source, item_start: int) -> Diagnostic:
        span = Span(source, item_start + self.start, item_start + self.end)
        related = tuple(Related(place.span, message) for place, message in self.related)
        return Diagnostic(self.code, self.code.severity, span, self.message, self.label, self.help, related, self.facts)
