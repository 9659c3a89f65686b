"""What one rule of the grammar has matched."""

from typing import TypeVar

from xero_core.diagnostics.record import Problem
from xero_core.records import record
from xero_core.syntax.nodes import Name, Node, Path

_Kind = TypeVar("_Kind", bound=Node)


@record
class Token(Node):
    text: str


class RefusedError(Exception):
    """A rule that the grammar leaves unwritten is broken."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Parts:
    """Tokens, and the nodes of inner rules, in the order written."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.start = nodes[0].start
        self.end = nodes[-1].end

    def all(self, kind: type[_Kind]) -> tuple[_Kind, ...]:
        return tuple([node for node in self.nodes if isinstance(node, kind)])

    def first(self, kind: type[_Kind]) -> _Kind:
        return self.all(kind)[0]

    def optional(self, kind: type[_Kind]) -> _Kind | None:
        return next(iter(self.all(kind)), None)

    def path(self) -> Name | Path:
        return next(node for node in self.nodes if isinstance(node, Name | Path))

    def text(self) -> str:
        return "".join([token.text for token in self.all(Token)])

    def has(self, text: str) -> bool:
        return any(token.text == text for token in self.all(Token))
