"""How many values a type holds in its own bytes, and which types have no finite value.

Most types reach no cycle, and are weighed by a query each. The others are weighed together, once for each module.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from xero_core.sema.model.modules import Module
from xero_core.sema.model.queries import CycleError, query
from xero_core.sema.model.symbols import TypeSymbol
from xero_core.sema.model.types import BindingType, EnumType, FloatType, IntegerType, StructType, Type, is_range
from xero_core.sema.resolve.self_holding import Boxing, FiniteValues, choices_of, inline_types

LARGEST_STRUCT: Final = 1 << 16
"""The most values that a struct may hold directly. There is a limit because each line could double the size."""
_MOST_SPECIALISATIONS: Final = 4_000
"""How many specialised types one type may reach. One that needs so many is an error wherever it is used."""

_Weight = dict[Type | None, int]
"""How often a type holds each type parameter, and under None how many other values."""


class _Tangled(NamedTuple):
    """What is known of a declared type that holds itself, or holds one that does."""

    weight: _Weight | None
    endless_parts: tuple[TypeSymbol, ...]


class _UnweighableError(Exception):
    """A type has no finite value, or holds ever larger specialisations of itself."""


def flat_size(type: Type) -> int | None:
    """How many values it holds directly, those in its fields' fields included. A box counts as one.

    It is None if the type or a part of it has no finite value, or grows without end.
    """
    weight = _weigh(type, _declared_weight)
    return None if weight is None else min(LARGEST_STRUCT + 1, sum(weight.values()))


def has_usable_size(type: Type) -> bool:
    size = flat_size(type)
    return size is not None and size <= LARGEST_STRUCT


def endless_parts(symbol: TypeSymbol) -> tuple[TypeSymbol, ...]:
    """For a type without a finite value, the others of that kind that it holds, also as arguments. Else nothing."""
    return () if _acyclic_weight(symbol) else _tangled(symbol).endless_parts


def _weigh(type: Type, weigh_declared: Callable[[TypeSymbol], _Weight | None]) -> _Weight | None:
    if isinstance(type, (IntegerType, FloatType)):
        return {None: 1}
    if not isinstance(type, (StructType, EnumType)):
        return _weigh_parts(type, lambda part: _weigh(part, weigh_declared))
    declared = weigh_declared(type.symbol)
    if declared is None or not type.parts:
        return declared
    held = [(argument, declared[parameter]) for parameter, argument in type.bindings.items() if parameter in declared]
    return _total_weight(declared[None], [(_weigh(argument, weigh_declared), times) for argument, times in held])


def _weigh_parts(type: Type, weigh: Callable[[Type], _Weight | None]) -> _Weight | None:
    """All the parts are weighed, so that no dependency is missed in a cycle."""
    if isinstance(type, BindingType):
        return {type: 1}
    held = () if is_range(type) else inline_types(type)
    return _total_weight(int(isinstance(type, EnumType) or not held), [(weigh(part), 1) for part in held])


def _total_weight(own: int, held: list[tuple[_Weight | None, int]]) -> _Weight | None:
    """`held` says how often each part is held."""
    total: _Weight = {None: own}
    for weight, times in held:
        if weight is None:
            return None
        for part, count in weight.items():
            total[part] = min(total.get(part, 0) + count * times, LARGEST_STRUCT + 1)
    return total


def _declared_weight(symbol: TypeSymbol) -> _Weight | None:
    return _acyclic_weight(symbol) or _tangled(symbol).weight


def _acyclic_weight(symbol: TypeSymbol) -> _Weight | None:
    """The weight, or None if the type reaches a cycle."""
    try:
        return _weigh_acyclic(symbol)
    except CycleError:
        return None


@query
def _weigh_acyclic(symbol: TypeSymbol) -> _Weight | None:
    return _weigh_parts(symbol.type, lambda part: _weigh(part, _acyclic_weight))


@query
def _tangled(symbol: TypeSymbol) -> _Tangled:
    return _tangled_types(symbol.module).get(symbol) or _Scales().examine(symbol)


@query
def _tangled_types(module: Module) -> dict[TypeSymbol, _Tangled]:
    scales = _Scales()
    declared = [symbol for symbol in module.declarations() if isinstance(symbol, TypeSymbol)]
    return {symbol: scales.examine(symbol) for symbol in declared if not _acyclic_weight(symbol)}


class _Scales:
    """Weighs types that reach a cycle. It specialises them, since a type's arguments decide what is boxed."""

    def __init__(self) -> None:
        self._finite = FiniteValues()
        self._boxing = Boxing(self._held_by)
        self._weights: dict[Type, _Weight | None] = {}
        self._specialisations = 0

    def examine(self, symbol: TypeSymbol) -> _Tangled:
        if not self._finite.has(symbol.type, {}):
            return _Tangled(None, self._endless_parts(symbol))
        self._specialisations = 0
        try:
            self._boxing.is_boxed(symbol.type, ())
        except _UnweighableError:
            self._boxing = Boxing(self._held_by)
            self._weights[symbol.type] = None
        return _Tangled(self._weigh(symbol.type), ())

    def _held_by(self, type: Type) -> tuple[Type, ...]:
        self._specialisations += bool(type.parts)
        has_failed = type in self._weights and self._weights[type] is None
        is_endless = isinstance(type, StructType | EnumType) and not self._finite.has(type.symbol.type, {})
        if has_failed or is_endless or self._specialisations > _MOST_SPECIALISATIONS:
            raise _UnweighableError
        return inline_types(type)

    def _weigh(self, type: Type) -> _Weight | None:
        if type not in self._weights:
            if isinstance(type, EnumType):
                choices = choices_of(type)
                unboxed = [payloads for payloads in choices if not self._boxing.is_boxed(type, payloads)]
                held = [(self._weigh(payload), 1) for payloads in unboxed for payload in payloads]
                self._weights[type] = _total_weight(1 + len(choices) - len(unboxed), held)
            else:
                self._weights[type] = _weigh_parts(type, self._weigh)
        return self._weights[type]

    def _endless_parts(self, symbol: TypeSymbol) -> tuple[TypeSymbol, ...]:
        found = []
        pending = list(inline_types(symbol.type))
        while pending:
            if not self._finite.has(held := pending.pop(), {}):
                found += [held.symbol] if isinstance(held, StructType | EnumType) else []
                pending += held.parts
        return tuple(found)
