"""What some symbols of a program stand for, which whoever loads or links it must know."""

from __future__ import annotations

from collections.abc import Container
from typing import TypeVar

from xero_core.codegen.recording import PrintSlot
from xero_core.codegen.steps import StepTable
from xero_core.codegen.tiers import Tier

_Note = TypeVar("_Note")


class Notes:
    """Each table is by the symbol."""

    def __init__(self) -> None:
        self.c_functions: dict[str, str] = {}
        """The name that the C library has for each."""
        self.print_slots: dict[str, PrintSlot] = {}
        self.step_tables: dict[str, StepTable] = {}
        self.tiers: dict[str, Tier] = {}

    def keep_only(self, reached: Container[str]) -> None:
        self.c_functions = _among(self.c_functions, reached)
        self.print_slots = _among(self.print_slots, reached)
        self.step_tables = _among(self.step_tables, reached)
        self.tiers = _among(self.tiers, reached)


def _among(table: dict[str, _Note], symbols: Container[str]) -> dict[str, _Note]:
    return {symbol: note for symbol, note in table.items() if symbol in symbols}
