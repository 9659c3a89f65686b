"""Declarations and types that depend on themselves."""

import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Final, Generic, TypeVar

from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Declared

_Symbol = TypeVar("_Symbol", bound=Declared)
_Node = TypeVar("_Node", bound=Hashable)
_Needs = Callable[[_Symbol], Iterable[_Symbol]]

_SETTLED: Final = sys.maxsize


def cycle_led_by(start: _Symbol, needs: _Needs[_Symbol]) -> list[_Symbol]:
    """The symbols on a cycle with `start`, in order, if it is the first declared of them: a cycle is reported once.

    One search serves all of the module's symbols of its kind, so `needs` must be the same function each time.
    """
    module = start.module
    return module.query(needs, _cycles, (module, type(start), needs)).get().get(start, [])


def _cycles(question: tuple[Module, type[_Symbol], _Needs[_Symbol]]) -> dict[_Symbol, list[_Symbol]]:
    """The cycles, each under its first member."""
    module, kind, needs = question
    components = Components(needs)
    for symbol in module.declarations():
        if isinstance(symbol, kind):
            components.of(symbol)
    cycles = [sorted(cycle, key=lambda member: (member.module.path, member.unit.order)) for cycle in components.cycles]
    return {members[0]: members for members in cycles}


class Components(Generic[_Node]):
    """The strongly connected components of a graph, found as they are asked for, in one depth-first search."""

    def __init__(self, successors: Callable[[_Node], Iterable[_Node]]) -> None:
        self.found: list[list[_Node]] = []
        """The components found so far, each after those that it leads to."""
        self.cycles: list[list[_Node]] = []
        """Those of them whose members lead back to themselves."""
        self._successors = successors
        self._components: dict[_Node, list[_Node]] = {}
        self._unsettled: list[_Node] = []
        self._lowest_reached: dict[_Node, int] = {}

    def of(self, node: _Node) -> list[_Node]:
        """The node and those on a cycle with it. All of them give the same list."""
        self._visit(node)
        return self._components[node]

    def _visit(self, node: _Node) -> int:
        if node in self._lowest_reached:
            return self._lowest_reached[node]
        position = self._lowest_reached[node] = len(self._unsettled)
        self._unsettled.append(node)
        lowest = min([self._visit(successor) for successor in self._successors(node)], default=_SETTLED)
        if lowest < position:
            self._lowest_reached[node] = lowest
            return lowest
        members = self._unsettled[position:]
        del self._unsettled[position:]
        self._lowest_reached.update(dict.fromkeys(members, _SETTLED))
        self._components.update(dict.fromkeys(members, members))
        self.found.append(members)
        if lowest == position:
            self.cycles.append(members)
        return _SETTLED
