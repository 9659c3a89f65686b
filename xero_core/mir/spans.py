"""Where an instruction comes from, in a form that an edit above its function leaves as it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from xero_core.sema.model.modules import Module, Unit
from xero_core.source import Span

if TYPE_CHECKING:
    from xero_core.mir.instructions import Function


class Anchor:
    """What spans count from: the name of a function, or the start of a top-level statement or of a module."""

    __slots__ = ("call", "function", "module", "number", "offset", "unit")
    function: Function

    def __init__(self, module: Module, unit: Unit | None = None, offset: int = 0, number: int = 0) -> None:
        self.module = module
        self.unit = unit
        self.offset = offset
        """Within the unit."""
        self.number = number
        """Tells apart the anchors of one function. Only the top level has several."""
        self.call: CodeSpan | None = None
        """For code that a pass has written out in place of a call, that call."""

    @property
    def start(self) -> int:
        return self.unit.start + self.offset if self.unit else 0

    def called_at(self, call: CodeSpan) -> Anchor:
        inlined = Anchor(self.module, self.unit, self.offset, self.number)
        inlined.function, inlined.call = self.function, call
        return inlined


class CodeSpan(NamedTuple):
    anchor: Anchor
    start: int
    end: int

    @property
    def now(self) -> Span:
        """Where it stands in the present text. A negative start is nowhere."""
        origin = self.anchor.start
        return Span(self.anchor.module.source, origin + self.start, origin + self.end)

    @property
    def is_nowhere(self) -> bool:
        return self.start < 0 and self.anchor.unit is None
