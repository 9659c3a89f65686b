"""Finds the copies and lent arguments after which nothing looks at the source until it is replaced or released.

Each source has one bit, set while its value may still be needed. The bits flow backwards through the function, once
more for each level of loops. It assumes that:
- whatever looks at a local names it, or a reference, view or skipped copy that this function has made of it;
- a callee looks only at its arguments, at captures, and at the top-level variables that it or its own callees name;
- the caller may look at all that is neither local nor lent after this function returns, but nobody does after a fault;
- a caller has skipped no copy of what this function replaces. It may have of anything else, so that is never moved;
- the debugger looks at everything, but only where the program can stop;
- C has never been given a reference into the source.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import reduce
from typing import Final, NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, Place, Pointer, Slot, Static, Storage
from xero_core.mir.passes.regions import ELEMENT, WITHIN, Regions, Root
from xero_core.mir.passes.rewriting import defined_by, hooks_of, mentioned, output_of
from xero_core.mir.passes.summaries import INERT, Summaries
from xero_core.mir.passes.ways import Index, Way, Ways
from xero_core.sema.layout import KEY
from xero_core.sema.model.types import FixedArrayType, owning_type

_HEADER: Final = -3
"""A last step, to a holder's own bytes: its length, the address of its block, and its count of borrows."""

_ALL: Final = -1
"""Has the bit of every source."""

Parameter = Slot | Pointer

_WITHOUT_EFFECT: Final = {mir.Label, mir.Jump, mir.JumpUnless, mir.Loop, mir.Alias, mir.Point}


class Use(NamedTuple):
    instruction: mir.Copy | mir.Call
    position: int
    """Among a call's arguments; 0 for a copy."""


class LastUse(NamedTuple):
    lent: frozenset[Parameter]
    """The lent parameters that the source is part of. It may be moved only if the caller needs none of them again."""
    may_be_borrowed: bool
    """Whether replacing the source may be a fault, for which its count of borrows must stay where it is."""


def last_uses(function: mir.Function, body: list[mir.Instruction], summaries: Summaries) -> dict[Use, LastUse]:
    search = _Search(function, body, summaries)
    found = search.run()
    if any(use not in found for use in search.of_rounds):
        return _SearchByRounds(function, body, summaries).run() | found
    return found


def _lets_debugger_look(instruction: mir.Instruction) -> bool:
    """Whether the program may stop in it: at a step, in a callee, or at a fault."""
    if isinstance(instruction, mir.Locate):
        return instruction.failure is not None
    return isinstance(instruction, mir.Step | mir.Call | mir.Check) or bool(hooks_of(instruction))


def lent_positions(call: mir.Call) -> list[int]:
    return [at for at, one in enumerate(call.function.parameters) if one.is_lent]


class _Sources:
    """The bit of each source, and the bits that an access bears on."""

    def __init__(self) -> None:
        self.of_root: dict[Root, int] = defaultdict(int)
        self.of_input: dict[Operand, int] = defaultdict(int)
        """The sources whose index depends on a variable or register."""
        self._bits: dict[Way, int] = {}
        self._count = 0
        self._at: dict[tuple[Root, tuple[int, ...]], int] = defaultdict(int)
        self._below: dict[tuple[Root, tuple[int, ...]], int] = defaultdict(int)
        self._surely_below: dict[tuple[Root, tuple[int | Index, ...]], int] = defaultdict(int)

    def add(self, way: Way) -> int:
        if way not in self._bits:
            self._bits[way] = self._bits_for(way)
        return self._bits[way]

    def _bits_for(self, way: Way) -> int:
        return self._new_bit(way, way.steps)

    def _new_bit(self, way: Way, renumbered: Iterable[int | Index]) -> int:
        bit, root, path = 1 << self._count, way.root, way.path
        self._count += 1
        self.of_root[root] |= bit
        self._at[root, path] |= bit
        for depth in range(len(path) + 1):
            self._below[root, path[:depth]] |= bit
            self._surely_below[root, way.steps[:depth]] |= bit
        for index in renumbered:
            for operand in index.inputs if isinstance(index, Index) else ():
                self.of_input[operand] |= bit
        return bit

    def meeting(self, root: Root, path: tuple[int, ...]) -> int:
        """The sources that may be that place, a part of it, or what holds it."""
        if root not in self.of_root:
            return 0
        bits = self._below.get((root, path), 0)
        for depth in range(len(path)):
            holder = root, path[:depth]
            if holder not in self._below:
                break
            bits |= self._at.get(holder, 0)
        return bits

    def surely_within(self, way: Way | None) -> int:
        return self._surely_below.get((way.root, way.steps), 0) if way else 0


