"""What Sema's diagnostics say, as data. A quick fix reads these, and neither the message nor Sema's own rules.

A fact is made by the check that finds the problem, and holds no offsets, so it is exactly as current as the problem.
"""

from dataclasses import dataclass

from xero_core.diagnostics.record import Fact
from xero_core.sema.model.modules import ModulePath
from xero_core.sema.model.symbols import Local
from xero_core.sema.model.types import NominalType, Type


@dataclass(frozen=True, slots=True)
class Mismatch(Fact):
    """The marked expression has the wrong type."""

    expected: Type
    found: Type


@dataclass(frozen=True, slots=True)
class UnknownModule(Fact):
    """A path whose first name was not found. The workspace may know of a file that was meant."""

    path: ModulePath


@dataclass(frozen=True, slots=True)
class MissingArms(Fact):
    patterns: tuple[str, ...]
    """As Xero source, with each type named without its module."""


@dataclass(frozen=True, slots=True)
class UnmetTrait(Fact):
    type: Type
    trait: NominalType


@dataclass(frozen=True, slots=True)
class ChangedCopy(Fact):
    """The marked statement changes this local, and not what it is a copy of."""

    local: Local


@dataclass(frozen=True, slots=True)
class InMacroBody(Fact):
    """One of the problem's notes already shows the place in a macro's body."""
