"""Declarations that depend on themselves."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from xero_core.sema.symbols import Declared

_Symbol = TypeVar("_Symbol", bound=Declared)


def cycle_led_by(start: _Symbol, needs: Callable[[_Symbol], Iterable[_Symbol]]) -> list[_Symbol]:
    """The symbols on a cycle with `start`, in order, if it is the first declared of them: a cycle is reported once."""
    needed_by: defaultdict[_Symbol, list[_Symbol]] = defaultdict(list)
    pending = [start]
    while pending:
        symbol = pending.pop()
        for needed in needs(symbol):
            if needed not in needed_by and needed is not start:
                pending.append(needed)
            needed_by[needed].append(symbol)

    members: set[_Symbol] = set()
    pending = [start]
    while pending:
        found = set(needed_by[pending.pop()]) - members
        members |= found
        pending += found
    cycle = sorted(members, key=lambda member: (member.module.path, member.unit.order))
    return cycle if cycle and cycle[0] is start else []