class _Search:
    def __init__(self, function: mir.Function, body: list[mir.Instruction], summaries: Summaries) -> None:
        self._function = function
        self._summaries = summaries
        self._body = body
        self._instructions = list(mir.walk(body))
        self._ways = Ways(function, self._instructions)
        # The summary's regions were found before copies were skipped, so they are found again.
        self._regions = Regions()
        self._sources = _Sources()
        self._uses: dict[mir.Instruction, list[tuple[int, int]]] = {}
        """For a copy or call, each position whose source could be moved, with the bits of that source."""
        self._roots: dict[Use, list[Place]] = {}
        self.of_rounds: list[Use] = []
        """The uses whose source lies in the element that a `for` has come to."""
        self._overlaps: dict[Root, int] = {}
        self._seen_by: dict[mir.Function, int] = {}
        self._checked = self._borrowed = 0
        self._lent = [parameter for parameter in function.parameters if parameter.is_lent]
        self._shared_sources: dict[Root, int] = {}
        self._taken: set[Operand] = set()
        """The variables that a jump takes as its value. That counts as a use where it is decided, not in the chain."""
        self._discarded: set[Operand] | None = None

    def run(self) -> dict[Use, LastUse]:
        for instruction in self._instructions:
            if type(instruction) in INERT:
                continue
            self._regions.note(instruction)
            if type(instruction) is mir.Copy:
                self._add_use(Use(instruction, 0), instruction.source)
            elif type(instruction) is mir.Call:
                for position in lent_positions(instruction):
                    self._add_use(Use(instruction, position), instruction.arguments[position])
        if not self._uses:
            return {}
        is_shared = self._summaries.is_shared
        self._shared_sources = {root: bits for root, bits in self._sources.of_root.items() if is_shared(root)}
        self._taken = {store.takes for store in self._instructions if type(store) is mir.Store and store.takes}
        effects = {instruction: self._effect(instruction) for instruction in self._instructions}
        outliving = _union(self._shared_sources.values())
        if self._function.result:
            outliving |= self._sources.of_root.get(self._function.result, 0)
        lent_sources = _union([self._sources.of_root.get(parameter, 0) for parameter in self._lent])
        needed = _Flow(effects, self._uses.keys()).needed_after(self._body, outliving & ~lent_sources)
        # Before a fault or an endless loop these look unneeded, but a lent argument may be another name for one.
        replaced = _union([ends for _, ends in effects.values()])
        never_replaced = _union(self._shared_sources.values()) & ~lent_sources & ~replaced
        at_risk = self._checked & (outliving | self._borrowed)
        found = {}
        for instruction, uses in self._uses.items():
            assert isinstance(instruction, mir.Copy | mir.Call)
            for position, bits in uses:
                use = Use(instruction, position)
                is_unsafe = bits & at_risk and not self._has_counts_at_hand(use)
                if not (is_unsafe or bits & (never_replaced | needed[instruction] | self._seen_beside(use))):
                    lent = frozenset([one for one in self._lent if one in self._roots[use]])
                    found[use] = LastUse(lent, bool(bits & at_risk))
        return found

    def _add_use(self, use: Use, source: Operand) -> None:
        ways = self._ways.choices(source) if self._summaries.types.facts(source.type).is_lendable else [None]
        movable = [way for way in ways if way and self._may_move_from(way.root)]
        if len(movable) == len(ways):
            self._uses.setdefault(use.instruction, []).append((use.position, _union(map(self._sources.add, movable))))
            self._roots[use] = [way.root for way in movable]
            if any(way.counters for way in movable):
                self.of_rounds.append(use)

    def _has_counts_at_hand(self, use: Use) -> bool:
        """Whether a few loads tell if the source is borrowed. The holders in a fixed array would take a loop."""
        instruction, position = use
        type = (instruction.source if isinstance(instruction, mir.Copy) else instruction.arguments[position]).type
        types = self._summaries.types
        holders = [
            reduce(lambda whole, index: types.layout(whole).parts[index].type, path, type)
            for path in types.holders_within(type)
        ]
        return not any(isinstance(holder, FixedArrayType) for holder in holders)

    def _may_move_from(self, root: Place) -> bool:
        is_constant = isinstance(root, Static) and root.storage is not Storage.VARIABLE
        return not (is_constant or self._summaries.is_exposed(root))

    def _seen_beside(self, use: Use) -> int:
        """What a call may look at other than through this argument."""
        call = use.instruction
        if isinstance(call, mir.Copy):
            return 0
        if self._function.is_debugged:
            return _ALL
        others = [*call.arguments[: use.position], *call.arguments[use.position + 1 :], *filter(None, [call.value])]
        return _union(map(self._read, others)) | self._seen_by_callee(call.function)

    # What each instruction does

    def _effect(self, instruction: mir.Instruction) -> tuple[int, int]:
        """The sources that it needs, and those whose values it ends."""
        if type(instruction) in _WITHOUT_EFFECT:
            return 0, 0
        if self._function.is_debugged and _lets_debugger_look(instruction):
            return _ALL, 0
        match instruction:
            case mir.Load():
                return self._read(instruction.source) | self._renumbered(instruction.result), 0
            case mir.Locate():
                return self._read(instruction.sequence, _HEADER), 0
            case mir.Compute(operation=mir.Primitive.FIND_ENTRY, operands=(searched, key, _), hooks=()):
                keys = self._read(searched, _HEADER) | self._read(searched, ELEMENT, KEY) | self._read(key)
                return keys | self._renumbered(instruction.result), 0
            case mir.Change(operation=mir.Primitive.ADD_ENTRY) if instruction.operands[0] in self._ways.searched_again:
                # The key is absent, so nothing was copied from its entry.
                absent = self._surely_within(self._ways.searched_again[instruction.operands[0]])
                return self._read(instruction.sequence) & ~absent, absent
            case mir.Release(hooks=()):
                return self._reached(instruction.place), self._ended(instruction.place)
            case mir.Move() | mir.Copy() if instruction.is_for_jump and instruction.source in self._taken:
                return 0, self._ended(instruction.target)
            case mir.Move() if self._is_discarded(instruction.target):
                return self._reached(instruction.source), 0
            case mir.CheckUnborrowed():
                self._checked |= self._read(instruction.sequence)
                return self._reached(instruction.sequence), 0
            case mir.Borrow() | mir.EndBorrow():
                borrow = instruction if isinstance(instruction, mir.Borrow) else instruction.borrow
                self._borrowed |= (bits := self._read(borrow.sequence, _HEADER))
                return bits, 0
        output = output_of(instruction)
        needs = _union([self._read(operand) for operand in instruction.all_operands() if operand is not output])
        callees = (instruction.function,) if isinstance(instruction, mir.Call) else hooks_of(instruction)
        needs |= _union(map(self._seen_by_callee, callees))
        if output is None or (isinstance(output, Place) and defined_by(instruction)):
            return needs, 0
        return needs | self._reached(output) | self._renumbered(output), self._ended(output)

    def _read(self, place: Operand, *further: int) -> int:
        if not isinstance(place, Place):
            return 0
        if way := self._ways.to(place):
            return self._meeting(way.root, (*way.path, *further))
        paths = [(root, path[:-1] if WITHIN in path else path) for root, path, _ in self._regions.of(place)]
        return _union([self._meeting(root, path) for root, path in paths])

    def _reached(self, place: Operand) -> int:
        """What must be whole for the place to be there at all: the holders in whose blocks it lies."""
        way = self._ways.to(place)
        if way is None:
            return self._read(place)
        return 0 if way.holder_depth is None else self._meeting(way.root, (*way.path[: way.holder_depth], _HEADER))

    def _ended(self, place: Operand) -> int:
        return self._surely_within(self._ways.to(place))

    def _surely_within(self, way: Way | None) -> int:
        return self._sources.surely_within(way)

    def _renumbered(self, scalar: Operand) -> int:
        """Once an index changes, replacing `a[i]` no longer replaces the element that it named before."""
        return self._sources.of_input.get(scalar, 0)

    def _meeting(self, root: Root, path: tuple[int, ...]) -> int:
        if root not in self._overlaps:
            self._overlaps[root] = self._under_other_names(root)
        return self._sources.meeting(root, path) | self._overlaps[root]

    def _under_other_names(self, root: Root) -> int:
        summaries = self._summaries
        if not summaries.is_shared(root):
            return 0
        # Two top-level variables never overlap.
        others = self._shared_sources if root in summaries.origins else self._function.parameters
        return _union([self._sources.of_root.get(other, 0) for other in others if self._may_nest(root, other)])

    def _may_nest(self, root: Root, other: Root) -> bool:
        if root is other or not self._summaries.may_coincide(root, other):
            return False
        one, two = [owning_type(each.type) if isinstance(each, Place) else each for each in (root, other)]
        facts = self._summaries.types.facts
        return one in facts(two).contained or two in facts(one).contained

    def _seen_by_callee(self, callee: mir.Function) -> int:
        if callee not in self._seen_by:
            seen = [bits for root, bits in self._shared_sources.items() if self._is_named_by(root, callee)]
            self._seen_by[callee] = _union(seen)
        return self._seen_by[callee]

    def _is_named_by(self, root: Root, callee: mir.Function) -> bool:
        """Whether the callee may name a top-level variable or capture that `root` may be part of."""
        named = self._summaries.named[callee]
        if not named or (isinstance(root, Static) and not root.is_shared):
            return False
        origins = self._summaries.origins.get(root, {root})
        return not (named.isdisjoint(origins) and all(isinstance(origin, Place) for origin in origins))

    def _is_discarded(self, place: Operand) -> bool:
        """Whether it is a slot that holds a replaced value only to release it, unseen."""
        if self._discarded is None:
            unseen = [one.place for one in self._instructions if type(one) is mir.Release and not one.hooks]
            counts = Counter([operand for instruction in self._instructions for operand in mentioned(instruction)])
            self._discarded = {slot for slot in unseen if isinstance(slot, Slot) and counts[slot] == 2}
        return place in self._discarded


