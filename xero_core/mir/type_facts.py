"""What copying, releasing, printing or comparing a value of some type involves.

A *holder* counts the borrows of what it holds: a sequence, a map, a trait value, or an enum on whose payloads built-in
code runs special methods in place, or which may be replaced while a reference names its payload. So is a struct
or tuple that a guard may replace, though its borrows are kept on a list.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from enum import StrEnum
from typing import NamedTuple

from xero_core.mir.census import Census
from xero_core.mir.type_shapes import Shapes
from xero_core.sema import layout
from xero_core.sema.layout import BoxType, EntryType, Layout, Layouts
from xero_core.sema.model.queries import Tracker
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import (
    BaseNominalType,
    FixedArrayType,
    FunctionType,
    InternalType,
    TraitType,
    Type,
    has_keys,
    is_range,
)
from xero_core.sema.resolve import members
from xero_core.sema.resolve.cycles import Components
from xero_core.sema.resolve.self_holding import Boxing, Building


class Special(StrEnum):
    """A method of the user's that built-in code calls."""

    COPY = "copy"
    RELEASE = "release"
    PRINT = "print"
    EQUALS = "equals"
    LESS = "less"
    """Only an ordering of tuples calls it. That never looks inside a holder, so a type's facts leave it out."""


class TypeFacts(NamedTuple):
    contained: frozenset[Type]
    """The type itself, and those of its fields, payloads, elements and contents at any depth."""
    specials: dict[Special, dict[Type, Signature]]
    """The user's special methods on any of those types."""
    has_sequence: bool
    """Whether it is or has a holder or a box."""
    has_payloads: bool
    """Whether it is or has an enum with payloads, which a reference may borrow."""
    has_function: bool
    releases_captures: bool
    """Whether it has a function value whose captures may have a `@release`."""
    has_range: bool
    has_boxed_zero: bool
    """Whether it is or has an enum whose first variant is boxed."""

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
        return self.has_sequence and not self.releases_captures and not self.has_lifecycle


class _Layouts(Layouts):
    shapes: Shapes | None = None

    def _lay_out(self, type: Type) -> Layout:
        if self.shapes:
            self.shapes.note(type)
        return super()._lay_out(type)

    def forget(self, is_outdated: Callable[[Type], bool]) -> None:
        # Asking may lay out further types, which must be asked about too.
        verdicts: dict[Type, bool] = {}
        while unasked := self._known.keys() - verdicts.keys():
            verdicts |= {type: is_outdated(type) for type in unasked}
        self._known = {type: one for type, one in self._known.items() if not verdicts[type]}


