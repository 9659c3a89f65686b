"""The root for one of the debugger's expressions: a function that takes a reference to each variable that it names."""

from __future__ import annotations

from collections.abc import Callable

from xero_core.mir import instructions as mir
from xero_core.mir.census import Census
from xero_core.mir.lower import expressions, places, views
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import Catalogue, stored_type
from xero_core.mir.operands import Place, Pointer, Slot
from xero_core.mir.roots import Roots
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.symbols import Global, Local
from xero_core.sema.model.types import NONE, Type, is_reference_or_view, owning_type
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import global_type

FindVariable = Callable[[Local | Global], mir.Variable]


class ExpressionRoots(Roots):
    def __init__(
        self, unit: Unit, expression: typed.Expression, census: Census, find: FindVariable, target: Local | None
    ) -> None:
        """`census` is the running program's. With a `target`, the first parameter is that, and gets no value."""
        self.expression = referent_of(expression)
        self.variables: list[mir.Variable] = []
        """What the parameters after the first stand for."""
        self._unit = unit
        self._census = census
        self._find = find
        self._target = target

    @property
    def result_type(self) -> Type:
        """A view gives a copy of what it shows."""
        return NONE if self._target else owning_type(self.expression.resolved_type)

    def census(self) -> Census:
        return self._census.copy()

    def first(self, catalogue: Catalogue) -> list[mir.Function]:
        return [catalogue.made(self, "expression", "::expression", self._write, self._unit.module)]

    def _write(self, builder: Builder) -> None:
        function, result = builder.function, Pointer(self._target.type if self._target else self.result_type)
        function.parameters, function.is_exported, self.variables = [result], True, []
        builder.places = _Parameters(lambda symbol: self._parameter(function, symbol))
        if self._target:
            builder.places[self._target] = result
        for node in descendants([self.expression]):
            if isinstance(node, typed.GlobalUse) and is_reference_or_view(global_type(node.variable)):
                builder.places[node.variable] = builder.places[node.variable]
        builder.enter(self._unit)
        with builder.cleanups.scope():
            builder.at(self.expression)
            if self.result_type is NONE:
                expressions.discard(builder, self.expression)
            elif layout.is_scalar(result.type):
                expressions.initialize(builder, result, self.expression)
            else:
                self._keep_value(builder, result)
        builder.cleanups.end_function()

    def _parameter(self, function: mir.Function, symbol: Local | Global) -> Place:
        self.variables.append(variable := self._find(symbol))
        function.parameters.append(Pointer(stored_type(symbol) if isinstance(symbol, Local) else variable.place.type))
        return function.parameters[-1]

    def _keep_value(self, builder: Builder, result: Place) -> None:
        path = places.plan(builder, self.expression)
        source = views.contents(builder, places.locate(builder, path)).place
        builder.emit(mir.CallForeign(None, "xero.exchange_heaps", ()))
        builder.put(result, builder.emit(mir.Snapshot(Slot(source.type), source)).target)
        builder.emit(mir.CallForeign(None, "xero.exchange_heaps", ()))
        builder.end_borrows(path.loans)


class _Parameters(dict[Local | Global, Place]):
    """The places of variables. One that the expression has not declared becomes a parameter."""

    def __init__(self, add: Callable[[Local | Global], Place]) -> None:
        self._add = add

    def __missing__(self, symbol: Local | Global) -> Place:
        return self.setdefault(symbol, self._add(symbol))