class _SourcesByRounds(_Sources):
    """A source in the elements of n nested `for` loops has n + 1 bits.

    The first is for accesses that may reach it in any round. The second is for those that go through the outermost
    loop's element, and so reach it only in the same round of that loop; and so on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.of_this_round: dict[Operand, int] = defaultdict(int)
        """For a loop's counter, the bits that mean nothing in another round."""
        self.of_this_loop: dict[Operand, int] = defaultdict(int)
        """For a loop's counter, the bits that starting the loop again sets."""
        self._outer: dict[tuple[Root, tuple[int | Index, ...]], int] = defaultdict(int)

    def of_other_rounds(self, way: Way | None) -> int:
        """The bits that an access by this way has no bearing on."""
        return _union([self._outer[way.root, way.steps[: depth + 1]] for depth in way.counters]) if way else 0

    def _bits_for(self, way: Way) -> int:
        counters = way.counters
        renumbered = [step for depth, step in enumerate(way.steps) if depth not in counters]
        bits = [self._new_bit(way, renumbered) for _ in range(len(counters) + 1)]
        for level, (depth, counter) in enumerate(counters.items(), 1):
            self.of_this_round[counter] |= _union(bits[level:])
            self.of_this_loop[counter] |= bits[level - 1]
            self._outer[way.root, way.steps[: depth + 1]] |= _union(bits[:level])
        return _union(bits)


