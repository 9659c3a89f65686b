"""Declarations that depend on themselves."""

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Declared

_Symbol = TypeVar("_Symbol", bound=Declared)
_Needs = Callable[[_Symbol], Iterable[_Symbol]]

_SETTLED = sys.maxsize


def cycle_led_by(start: _Symbol, needs: _Needs[_Symbol]) -> list[_Symbol]:
    """The symbols on a cycle with `start`, in order, if it is the first declared of them: a cycle is reported once.

    One search serves all of the module's symbols of its kind, so `needs` must be the same function each time.
    """
    module = start.module
    return module.query(needs, _cycles, (module, type(start), needs)).get().get(start, [])


def _cycles(question: tuple[Module, type[_Symbol], _Needs[_Symbol]]) -> dict[_Symbol, list[_Symbol]]:
    """The cycles, each under its first member. They are the strongly connected components, found in one depth-first
    search.
    """
    module, kind, needs = question
    cycles: dict[_Symbol, list[_Symbol]] = {}
    unsettled: list[_Symbol] = []
    lowest_reached: dict[_Symbol, int] = {}

    def visit(symbol: _Symbol) -> int:
        if symbol in lowest_reached:
            return lowest_reached[symbol]
        position = lowest_reached[symbol] = len(unsettled)
        unsettled.append(symbol)
        lowest = min([visit(needed) for needed in needs(symbol)], default=_SETTLED)
        if lowest < position:
            lowest_reached[symbol] = lowest
            return lowest
        members = sorted(unsettled[position:], key=lambda member: (member.module.path, member.unit.order))
        del unsettled[position:]
        lowest_reached.update(dict.fromkeys(members, _SETTLED))
        if lowest == position:
            cycles[members[0]] = members
        return _SETTLED

    for symbol in module.declarations():
        if isinstance(symbol, kind):
            visit(symbol)
    return cycles
