"""What copying, releasing, printing or comparing a value of some type involves."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from xero_core.mir.layout import Layouts, element_of, is_sequence
from xero_core.sema import members
from xero_core.sema.symbols import Signature
from xero_core.sema.types import FunctionType, NominalType, Type


class Special(StrEnum):
    """A method of the user's that built-in code calls."""

    COPY = "copy"
    RELEASE = "release"
    PRINT = "print"
    EQUALS = "equals"


class Traits(NamedTuple):
    contained: dict[Type, None]
    """The type itself, and those of its fields and elements at any depth, in a fixed order."""
    specials: dict[Special, dict[Type, Signature]]
    """The user's special methods on any of those types."""
    has_sequence: bool
    has_function: bool

    @property
    def has_lifecycle(self) -> bool:
        """Whether a program can observe a copy."""
        return Special.COPY in self.specials or Special.RELEASE in self.specials

    @property
    def is_plain(self) -> bool:
        """Whether its bytes are a copy, and releasing does nothing."""
        return not (self.has_sequence or self.has_function or self.has_lifecycle)

    @property
    def is_lendable(self) -> bool:
        """Whether a copy is costly, and a program can observe neither it nor the moment of its release."""
        return self.has_sequence and not self.has_function and not self.has_lifecycle


class TypeTable:
    """The layouts and traits of one program's types."""

    def __init__(self) -> None:
        self.layout = Layouts().of
        self._traits: dict[Type, Traits] = {}
        self._part_indices: dict[Type, dict[str, int]] = {}

    def part_index(self, type: Type, name: str) -> int:
        if type not in self._part_indices:
            self._part_indices[type] = {part.name: index for index, part in enumerate(self.layout(type).parts)}
        return self._part_indices[type][name]

    def traits(self, type: Type) -> Traits:
        traits = self._traits.get(type)
        if traits is None:
            traits = self._traits[type] = self._work_out(type)
        return traits

    def sequences_within(self, type: Type) -> list[tuple[int, ...]]:
        """The paths of parts that lead to each sequence in a value's own bytes."""
        if is_sequence(type):
            return [()]
        if not self.traits(type).has_sequence:
            return []
        parts = enumerate(self.layout(type).parts)
        return [(index, *path) for index, part in parts for path in self.sequences_within(part.type)]

    def _work_out(self, type: Type) -> Traits:
        contained: dict[Type, None] = {}
        specials: dict[Special, dict[Type, Signature]] = {}
        pending = [type]
        while pending:
            current = pending.pop()
            if current in contained:
                continue
            contained[current] = None
            if is_sequence(current):
                pending.append(element_of(current))
            else:
                pending.extend(part.type for part in self.layout(current).parts)
            if isinstance(current, NominalType):
                methods = members.special_methods(current)
                for special in Special:
                    if signature := getattr(methods, special):
                        specials.setdefault(special, {})[current] = signature
        has_function = any(isinstance(inner, FunctionType) for inner in contained)
        return Traits(contained, specials, any(map(is_sequence, contained)), has_function)
