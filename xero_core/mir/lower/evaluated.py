"""Stand-ins, in the call of a native function, for operands that have been evaluated ahead of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xero_core.mir.operands import Operand
from xero_core.records import record
from xero_core.sema.model import typed

if TYPE_CHECKING:
    from xero_core.mir.lower.places import Path


@record
class Evaluated(typed.Expression):
    """A value that its one use takes over."""

    value: Operand


@record
class Planned(typed.Expression):
    """A place."""

    path: Path
