"""What each function may change, through its parameters or otherwise, and what those parameters may stand for.

Every pass relies on these summaries. They assume that:
- all code that can run is among the functions: special methods as an instruction's `hooks`, function values through
  their dispatcher, and trait methods through their switch. C never calls back;
- two references overlap only if some call can give them the same variable;
- C may change raw memory, and any variable that it has ever been given a reference into, as any type. So may a write
  through a `ptr`. Neither changes the length of a sequence.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from operator import itemgetter
from typing import Final, NamedTuple, assert_never

from xero_core.interruption import checkpoint
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Function, Primitive
from xero_core.mir.operands import Operand, Pointer, Slot, Static
from xero_core.mir.passes.regions import RAW_MEMORY, WITHIN, Region, Regions, Root, is_indirect, paths_meet
from xero_core.mir.type_facts import TypeTable
from xero_core.sema.layout import PointerType
from xero_core.sema.model.types import NONE, SimpleType, is_view


class Write(NamedTuple):
    region: Region
    resizes: bool
    """Whether it may change the length of a sequence there, or replace or release one, or an enum."""


class Invocation(NamedTuple):
    """A call, written or made by built-in code, with the regions that each indirect parameter is given."""

    position: int
    callee: Function
    given: dict[Root, tuple[Region, ...]]


class Activity:
    """What one function's own instructions do. A position is an index among all of them, in the order written."""

    def __init__(self, body: list[mir.Instruction], types: TypeTable, named: frozenset[Static] = frozenset()) -> None:
        checkpoint()
        self.named = named
        """The top-level variables that it names, and `CAPTURES` if it touches any."""
        self.regions = Regions()
        self.positions: dict[mir.Instruction, int] = {}
        self.writes: list[tuple[int, Write]] = []
        self.releases: list[tuple[int, Write]] = []
        """The releases of slots. They are not among `writes`, because a release does not stop a slot being lent."""
        self.invocations: list[Invocation] = []
        self.given_to_c: set[Root] = set()
        self.own_widenings: dict[mir.Instruction, Root] = {}
        """Each `WIDEN` of a string in one of its slots, with that slot. These alone do not make the slot changed."""
        self._types = types
        for position, instruction in enumerate(mir.walk(body)):
            if type(instruction) not in INERT:
                self.positions[instruction] = position
                self.regions.note(instruction)
                self._note(position, instruction)
        self.callees = tuple(dict.fromkeys([invocation.callee for invocation in self.invocations]))
        widening = {self.positions[widen] for widen in self.own_widenings}
        self.distinct_writes = {write for position, write in self.writes if position not in widening}

    def _note(self, position: int, instruction: mir.Instruction) -> None:
        match instruction:
            case mir.Store() if isinstance(instruction.target, Slot) and isinstance(
                instruction.target.type, SimpleType | PointerType
            ):
                pass
            case mir.Store() | mir.Zero() | mir.Move():
                if not is_view(instruction.target.type):
                    self._write(position, instruction.target)
            case mir.Change():
                self._write(position, instruction.sequence)
                if instruction.operation == Primitive.SPLICE:
                    self._write(position, instruction.operands[-1])
                elif instruction.operation == Primitive.WIDEN:
                    roots = list({region.root for region in self.regions.of(instruction.sequence)})
                    if len(roots) == 1 and isinstance(roots[0], Slot) and not is_indirect(roots[0]):
                        self.own_widenings[instruction] = roots[0]
            case mir.Compute():
                self._run_hooks(position, instruction.hooks, instruction.operands)
            case mir.Copy():
                self._run_hooks(position, instruction.hooks, (instruction.source,))
            case mir.Print():
                self._run_hooks(position, instruction.hooks, (instruction.value,))
            case mir.Release():
                self._run_hooks(position, instruction.hooks, (instruction.place,))
                if not instruction.is_snapshot:
                    self.releases += [(position, Write(region, True)) for region in self.regions.of(instruction.place)]
            case mir.CallForeign():
                for argument in instruction.arguments:
                    if isinstance(argument, Pointer):
                        self._write(position, argument)
                        if instruction.declaration:
                            self.given_to_c.update(region.root for region in self.regions.of(argument))
                self.writes.append((position, Write(Region(RAW_MEMORY, (WITHIN,), NONE), False)))
            case mir.Call():
                pairs = zip(instruction.function.parameters, instruction.arguments, strict=True)
                given: dict[Root, tuple[Region, ...]] = {
                    parameter: self.regions.of(argument) for parameter, argument in pairs if is_indirect(parameter)
                }
                self.invocations.append(Invocation(position, instruction.function, given))
            case mir.BeginLife():
                if instruction.is_writable:
                    self._write(position, instruction.place)
            case mir.EndLife():
                pass
            case mir.Locate() | mir.Dereference() | mir.Alias() | mir.Point() | mir.MakeView() | mir.Window():
                pass  # These only give another name to a place, which `Regions` follows.
            case mir.Snapshot() | mir.NewEnvironment() | mir.MakeFunction():
                pass  # These fill a place that nothing could have looked at yet.
            case mir.Borrow() | mir.EndBorrow() | mir.CheckUnborrowed() | mir.Loop() | mir.PrintMark() | mir.Step():
                pass
            case mir.Load() | mir.Check() | mir.Label() | mir.Jump() | mir.JumpUnless() | mir.PrintText():
                pass
            case _:
                assert_never(instruction)

    def _write(self, position: int, place: Operand) -> None:
        facts = self._types.facts(place.type)
        resizes = facts.has_sequence or facts.has_payloads
        if guarded := self._types.census.guarded_types:
            resizes |= not guarded.isdisjoint(facts.contained)
        self.writes += [(position, Write(region, resizes)) for region in self.regions.of(place)]

    def _run_hooks(self, position: int, hooks: tuple[Function, ...], operands: tuple[Operand, ...]) -> None:
        for hook in hooks:
            regions = [region for operand in operands for region in self.regions.of(operand)]
            given: dict[Root, tuple[Region, ...]] = {
                parameter: tuple([region.inner((WITHIN,), parameter.type) for region in regions])
                for parameter in filter(is_indirect, hook.parameters)
            }
            self.invocations.append(Invocation(position, hook, given))


