"""What is wrong and where: a `Problem` within an item, a `Diagnostic` once it is placed in a file."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from xero_core.diagnostics.codes import Code, Severity
from xero_core.source import Source, Span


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
    """Stands under the span, and gives both sides of a mismatch."""
    help: str = ""
    related: tuple[Related, ...] = ()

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

    def placed(self, source: Source, item_start: int) -> Diagnostic:
        span = Span(source, item_start + self.start, item_start + self.end)
        related = tuple(Related(place.span, message) for place, message in self.related)
        return Diagnostic(self.code, self.code.severity, span, self.message, self.label, self.help, related)