class _SearchByRounds(_Search):
    """Knows that a `for` never comes back to an element, but not that replacing one ends its value for later rounds."""

    def __init__(self, function: mir.Function, body: list[mir.Instruction], summaries: Summaries) -> None:
        super().__init__(function, body, summaries)
        self._sources = self._rounds = _SourcesByRounds()

    def _effect(self, instruction: mir.Instruction) -> tuple[int, int]:
        needs, ends = super()._effect(instruction)
        if type(instruction) is mir.Store:
            ends |= self._rounds.of_this_round.get(instruction.target, 0)
            if instruction not in self._ways.advances:
                needs |= self._rounds.of_this_loop.get(instruction.target, 0)
        return needs, ends

    def _read(self, place: Operand, *further: int) -> int:
        return super()._read(place, *further) & ~self._rounds.of_other_rounds(self._ways.to(place))

    def _reached(self, place: Operand) -> int:
        way = self._ways.to(place)
        holder = way and way._replace(steps=way.steps[: way.holder_depth])
        return super()._reached(place) & ~self._rounds.of_other_rounds(holder)

    def _surely_within(self, way: Way | None) -> int:
        return super()._surely_within(way) & ~self._rounds.of_other_rounds(way)


class _Flow:
    def __init__(self, effects: dict[mir.Instruction, tuple[int, int]], wanted: Iterable[mir.Instruction]) -> None:
        self._effects = effects
        self._needed_at: dict[mir.Instruction, int] = defaultdict(int)
        """At each label, and at the start of each loop."""
        self._needed_after = dict.fromkeys(wanted, 0)
        self._is_settled = False

    def needed_after(self, body: list[mir.Instruction], at_end: int) -> dict[mir.Instruction, int]:
        while not self._is_settled:
            self._is_settled = True
            self._needed_before(body, at_end)
        return self._needed_after

    def _needed_before(self, body: list[mir.Instruction], needed: int) -> int:
        for instruction in reversed(body):
            match instruction:
                case mir.Label():
                    self._needed_at[instruction] = needed
                case mir.Jump():
                    needed = self._needed_at[instruction.label]
                case mir.JumpUnless():
                    needed |= self._needed_at[instruction.label]
                case mir.Loop():
                    needed = self._needed_before(instruction.body, self._needed_at[instruction])
                    self._is_settled &= needed == self._needed_at[instruction]
                    self._needed_at[instruction] = needed
                case mir.Check(condition=Constant(value=False)):
                    needed = self._effects[instruction][0]
                case _:
                    if instruction in self._needed_after:
                        self._needed_after[instruction] = needed
                    needs, ends = self._effects[instruction]
                    if needs or ends:
                        needed = needed & ~ends | needs
        return needed


def _union(bits: Iterable[int]) -> int:
    total = 0
    for each in bits:
        total |= each
    return total
