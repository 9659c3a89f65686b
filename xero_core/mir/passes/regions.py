"""Regions, by which the passes tell whether two places may overlap.

A region is a root and a path, with the indices left out: `rows[i].name` is the root `rows`, any element, then `name`.
"""

from __future__ import annotations

from typing import Final, NamedTuple, assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, PartOf, Place, Pointer, Referent, Slot, Static, Storage
from xero_core.sema.layout import BoxType, EnvironmentType
from xero_core.sema.model.types import NONE, TraitType, Type, is_view, owning_type

Root = Place | EnvironmentType
"""A slot, a static or a parameter; or all the captures of one inner function, wherever it was created."""

ELEMENT: Final = -1
"""A step to any element or entry, or to a content."""
WITHIN: Final = -2
"""A last step, to anywhere inside."""

RAW_MEMORY: Final = Static(NONE, Storage.VARIABLE)
"""The one root of all that lies behind a `ptr`."""
CAPTURES: Final = Static(NONE, Storage.VARIABLE)
"""Stands for all captures among the variables that a function names."""

_LONGEST_PATH: Final = 5


class Region(NamedTuple):
    """The places that a path from a root may lead to. A view's region is that of its owner."""

    root: Root
    path: tuple[int, ...]
    type: Type

    def inner(self, steps: tuple[int, ...], type: Type) -> Region:
        path = self.path
        if not path or path[-1] != WITHIN:
            path += steps
            if len(path) > _LONGEST_PATH:
                path = (*path[: _LONGEST_PATH - 1], WITHIN)
        return Region(self.root, path, type)


def paths_meet(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Whether, from the same root, one may lead to the other or through it."""
    for step, other_step in zip(one, other, strict=False):
        if step != other_step:
            return WITHIN in (step, other_step)
    return True


def is_indirect(parameter: Operand) -> bool:
    """Whether a parameter stands for something of the caller's."""
    return isinstance(parameter, Pointer) or is_view(parameter.type)


class Regions:
    """The regions of one function's places. It must be shown the instructions in order."""

    def __init__(self) -> None:
        self._known: dict[Operand, tuple[Region, ...]] = {}

    def of(self, place: Operand) -> tuple[Region, ...]:
        known = self._known.get(place)
        if known is not None:
            return known
        if isinstance(place.type, EnvironmentType):
            return (Region(place.type, (), place.type),)
        if isinstance(place, PartOf):
            return tuple([region.inner((place.index,), place.type) for region in self.of(place.whole)])
        if isinstance(place, Referent) and isinstance(place.holder.type, TraitType):
            return tuple([region.inner((ELEMENT,), place.type) for region in self.of(place.holder)])
        if isinstance(place, Referent) and isinstance(place.holder.type, BoxType):
            return tuple([region.inner((), place.type) for region in self.of(place.holder)])
        if isinstance(place, Referent):
            return self.of(place.holder)
        if isinstance(place, Slot | Pointer | Static):
            return (Region(place, (), owning_type(place.type)),)
        return ()

    def note(self, instruction: mir.Instruction) -> None:
        """Record what the instruction makes a name, a view or an address lead to."""
        match instruction:
            case mir.Load() | mir.Compute() | mir.Store() | mir.Label() | mir.Jump() | mir.JumpUnless():
                pass
            case mir.Locate():
                found = [region.inner((ELEMENT,), instruction.result.type) for region in self.of(instruction.sequence)]
                self._known[instruction.result] = tuple(found)
            case mir.Dereference():
                self._known[instruction.result] = (Region(RAW_MEMORY, (WITHIN,), instruction.result.type),)
            case mir.Alias():
                self._known[instruction.name] = self.of(instruction.place)
            case mir.Snapshot():
                # If it is skipped, a `@print` that changes `self` changes the source.
                self._known[instruction.target] = self.of(instruction.source)
            case mir.MakeView():
                self._add(instruction.target, self.of(instruction.owner))
            case mir.Point():
                self._add(instruction.target, self.of(instruction.place))
            case mir.Window():
                self._known[instruction.target] = self.of(instruction.view)
            case mir.Move():
                if is_view(instruction.target.type):
                    self._add(instruction.target, self.of(instruction.source))
            case mir.Call() if instruction.result and is_view(instruction.result.type):
                owner = owning_type(instruction.result.type)
                pairs = zip(instruction.function.parameters, instruction.arguments, strict=True)
                looked_at = [self.of(argument) for parameter, argument in pairs if is_indirect(parameter)]
                owners = {region.inner((WITHIN,), owner) for regions in looked_at for region in regions}
                self._add(instruction.result, tuple(owners))
            case mir.Call() | mir.CallForeign() | mir.Loop() | mir.Check() | mir.CheckUnborrowed() | mir.Step():
                pass
            case mir.BeginLife() | mir.EndLife():
                pass
            case mir.Zero() | mir.Copy() | mir.Release() | mir.Change() | mir.Borrow() | mir.EndBorrow():
                pass
            case mir.NewEnvironment() | mir.MakeFunction() | mir.Print() | mir.PrintText() | mir.PrintMark():
                pass
            case _:
                assert_never(instruction)

    def _add(self, holder: Operand, regions: tuple[Region, ...]) -> None:
        """Each branch of an `if` expression may give a view or an address something else to look at."""
        self._known[holder] = tuple(dict.fromkeys(self._known.get(holder, ()) + regions))
