"""What could be written at the cursor, before it is ranked and described."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model.modules import ModulePath
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import Type
from xero_lsp.ide.completion.expectation import Expectation
from xero_lsp.ide.completion.slots import Slot, slot_position
from xero_lsp.ide.shared.find.while_typing.typing_point import TypingPoint


class Distance(IntEnum):
    """Among offers that fit equally well, the nearer comes first."""

    LOCAL = auto()
    ARGUMENT_NAME = auto()
    MODULE = auto()
    KEYWORD = auto()
    BUILT_IN = auto()
    OTHER_MODULE = auto()
    SNIPPET = auto()
    INTRINSIC = auto()
    NOT_IMPORTED = auto()


class Candidate(NamedTuple):
    label: str
    distance: Distance
    symbol: Symbol | None = None
    """What it names; None for a keyword, a snippet, or a module that has not been loaded."""
    type: Type | None = None
    """The type of the value that it gives."""
    overloads: tuple[Signature, ...] = ()
    template: str = ""
    """What a client with snippets inserts instead of the label."""
    needs_use: ModulePath = ()
    qualifier: str = ""
    """What is written before the label, as `math::` is."""
    is_module: bool = False
    owner: Type | None = None
    """The type that it is a field, part or variant of, here."""
    declaration: str = ""
    """What it names as code, if that is no symbol: a parameter, or a part of a tuple."""
    is_after_dot: bool = False
    """Whether it is a function of the library whose first argument stands before the dot."""


class Request:
    """What every source of candidates is given."""

    def __init__(self, point: TypingPoint, slot: Slot, portable: bool) -> None:
        self.point = point
        self.slot = slot
        self.portable = portable
        self.module = point.unit.module
        self.prefix = point.prefix
        self.position = slot_position(point, slot)
        self.expectation = Expectation(point, slot, self.position)
        # Each gap stops at the first occurrence of the next character, so matching never backtracks.
        pattern = "".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, point.prefix))
        self._pattern = re.compile(pattern, re.IGNORECASE)

    def matches(self, name: str) -> bool:
        """Whether `name` has the typed characters in order, as editors filter."""
        return bool(name) and self._pattern.match(name) is not None
