"""Inlay hints. Each kind has a producer in a file of its own, and a setting that turns it on."""

from collections.abc import Sequence

from xero_core.sema.modules import Module
from xero_lsp.ide.inlay_hints.hint import Hint, Producer
from xero_lsp.ide.unit_ranges import units_between


def inlay_hints(module: Module, start: int, end: int, producers: Sequence[Producer]) -> list[Hint]:
    """Those from `start` to `end`, in order, with offsets in the file. Ties keep the producers' order."""
    hints = []
    for unit, base in units_between(module, start, end):
        for produce in producers:
            hints += [
                one._replace(offset=base + one.offset) for one in produce(unit) if start <= base + one.offset <= end
            ]
    return sorted(hints, key=lambda hint: hint.offset)
