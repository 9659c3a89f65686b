"""The exact way from a variable to a place. A region says where a place may be; a way says where it must be."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Final, NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Referent, Slot, Static, Storage
from xero_core.mir.passes.regions import ELEMENT
from xero_core.mir.passes.rewriting import hooks_of, identity
from xero_core.sema.layout import AddressType, BoxType, EnvironmentType
from xero_core.sema.model.types import IntegerType, is_view

_ARITHMETIC: Final = {
    Primitive.CONVERT,
    *[f"number.@{name}" for name in ("plus", "minus", "star", "slash", "modt", "modf")],
}
_MOST_INPUTS: Final = 4
_MOST_STEPS: Final = 64
"""A place that lies deeper has no way, since each use of one takes longer with every step."""
_ONLY_READING: Final = (mir.Load, mir.Compute, mir.Check, mir.Locate, mir.Alias, mir.Jump, mir.JumpUnless)


class Index(NamedTuple):
    """A step to an element. Two that are equal lead to the same one, until one of the `inputs` gets a new value."""

    number: int
    inputs: frozenset[Operand]
    counter: Operand | None = None
    """The loop's counter, if that is all the index is. It never comes back to an element until the loop starts anew."""


class Way(NamedTuple):
    root: Place
    steps: tuple[int | Index, ...] = ()
    holder_depth: int | None = None
    """How many of the steps lead to the innermost sequence, map or box in whose block the place lies."""

    @property
    def path(self) -> tuple[int, ...]:
        """The steps as a region has them."""
        return tuple([step if isinstance(step, int) else ELEMENT for step in self.steps])

    @property
    def counters(self) -> dict[int, Operand]:
        """By depth, those of the steps that go to the element which a `for` has come to."""
        return {at: step.counter for at, step in enumerate(self.steps) if isinstance(step, Index) and step.counter}

    def further(self, step: int | Index, holder_depth: int | None) -> Way | None:
        return Way(self.root, (*self.steps, step), holder_depth) if len(self.steps) < _MOST_STEPS else None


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
        self.advances = _advances(instructions)
        """The stores that take a loop's counter on to the next element."""
        self._counters = {store.target for store in self.advances}
        self._last_stores: dict[Operand, mir.Instruction] = {}
        self._last_loop: mir.Instruction | None = None
        self._searched: dict[tuple[Way, Way | Index], Index] = {}
        """The searches of maps that have surely run, and whose keys are surely still the same."""
        self.searched_again: dict[Operand, Way] = {}
        """For the hash of a search that repeats one of those, the way to the entry."""
        for instruction in instructions:
            self._note(instruction)
            if self._searched:
                self._forget_searches(instruction)

    def to(self, place: Operand) -> Way | None:
        """None for a view, a capture, and what lies behind a view, a trait value, a `ptr` or a chosen address."""
        if is_view(place.type) or isinstance(place.type, EnvironmentType):
            return None
        if place in self._known:
            return self._known[place]
        if isinstance(place, PartOf):
            whole = self.to(place.whole)
            return whole and whole.further(place.index, whole.holder_depth)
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
                if _is_private(source) and isinstance(source.type, IntegerType) and source not in self._passed_on:
                    moment = source, self._last_stores.get(source), self._last_loop
                    index = self._numbered(moment, frozenset([source]))
                    self._indices[instruction.result] = index._replace(
                        counter=source if source in self._counters else None
                    )
            case mir.Store():
                self._last_stores[instruction.target] = instruction
            case mir.Compute(operation=operation) if operation in _ARITHMETIC:
                operands = tuple(map(self._index, instruction.operands))
                if len(inputs := frozenset[Operand]().union(*[operand.inputs for operand in operands])) <= _MOST_INPUTS:
                    value = operation, instruction.result.type, operands
                    self._indices[instruction.result] = self._numbered(value, inputs)
            case mir.Compute(operation=Primitive.FIND_ENTRY):
                self._note_search(instruction)
            case mir.Alias():
                self._known[instruction.name] = self.to(instruction.place)
                if len(choices := self.choices(instruction.place)) > 1:
                    self._pointed_at[instruction.name] = choices
            case mir.Locate():
                holder, index = self.to(instruction.sequence), self._index(instruction.index)
                self._known[instruction.result] = holder and holder.further(index, len(holder.steps))
            case mir.Point():
                self._pointed_at.setdefault(instruction.target, []).extend(self.choices(instruction.place))
            case mir.Window():
                self._known[instruction.target] = None
            case mir.Loop():
                self._last_loop = instruction

    def _note_search(self, search: mir.Compute) -> None:
        """So in `m[k] = f(m[k])` both lead to one entry."""
        map, key, hash = search.operands
        holder, which = self.to(map), self.to(key) if isinstance(key, Place) else self._index(key)
        if isinstance(which, Way) and not (_is_private(which.root) and all(type(step) is int for step in which.steps)):
            return
        if holder and which:
            if index := self._searched.get((holder, which)):
                self._indices[search.result] = index
                self.searched_again[hash] = Way(holder.root, (*holder.steps, index))
            else:
                self._searched[holder, which] = self._index(search.result)

    def _forget_searches(self, instruction: mir.Instruction) -> None:
        if isinstance(instruction, mir.Label | mir.Loop):
            self._searched.clear()
        elif not isinstance(instruction, _ONLY_READING) or hooks_of(instruction):
            written = [one for one in instruction.all_operands() if isinstance(one, Place)]
            if isinstance(instruction, mir.Copy) and not instruction.hooks:
                written = [instruction.target]
            roots = {way and way.root for way in map(self.to, written)}
            for holder, key in list(self._searched):
                if isinstance(key, Way) and (None in roots or key.root in roots):
                    del self._searched[holder, key]

    def _index(self, scalar: Operand) -> Index:
        inputs = frozenset([] if isinstance(scalar, Constant) else [scalar])
        return self._indices.get(scalar) or self._numbered(identity(scalar), inputs)

    def _numbered(self, value: Hashable, inputs: frozenset[Operand]) -> Index:
        return Index(self._numbers.setdefault(value, len(self._numbers)), inputs)


def _advances(instructions: list[mir.Instruction]) -> set[mir.Store]:
    """The stores of `counter + 1` into a temporary that is loaded once, for that sum too, and so begins each round."""
    loads = [one for one in instructions if type(one) is mir.Load and type(one.source) is Slot and not one.source.name]
    counts = Counter([load.source for load in loads])
    counters: dict[Operand, Operand] = {load.result: load.source for load in loads if counts[load.source] == 1}
    sums: dict[Operand, Operand | None] = {
        one.result: counters.get(one.operands[0])
        for one in instructions
        if type(one) is mir.Compute and one.operation == Primitive.EXACT_SUM and _is_one(one.operands[1])
    }
    return {one for one in instructions if type(one) is mir.Store and sums.get(one.value) is one.target}


def _is_one(operand: Operand) -> bool:
    return isinstance(operand, Constant) and operand.value == 1


def _is_private(place: Place) -> bool:
    """Whether no other function can change it without being given it."""
    return isinstance(place, Slot) or (
        isinstance(place, Static) and not (place.is_shared and place.storage is Storage.VARIABLE)
    )