class TypeTable:
    """The layouts and facts of one program's types."""

    def __init__(self, census: Census | None = None, tracker: Tracker | None = None) -> None:
        """With Sema's tracker it can `follow_edits`."""
        self.census = census or Census()
        self._layouts = _Layouts(self.census.borrowed_types)
        self._shapes = self._layouts.shapes = Shapes(tracker, self.census) if tracker else None
        self._entries: dict[Type, EntryType] = {}
        self._facts: dict[Type, TypeFacts] = {}
        self._part_indices: dict[Type, dict[str, int]] = {}
        self._asked: set[Type] = set()

    def follow_edits(self) -> Callable[[Type], bool] | None:
        """Forget what is known of the types that edits have changed. If there are any, give a test for them."""
        is_changed = self._shapes.changes() if self._shapes else None
        if is_changed:
            self._layouts.forget(is_changed)
            self._layouts.boxing = Boxing()
            self._facts = {type: facts for type, facts in self._facts.items() if not is_changed(type)}
            self._part_indices.clear()
        return is_changed

    def close(self) -> None:
        if self._shapes:
            self._shapes.close()

    def zero_variant(self, enum: Type, building: Building) -> tuple[int, Building]:
        self.layout(enum)
        return self._layouts.boxing.zero_variant(enum, building)

    def note_asked(self, asked: set[Type] | None = None) -> set[Type]:
        """Give the set, by default a new one, that from now on gets each type whose facts or layout are asked for."""
        self._asked = set() if asked is None else asked
        return self._asked

    def layout(self, type: Type) -> Layout:
        self._asked.add(type)
        return self._layouts.of(type)

    def part_index(self, type: Type, name: str) -> int:
        self._asked.add(type)
        if type not in self._part_indices:
            self._part_indices[type] = {part.name: index for index, part in enumerate(self.layout(type).parts)}
        return self._part_indices[type][name]

    def entry_of(self, map: Type) -> EntryType:
        if map not in self._entries:
            self._entries[map] = EntryType(map.parts)
        return self._entries[map]

    def forget_facts(self, changed: set[Type] | None = None) -> None:
        """Have new facts include what the census has gained: for all types, or for those that hold a `changed` one."""
        known = self._facts.items()
        self._facts = {type: one for type, one in known if changed is not None and changed.isdisjoint(one.contained)}

    def count_borrows(self, uncounted: set[Type]) -> None:
        """Add these to the census. A type that holds one gets a new layout, whose records are new types."""
        self._layouts.forget(lambda type: not uncounted.isdisjoint(self.facts(type).contained))
        self.census.borrowed_types |= uncounted
        self._part_indices.clear()
        self.forget_facts(uncounted)

    def facts(self, type: Type) -> TypeFacts:
        self._asked.add(type)
        if type not in self._facts:
            self._work_out(type)
        return self._facts[type]

    def methods_run(self, type: Type, special: Special) -> dict[Type, Signature]:
        """The special methods that built-in code calls for a value. A part with its own method hides those inside."""
        if special is Special.LESS:
            return members.ordering_methods(type)
        methods = self.facts(type).specials.get(special, {})
        if special is Special.RELEASE or not methods:
            return methods
        return {owner: methods[owner] for owner in self._reached(type, methods) if owner in methods}

    def holds_outside_traits(self, type: Type, contained: Type) -> bool:
        """Given one of the types that it contains, whether that is more than the content of some trait value."""
        traits = {inner for inner in self.facts(type).contained if isinstance(inner, TraitType)}
        return not traits or contained in self._reached(type, traits)

    def zero_has_steps(self, type: Type) -> bool:
        """Whether its zero may be more than zero bytes: a range's step is 1, and a box is filled or passed over."""
        return not layout.holds_on_heap(type) and (self.facts(type).has_range or self.facts(type).has_boxed_zero)

    def starts_with_box(self, type: Type) -> bool:
        """Whether it is an enum whose first variant is boxed."""
        return members.has_payloads(type) and isinstance(self.layout(type).parts[layout.FIRST_PAYLOADS].type, BoxType)

    def zero_may_allocate(self, type: Type) -> bool:
        """Whether its zero may own a box, and so must be released like any other value."""
        return self.zero_has_steps(type) and self.facts(type).has_boxed_zero

    def holders_within(self, type: Type) -> list[tuple[int, ...]]:
        """The paths of parts that lead to each holder in a value's own bytes, or to a fixed array that has some."""
        if isinstance(type, FixedArrayType):
            return [()] if self.holders_within(type.element) else []
        if layout.holds_on_heap(type) or self._lends_payloads(type):
            return [()]
        if not self.facts(type).has_sequence or members.has_payloads(type):
            return []
        parts = enumerate(self.layout(type).parts)
        inside = [(index, *path) for index, part in parts for path in self.holders_within(part.type)]
        return [(), *inside] if type in self.census.borrowed_types else inside

    def is_uncounted(self, type: Type) -> bool:
        """Whether it was lowered on the assumption that no borrow of it would be needed."""
        return not layout.holds_on_heap(type) and type not in self.census.borrowed_types

    def _lends_payloads(self, type: Type) -> bool:
        if type in self.census.borrowed_types:
            return members.has_payloads(type)
        parts = self.layout(type).parts if members.has_payloads(type) else ()
        return any(special is not Special.RELEASE for part in parts for special in self.facts(part.type).specials)

    def _work_out(self, type: Type) -> None:
        """Add the facts of the type and of all that it holds. Types that hold each other have the same facts."""
        held: dict[Type, list[Type]] = {}

        def unknown_parts(inner: Type) -> list[Type]:
            if self._shapes:
                self._shapes.note(inner)
            held[inner] = self._held_by(inner)
            return [one for one in held[inner] if one not in self._facts]

        components = Components(unknown_parts)
        components.of(type)
        for cycle in components.found:
            outside = dict.fromkeys([one for member in cycle for one in held[member] if one in self._facts])
            self._facts.update(dict.fromkeys(cycle, self._combined(cycle, [self._facts[one] for one in outside])))

    def _combined(self, own: list[Type], parts: list[TypeFacts]) -> TypeFacts:
        """The facts of a type, or of a cycle of types, given those of the other types that they hold."""
        specials: dict[Special, dict[Type, Signature]] = {}
        # They are sorted, since the order must not depend on where the cycle was entered.
        owners = [one for one in own if isinstance(one, BaseNominalType) and any(members.special_methods(one))]
        for owner in sorted(owners, key=lambda one: one.full_name):
            methods = members.special_methods(owner)
            for special in Special:
                if special is not Special.LESS and (signature := getattr(methods, special)):
                    specials.setdefault(special, {})[owner] = signature
        for part in parts:
            for special, signatures in part.specials.items():
                specials.setdefault(special, {}).update(signatures)
        # The last test asks for the facts of parts. It is not made for a cycle: a type that holds itself does so on
        # the heap, and then the first test is true.
        has_holder = (
            any(layout.holds_on_heap(one) or isinstance(one, BoxType) for one in own)
            or any(part.has_sequence for part in parts)
            or not self.census.borrowed_types.isdisjoint(own)
            or (bool(specials) and any(map(self._lends_payloads, own)))
        )
        has_function = any(isinstance(one, FunctionType) for one in own) or any(part.has_function for part in parts)
        return TypeFacts(
            frozenset(own).union(*[part.contained for part in parts]),
            specials,
            has_holder,
            any(map(members.has_payloads, own)) or any(part.has_payloads for part in parts),
            has_function,
            has_function and self.census.captures_have_release,
            any(map(is_range, own)) or any(part.has_range for part in parts),
            any(map(self.starts_with_box, own)) or any(part.has_boxed_zero for part in parts),
        )

    def _reached(self, type: Type, closed: Container[Type]) -> dict[Type, None]:
        """The type and all that it holds at any depth, without looking inside the types in `closed`."""
        reached: dict[Type, None] = {}
        pending = [type]
        while pending:
            current = pending.pop()
            if current not in reached:
                reached[current] = None
                pending += [] if current in closed else self._held_by(current)
        return reached

    def _held_by(self, type: Type) -> list[Type]:
        """Like `members.holdings_of`, but with the records and counts that only the layout has."""
        if has_keys(type):
            return [self.entry_of(type)]
        if isinstance(type, BoxType):
            return list(type.parts)
        if isinstance(type, TraitType):
            return self.census.contents_of(type)
        if isinstance(type, FixedArrayType):
            return [type.element]
        on_heap = () if isinstance(type, InternalType) else members.holdings_of(type).on_heap
        return list(on_heap) or [part.type for part in self.layout(type).parts]
