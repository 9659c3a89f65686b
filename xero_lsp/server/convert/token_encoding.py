"""Semantic tokens as LSP's numbers, five for each, with its place given as the step from the token before.

Only the first step of a unit depends on what is above it, so each unit's numbers are remembered.
"""

from collections.abc import Iterable
from typing import NamedTuple

from xero_core.sema.model.modules import Module, Unit
from xero_core.source import LINE_END
from xero_lsp.ide.semantic_tokens import SemanticToken, TokenType, semantic_tokens
from xero_lsp.ide.shared.find.unit_ranges import units_between
from xero_lsp.server.convert.positions import Positions

_TYPE_NUMBERS = {type: number for number, type in enumerate(TokenType)}

_Step = tuple[int, int]
"""The distance between two tokens in lines and columns. On a new line, the columns count from its start."""


class _EncodedUnit(NamedTuple):
    numbers: list[int]
    """The unit's tokens, with the first step counted from the start of the unit."""
    rest: _Step
    """The step to the unit's end from its last token, or from its start if it has none."""


class TokenEncoder(NamedTuple):
    positions: Positions
    with_lexical: bool

    def whole(self, module: Module) -> list[int]:
        numbers: list[int] = []
        step = (0, 0)
        for unit in module.units:
            own, rest = unit.query(self, self._encoded_unit, unit).get()
            if own:
                first = len(numbers)
                numbers += own
                numbers[first : first + 2] = _joined(step, (own[0], own[1]))
            step = rest if own else _joined(step, rest)
        return numbers

    def between(self, module: Module, start: int, end: int) -> list[int]:
        tokens = [
            token._replace(start=base + token.start, end=base + token.end)
            for unit, base in units_between(module, start, end)
            for token in semantic_tokens(unit, with_lexical=self.with_lexical)
            if base + token.start < end and start < base + token.end
        ]
        if not tokens:
            return []
        numbers = self._encoded(module.source.text, tokens, tokens[0].start)
        first = self.positions.position(module.source, tokens[0].start)
        return [first.line, first.character, *numbers[2:]]

    def _encoded_unit(self, unit: Unit) -> _EncodedUnit:
        text = unit.item.get().text
        tokens = semantic_tokens(unit, with_lexical=self.with_lexical)
        return _EncodedUnit(self._encoded(text, tokens, 0), self._step(text[tokens[-1].start if tokens else 0 :]))

    def _encoded(self, text: str, tokens: Iterable[SemanticToken], origin: int) -> list[int]:
        numbers: list[int] = []
        for start, end, type, modifiers in tokens:
            numbers += self._step(text[origin:start])
            numbers += (self._length(text[start:end]), _TYPE_NUMBERS[type], modifiers.value)
            origin = start
        return numbers

    def _step(self, passed: str) -> _Step:
        lines = LINE_END.split(passed)
        return len(lines) - 1, self._length(lines[-1])

    def _length(self, text: str) -> int:
        return len(text) if text.isascii() else self.positions.length(text)


def _joined(first: _Step, second: _Step) -> _Step:
    return first[0] + second[0], second[1] + (0 if second[0] else first[1])