class Summaries:
    def __init__(self, activities: dict[Function, Activity], types: TypeTable) -> None:
        self.types = types
        self.activities = activities
        self.visible_writes: dict[Function, set[Write]] = {function: set() for function in activities}
        """What a caller can see: changes through indirect parameters, and to statics and captures."""
        self.changed_slots: set[Root] = set()
        self.origins: dict[Root, set[Root | None]] = {}
        """For each indirect parameter, the slots, statics and captures that it may be part of. None is any at all."""
        self.callers: dict[Function, list[Function]] = {function: [] for function in activities}
        for function, activity in activities.items():
            for callee in activity.callees:
                self.callers[callee].append(function)
            for parameter in filter(is_indirect, function.parameters):
                self.origins[parameter] = {None} if function.is_exported else set()
        self._spread_writes()
        self._spread_origins()
        self.named = self._spread_names()
        """The variables that each function names, or has its callees name."""
        self._exposed: set[Root | None] = {RAW_MEMORY}
        for activity in self.activities.values():
            for root in activity.given_to_c:
                self._exposed.update(self._origins_of(root))

    def surroundings(self, function: Function) -> object:
        """All that the passes learn here about the function's own code. While it stays equal, so do their results."""
        activity = self.activities[function]
        origins = [self.origins[parameter] for parameter in function.parameters if parameter in self.origins]
        return (
            [(self.visible_writes[callee], self.named[callee]) for callee in activity.callees],
            [{one for one in each if type(one) not in (Slot, Pointer)} for each in origins],
            [self._exposed.isdisjoint(each) for each in origins],
            [one.isdisjoint(other) for one, other in combinations(origins, 2)],
            self._exposed,
            {variable for variable in activity.named if not variable.is_shared},
        )

    def writes_of(self, invocation: Invocation) -> Iterator[Write]:
        return _as_seen_by_caller(invocation, self.visible_writes[invocation.callee])

    def all_writes(self, activity: Activity) -> list[tuple[int, Write]]:
        """What a function's instructions and its callees write or release, each with its position."""
        called = [(call.position, write) for call in activity.invocations for write in self.writes_of(call)]
        return [*activity.writes, *activity.releases, *called]

    def may_change(self, write: Write, region: Region) -> bool:
        """Whether the write may be to the region, to a part of it or to what holds it."""
        if self._meet_through_c(write.region.root, region.root):
            return True
        written, facts = write.region.type, self.types.facts
        types_fit = region.type in facts(written).contained or written in facts(region.type).contained
        return types_fit and self._may_overlap(write.region, region)

    def may_resize(self, write: Write, sequence: Region) -> bool:
        """Whether the write may change the sequence's length, or replace or release it with whatever holds it."""
        holds_one = write.resizes and sequence.type in self.types.facts(write.region.type).contained
        return holds_one and self._may_overlap(write.region, sequence)

    def _may_overlap(self, one: Region, other: Region) -> bool:
        if one.root is other.root:
            return paths_meet(one.path, other.path)
        return self.may_coincide(one.root, other.root)

    def may_coincide(self, one: Root, other: Root) -> bool:
        """Whether two different roots may overlap, which takes a call that gives a parameter the other."""
        if one not in self.origins and other not in self.origins:
            return False
        if not (self.is_shared(one) and self.is_shared(other)):
            return False
        first, second = self._origins_of(one), self._origins_of(other)
        return None in first or None in second or not first.isdisjoint(second)

    def is_shared(self, root: Root) -> bool:
        return root in self.origins or not isinstance(root, Slot | Pointer)

    def may_be_raw(self, root: Root) -> bool:
        """Whether it may lie behind a `ptr`."""
        return RAW_MEMORY in self._origins_of(root)

    def is_exposed(self, root: Root) -> bool:
        """Whether a `ptr` may lead into it: it is raw, or C has been given a reference into it, and may keep that."""
        return not self._exposed.isdisjoint(self._origins_of(root))

    def _meet_through_c(self, one: Root, other: Root) -> bool:
        """Whether a write to either may change the other whatever their types, since a `ptr` converts to any type."""
        return (self.may_be_raw(one) and self.is_exposed(other)) or (self.may_be_raw(other) and self.is_exposed(one))

    def _origins_of(self, root: Root) -> set[Root | None]:
        return self.origins.get(root, {root})

    def _spread_writes(self) -> None:
        callers: dict[Function, list[tuple[Function, Invocation]]] = {function: [] for function in self.activities}
        news: dict[Function, list[Write]] = {}
        for function, activity in self.activities.items():
            for invocation in activity.invocations:
                callers[invocation.callee].append((function, invocation))
            for write in activity.distinct_writes:
                self._add(function, write, news)
        while news:
            callee, writes = news.popitem()
            for caller, invocation in callers[callee]:
                for write in _as_seen_by_caller(invocation, writes):
                    self._add(caller, write, news)

    def _add(self, function: Function, write: Write, news: dict[Function, list[Write]]) -> None:
        if not self.is_shared(write.region.root):
            self.changed_slots.add(write.region.root)
        elif write not in self.visible_writes[function]:
            self.visible_writes[function].add(write)
            news.setdefault(function, []).append(write)

    def _spread_names(self) -> dict[Function, frozenset[Static]]:
        named = {function: activity.named for function, activity in self.activities.items()}
        waiting = dict.fromkeys([function for function, variables in named.items() if variables])
        while waiting:
            callee, _ = waiting.popitem()
            for caller in self.callers[callee]:
                if not named[callee] <= named[caller]:
                    named[caller] |= named[callee]
                    waiting[caller] = None
        return named

    def _spread_origins(self) -> None:
        passed_to: dict[Root, set[Root]] = {}
        for activity in self.activities.values():
            for invocation in activity.invocations:
                for parameter, regions in invocation.given.items():
                    for region in regions:
                        if region.root in self.origins:
                            passed_to.setdefault(region.root, set()).add(parameter)
                        else:
                            self.origins[parameter].add(region.root)
        news = {parameter: set(self.origins[parameter]) for parameter in passed_to}
        while news:
            parameter, origins = news.popitem()
            for receiver in passed_to.get(parameter, ()):
                if fresh := origins - self.origins[receiver]:
                    self.origins[receiver] |= fresh
                    news.setdefault(receiver, set()).update(fresh)


