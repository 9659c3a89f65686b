"""What one rule of the grammar has matched."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeVar

from xero_core.diagnostics.record import Problem
from xero_core.syntax.nodes import Name, Node, Path

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_Kind = TypeVar("_Kind")


class Token(NamedTuple):
    start: int
    end: int
    text: str


class Group(NamedTuple):
    """The parts of a rule that has no node of its own, such as a call's `(a, b)`, kept for the rule around it."""

    start: int
    end: int
    parts: Parts


Part = Node | Token | Group


class RefusedError(Exception):
    """A rule that the grammar leaves unwritten is broken."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Parts:
    """Tokens, and the nodes of inner rules, in the order written."""

    def __init__(self, nodes: list[Part]) -> None:
        self.nodes = nodes
        self.start = nodes[0].start
        self.end = nodes[-1].end

    def all(self, kind: TypeForm[_Kind]) -> tuple[_Kind, ...]:
        return tuple([node for node in self.nodes if isinstance(node, kind)])  # type: ignore[arg-type]

    def first(self, kind: TypeForm[_Kind]) -> _Kind:
        return self.all(kind)[0]

    def optional(self, kind: TypeForm[_Kind]) -> _Kind | None:
        return next(iter(self.all(kind)), None)

    def path(self) -> Name | Path:
        return next(node for node in self.nodes if isinstance(node, Name | Path))

    def text(self) -> str:
        return "".join([token.text for token in self.all(Token)])

    def has(self, text: str) -> bool:
        return any(token.text == text for token in self.all(Token))
