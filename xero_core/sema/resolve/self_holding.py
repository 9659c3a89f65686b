"""Types that hold themselves: which have a finite value, which variants are boxed, and which variant is the zero.

A variant is *boxed* if one of its payloads holds, in its own bytes, the very enum. All its payloads then lie in one
block on the heap. That depends on the whole type: `option[=node=]` may be boxed where `option[=i32=]` is not.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Final, Generic, TypeVar

from xero_core.sema.model.symbols import TypeSymbol
from xero_core.sema.model.types import EnumType, StructType, Type
from xero_core.sema.resolve.cycles import Components
from xero_core.sema.resolve.members import holdings_of, payload_types, variants_of

Building = frozenset[Type]
"""The enums whose zeros are being built around the one in question."""
NOTHING_BUILDING: Final[Building] = frozenset()

_Key = TypeVar("_Key", bound=Hashable)
_Instance = tuple[TypeSymbol, tuple[bool, ...]]
"""A struct or enum, and whether each of its arguments has a finite value."""


def inline_types(type: Type) -> tuple[Type, ...]:
    return holdings_of(type).inline


def choices_of(type: Type) -> list[tuple[Type, ...]]:
    """What a value holds in its own bytes, were nothing boxed: for each variant of an enum, and else just once."""
    if isinstance(type, EnumType):
        return [payload_types(variant, type) for variant in variants_of(type)]
    return [inline_types(type)]


class Boxing:
    """Answers for types that have a finite value and do not grow without end. It must not be kept across an edit."""

    def __init__(self, held_by: Callable[[Type], Iterable[Type]] = inline_types) -> None:
        self._cycles = Components(held_by)
        self._zeros: dict[tuple[Type, Building], int] = {}

    def is_boxed(self, enum: Type, payloads: Iterable[Type]) -> bool:
        """Whether the variant with these payloads is boxed."""
        cycle = self._cycles.of(enum)
        return any(self._cycles.of(payload) is cycle for payload in payloads)

    def zero_variant(self, enum: Type, building: Building) -> tuple[int, Building]:
        """The number of the first variant that needs no zero that is being built, and `building` for its payloads."""
        choices = choices_of(enum)
        if not (choices and self.is_boxed(enum, choices[0])):
            return 0, NOTHING_BUILDING
        cycle = self._cycles.of(enum)
        inner = frozenset([enum, *[outer for outer in building if self._cycles.of(outer) is cycle]])

        def can_be_built(type: Type) -> bool:
            if self._cycles.of(type) is not cycle:
                return True
            return type not in inner and any(all(map(possible.holds, choice)) for choice in choices_of(type))

        if (enum, inner) not in self._zeros:
            possible = _LeastTruth(can_be_built)
            self._zeros[enum, inner] = [all(map(possible.holds, choice)) for choice in choices].index(True)
        return self._zeros[enum, inner], inner


class FiniteValues:
    """Tells which types have a finite value. It never specialises a type, so one that grows without end is no harm."""

    def __init__(self) -> None:
        self._instances = _LeastTruth(self._has_finite_choice)

    def has(self, type: Type, parameters: Mapping[Type, bool]) -> bool:
        """`parameters` says which type parameters stand for a type that has one. Any other does."""
        if isinstance(type, StructType | EnumType):
            return self._instances.holds((type.symbol, tuple([self.has(part, parameters) for part in type.parts])))
        return parameters.get(type, True) and all(self.has(part, parameters) for part in inline_types(type))

    def _has_finite_choice(self, instance: _Instance) -> bool:
        symbol, arguments = instance
        parameters = dict(zip(symbol.type.parts, arguments, strict=True))
        # An enum without variants is reported as that.
        choices = choices_of(symbol.type) or [()]
        return any(all(self.has(held, parameters) for held in choice) for choice in choices)


class _LeastTruth(Generic[_Key]):
    """Statements that depend on each other. One is true only if `follows` can show that without assuming it."""

    def __init__(self, follows: Callable[[_Key], bool]) -> None:
        self._follows = follows
        self._true: set[_Key] = set()
        self._waiting: dict[_Key, dict[_Key, None]] = {}
        """For each statement that was asked about, those to try again if it proves true."""
        self._untried: list[_Key] = []
        self._trying: _Key | None = None

    def holds(self, key: _Key) -> bool:
        """Whether it is true. To `follows`, which is tried again when the answer changes: whether that is known yet."""
        if key not in self._waiting:
            self._waiting[key] = {}
            self._untried.append(key)
        if self._trying is not None:
            self._waiting[key][self._trying] = None
            return key in self._true
        while self._untried:
            tried = self._trying = self._untried.pop()
            if tried not in self._true and self._follows(tried):
                self._true.add(tried)
                self._untried += self._waiting[tried]
        self._trying = None
        return key in self._true