class WriteIndex:
    """The writes of a function or a loop by root, so that a question about a place looks only at those near it."""

    def __init__(self, summaries: Summaries, writes: Iterable[tuple[int, Write]]) -> None:
        self._summaries = summaries
        self._positions: dict[Root, dict[Write, list[int]]] = {}
        for position, write in sorted(writes, key=itemgetter(0)):
            self._positions.setdefault(write.region.root, {}).setdefault(write, []).append(position)
        self._exposed = list(filter(summaries.is_exposed, self._positions))
        self._shared = list(filter(summaries.is_shared, self._positions))
        self._parameters = [root for root in self._shared if root in summaries.origins]
        self._rivals: dict[Root, list[Root]] = {}

    def changing(self, regions: Iterable[Region]) -> Iterator[list[int]]:
        """For each write that may change one of the regions, its positions in order."""
        for region in regions:
            through_c = self._exposed if self._summaries.is_exposed(region.root) else []
            for root in (*self._overlapping(region.root), *through_c):
                for write, positions in self._positions.get(root, {}).items():
                    if self._summaries.may_change(write, region):
                        yield positions

    def resizing(self, sequences: Iterable[Region]) -> Iterator[list[int]]:
        """For each write that may resize one of the sequences, its positions in order."""
        for sequence in sequences:
            for root in self._overlapping(sequence.root):
                for write, positions in self._positions.get(root, {}).items():
                    if self._summaries.may_resize(write, sequence):
                        yield positions

    def _overlapping(self, root: Root) -> list[Root]:
        summaries = self._summaries
        if not summaries.is_shared(root):
            return [root]
        if root not in self._rivals:
            # Statics are distinct from each other, so one of them can be met only through a parameter.
            others = self._shared if root in summaries.origins else self._parameters
            self._rivals[root] = [root, *[o for o in others if o is not root and summaries.may_coincide(root, o)]]
        return self._rivals[root]


INERT: Final = {mir.Load, mir.Check, mir.Label, mir.Jump, mir.JumpUnless, mir.PrintText}
"""Frequent instructions that change nothing. Passing over them saves time."""


def _as_seen_by_caller(invocation: Invocation, writes: Iterable[Write]) -> Iterator[Write]:
    for write in writes:
        root, path, type = write.region
        if root in invocation.given:
            for region in invocation.given[root]:
                yield Write(region.inner(path, type), write.resizes)
        else:
            yield write
