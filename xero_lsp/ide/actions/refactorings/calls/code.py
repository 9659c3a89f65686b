"""New text that remembers where each of its characters was copied from, so that `proof.py` can compare the two."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Signature
from xero_core.source import LINE_END, Source
from xero_core.syntax import nodes
from xero_core.syntax.parser import parse
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.parentheses import in_place_of


class Origin(NamedTuple):
    unit: Unit
    offset: int
    """Relative to the unit."""
    specialisation: Signature | None = None
    """For the text of a generic function, the specialisation whose meaning it has to keep."""


class Code:
    def __init__(self, text: str = "", origins: list[Origin | None] | None = None) -> None:
        self.text = text
        self.origins = origins or [None] * len(text)

    def __add__(self, other: Code | str) -> Code:
        other = Code(other) if isinstance(other, str) else other
        return Code(self.text + other.text, self.origins + other.origins)

    def __radd__(self, other: str) -> Code:
        return Code(other) + self

    def part(self, start: int, end: int | None = None) -> Code:
        return Code(self.text[start:end], self.origins[start:end])

    def lines(self, indentation: str = "") -> list[Code]:
        """Its lines, without their ends, and without `indentation` where they start with that."""
        ends = list(LINE_END.finditer(self.text))
        spans = zip([0, *[one.end() for one in ends]], [*[one.start() for one in ends], len(self.text)], strict=True)
        return [
            self.part(start + (len(indentation) if self.text.startswith(indentation, start, end) else 0), end)
            for start, end in spans
        ]

    def stripped(self) -> Code:
        return self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def in_place_of(self, path: list[nodes.Node], portable: bool) -> Code:
        """This expression, with any parentheses that it needs instead of the last node of `path`."""
        value = self.expression()
        is_bare = value is not None and in_place_of(path, value, "", portable) == ""
        return self if is_bare else "(" + self + ")"

    def expression(self) -> nodes.Expression | None:
        node = parse(Source("", f"_ := {self.text};")).items[0].node
        return node.initializer if isinstance(node, nodes.VariableDeclaration) else None


class Splice(NamedTuple):
    """An edit whose offsets are relative to its unit."""

    start: int
    end: int
    code: Code

    def placed(self, unit: Unit) -> Edit:
        return Edit(unit.start + self.start, unit.start + self.end, self.code.text)


Splices = dict[Unit, list[Splice]]


def joined(separator: str, parts: Iterable[Code]) -> Code:
    text, origins = [], list[Origin | None]()
    for part in parts:
        origins += [None] * len(separator) + part.origins
        text.append(part.text)
    return Code(separator.join(text), origins[len(separator) :])


def copied(
    unit: Unit, node: nodes.Node, splices: Iterable[Splice] = (), specialisation: Signature | None = None
) -> Code:
    """The text of `node`, with those of `splices` that lie in it."""

    def between(start: int, end: int) -> Code:
        return Code(unit.item.value.text[start:end], [Origin(unit, at, specialisation) for at in range(start, end)])

    parts, done = [], node.start
    for start, end, code in outermost(one for one in splices if node.start <= one.start and one.end <= node.end):
        parts += [between(done, start), code]
        done = end
    return joined("", [*parts, between(done, node.end)])


def latest_within(splices: list[Splice], call: nodes.Node) -> list[Splice]:
    """Those that may lie in the call. They are the last ones, since calls are edited in the order of their ends."""
    return list(takewhile(lambda one: one.end > call.start, reversed(splices)))[::-1]


def outermost(splices: Iterable[Splice]) -> list[Splice]:
    """In order, without those inside another, whose code has taken them in."""
    kept: list[Splice] = []
    for splice in sorted(splices, key=lambda one: (one.start, one.start < one.end, -one.end)):
        if not kept or kept[-1].end <= splice.start:
            kept.append(splice)
    return kept


def respelt(text: str, unit: Unit, name: nodes.Node, specialisation: Signature | None = None) -> Code:
    """`text` as another spelling of `name`, which has to mean the same."""
    return Code(text, [*[None] * (len(text) - 1), Origin(unit, name.end - 1, specialisation)])
