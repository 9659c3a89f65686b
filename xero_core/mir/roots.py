"""What a program starts from, if that is not its top level: its tests, or an expression for the debugger."""

from __future__ import annotations

from collections.abc import Mapping

from xero_core.mir.census import Census
from xero_core.mir.instructions import Function
from xero_core.mir.lower.catalogue import Catalogue, Needs


class Roots:
    def first(self, catalogue: Catalogue) -> list[Function]:
        raise NotImplementedError

    def census(self) -> Census:
        """What lowering starts from."""
        return Census()

    def further(self, catalogue: Catalogue, needs: Mapping[Function, Needs]) -> list[Function]:
        """Those that follow from what the functions so far need."""
        return []

    def plans(self, catalogue: Catalogue, needs: Mapping[Function, Needs]) -> list[list[Function]]:
        """See `Program.plans`."""
        return [[function] for function in self.first(catalogue)]
