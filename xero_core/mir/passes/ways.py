"""The exact way from a variable to a place. A region says where a place may be; a way says where it must be."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Referent, Slot, Static
from xero_core.mir.passes.regions import ELEMENT
from xero_core.mir.passes.rewriting import identity
from xero_core.sema.layout import AddressType, BoxType, EnvironmentType
from xero_core.sema.model.types import IntegerType, is_view

_ARITHMETIC = {Primitive.CONVERT, *[f"number.@{name}" for name in ("plus", "minus", "star", "slash", "modt", "modf")]}
_MOST_INPUTS = 4


class Index(NamedTuple):
    """A step to an element. Two that are equal lead to the same one, until one of the `inputs` gets a new value."""

    number: int
    inputs: frozenset[Operand]


class Way(NamedTuple):
    root: Place
    steps: tuple[int | Index, ...] = ()
    holder_depth: int | None = None
    """How many of the steps lead to the innermost sequence, map or box in whose block the place lies."""

    @property
    def path(self) -> tuple[int, ...]:
        """The steps as a region has them."""
        return tuple([step if isinstance(step, int) else ELEMENT for step in self.steps])


class Ways:
    """The ways to the places of one function, whose instructions are given in the order written."""

    def __init__(self, function: mir.Function, instructions: list[mir.Instruction]) -> None:
        self._known: dict[Operand, Way | None] = {parameter: Way(parameter) for parameter in function.parameters}
        self._pointed_at: dict[Operand, list[Way | None]] = {}
        self._indices: dict[Operand, Index] = {}
        self._numbers: dict[Hashable, int] = {}
        self._passed_on = {
            operand for one in instructions if type(one) not in (mir.Load, mir.Store) for operand in one.all_operands()
        }
        """A variable among these may be changed under another name."""
        self._last_stores: dict[Operand, mir.Instruction] = {}
        self._last_loop: mir.Instruction | None = None
        for instruction in instructions:
            self._note(instruction)

    def to(self, place: Operand) -> Way | None:
        """None for a view, a capture, and what lies behind a view, a trait value, a `ptr` or a chosen address."""
        if is_view(place.type) or isinstance(place.type, EnvironmentType):
            return None
        if place in self._known:
            return self._known[place]
        if isinstance(place, PartOf):
            whole = self.to(place.whole)
            return whole and Way(whole.root, (*whole.steps, place.index), whole.holder_depth)
        if isinstance(place, Referent) and isinstance(place.holder.type, BoxType):
            box = self.to(place.holder)
            return box and box._replace(holder_depth=len(box.steps))
        return Way(place) if isinstance(place, Slot | Static) else None

    def choices(self, place: Operand) -> list[Way | None]:
        """The way to the place or, if each branch of an `if` expression chooses one, all of those."""
        if isinstance(place, Referent) and isinstance(place.holder.type, AddressType):
            return self._pointed_at[place.holder]
        return self._pointed_at.get(place) or [self.to(place)]

    def _note(self, instruction: mir.Instruction) -> None:
        match instruction:
            case mir.Load(source=source):
                is_private = isinstance(source, Slot) or (isinstance(source, Static) and not source.is_shared)
                if is_private and isinstance(source.type, IntegerType) and source not in self._passed_on:
                    moment = source, self._last_stores.get(source), self._last_loop
                    self._indices[instruction.result] = self._numbered(moment, frozenset([source]))
            case mir.Store():
                self._last_stores[instruction.target] = instruction
            case mir.Compute(operation=operation) if operation in _ARITHMETIC:
                operands = tuple(map(self._index, instruction.operands))
                if len(inputs := frozenset[Operand]().union(*[operand.inputs for operand in operands])) <= _MOST_INPUTS:
                    value = operation, instruction.result.type, operands
                    self._indices[instruction.result] = self._numbered(value, inputs)
            case mir.Alias():
                self._known[instruction.name] = self.to(instruction.place)
                if len(choices := self.choices(instruction.place)) > 1:
                    self._pointed_at[instruction.name] = choices
            case mir.Locate():
                holder, index = self.to(instruction.sequence), self._index(instruction.index)
                way = holder and Way(holder.root, (*holder.steps, index), len(holder.steps))
                self._known[instruction.result] = way
            case mir.Point():
                self._pointed_at.setdefault(instruction.target, []).extend(self.choices(instruction.place))
            case mir.Window():
                self._known[instruction.target] = None
            case mir.Loop():
                self._last_loop = instruction

    def _index(self, scalar: Operand) -> Index:
        inputs = frozenset([] if isinstance(scalar, Constant) else [scalar])
        return self._indices.get(scalar) or self._numbered(identity(scalar), inputs)

    def _numbered(self, value: Hashable, inputs: frozenset[Operand]) -> Index:
        return Index(self._numbers.setdefault(value, len(self._numbers)), inputs)
