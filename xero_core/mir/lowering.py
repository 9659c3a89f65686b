"""The MIR of a program, kept up to date through edits. The result always equals that of a fresh start.

A function is lowered again only if something that it read from Sema has changed, or a type that it asked about. The
census may bear on any function, so an edit that changes that starts everything anew.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import NamedTuple

from xero_core.bulk_work import bulk_work
from xero_core.interruption import checkpoint
from xero_core.mir.census import Census
from xero_core.mir.instructions import Call, Function, Instruction, Program, Release
from xero_core.mir.lower import dispatch, functions
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.catalogue import Catalogue, Needs, Role
from xero_core.mir.operands import Operand, Pointer, Slot
from xero_core.mir.passes import Draft, Simplifier, Speed
from xero_core.mir.passes.regions import CAPTURES
from xero_core.mir.roots import Roots
from xero_core.mir.steps import Tracing
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema import program
from xero_core.sema.model.modules import Module
from xero_core.sema.model.queries import Readings
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import I32, Type


class Lowering:
    def __init__(
        self,
        module: Module,
        is_whole_program: bool,
        speed: Speed,
        follows_edits: bool = True,
        tracing: Tracing = Tracing.NONE,
        roots: Roots | None = None,
    ) -> None:
        """Of all that running `module` can reach, or else of its functions that are not generic, fit for any caller.

        With `roots`, the program is all that those can reach.
        """
        self.module = module
        self._new_round = partial(_Round, module, is_whole_program, speed, follows_edits, tracing, roots)
        self._round: _Round | None = None

    def update(self) -> Program:
        """The module must have no errors. An earlier result is of no use after this."""
        with bulk_work():
            try:
                return (self._round and self._round.follow_edits()) or self._start_anew()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        """Let go of Sema, which would otherwise keep all this alive."""
        if self._round:
            self._round.close()
        self._round = None

    def _start_anew(self) -> Program:
        self.close()
        self._round = self._new_round()
        return self._round.start()


class _Lowered(NamedTuple):
    draft: Draft
    needs: Needs
    readings: Readings
    asked: set[Type]
    """The types whose facts or layout it relies on."""


class _Round:
    """All that holds for as long as the census stays as it is."""

    def __init__(
        self,
        module: Module,
        is_whole_program: bool,
        speed: Speed,
        follows_edits: bool,
        tracing: Tracing,
        roots: Roots | None,
    ) -> None:
        self._module = module
        self._given_roots = roots
        self._is_whole_program = is_whole_program
        self._tracker = module.tracker if follows_edits else None
        self._types = TypeTable(roots.census() if roots else Census(), self._tracker)
        self._catalogue = Catalogue(module, self._types, tracing)
        self._simplifier = Simplifier(self._types, speed)
        self._entry = self._catalogue.without_source(
            "top level", f"{module.full_name}::top level", [], Slot(I32, "status")
        )
        self._lowered: dict[Function, _Lowered] = {}
        self._top_level: Hashable = None
        """The units and the `main` that the entry was lowered from."""
        self._assumed_entries: Hashable = None
        self._assumed_borrows: frozenset[Type] = frozenset()
        self._has_entry = False
        self._reached: dict[Function, None] = {}
        self._needs = Needs()

    def start(self) -> Program:
        """Lowering fills the census and also relies on it, so it redoes the functions that a gain there bears on."""
        while True:
            self._reach_with_all_contents()
            self._prepare()
            uncounted = set(filter(self._types.is_uncounted, self._simplifier.borrowed_types))
            if not uncounted:
                self._assumed_entries, self._assumed_borrows = self._census_entries(), self._counted_borrows()
                return self._finish()
            self._drop_those_that_rely_on(uncounted, False)
            self._types.count_borrows(uncounted)

    def follow_edits(self) -> Program | None:
        """None if the edits have changed the census."""
        if is_changed := self._types.follow_edits():
            self._drop_those_that_asked(is_changed)
        self._reach()
        if self._census_entries() != self._assumed_entries:
            return None
        self._prepare()
        is_wrong = any(map(self._types.is_uncounted, self._simplifier.borrowed_types))
        return None if is_wrong or self._counted_borrows() != self._assumed_borrows else self._finish(is_changed)

    def close(self) -> None:
        self._types.close()
        for lowered in self._lowered.values():
            lowered.readings.forget()

    def _reach_with_all_contents(self) -> None:
        """Go on until the census gains no content or capture that lowering should have known of."""
        census = self._types.census
        while True:
            holdings = census.holdings()
            self._reach()
            gained = census.holdings() - holdings
            self._types.forget_facts({trait for trait, _ in gained})
            if gained_release := not census.captures_have_release and self._captures_have_release():
                census.captures_have_release = True
                self._types.forget_facts()
            news = [self._types.facts(content) for _, content in gained]
            if not gained_release and not any(one.specials or one.has_function for one in news):
                return
            self._drop_those_that_rely_on({trait for trait, _ in gained}, gained_release)

    def _drop_those_that_rely_on(self, changed: set[Type], on_captures: bool) -> None:
        @cache
        def is_affected(type: Type) -> bool:
            facts = self._types.facts(type)
            return not changed.isdisjoint(facts.contained) or (on_captures and facts.has_function)

        self._drop_those_that_asked(is_affected)

    def _drop_those_that_asked(self, is_affected: Callable[[Type], bool]) -> None:
        self._types.note_asked()
        self._simplifier.forget(is_affected)
        for function, lowered in list(self._lowered.items()):
            if function in self._catalogue.switched or any(map(is_affected, lowered.asked)):
                self._drop(function)

    def _census_entries(self) -> Hashable:
        return tuple(self._needs.census), self._captures_have_release()

    def _counted_borrows(self) -> frozenset[Type]:
        return frozenset(self._simplifier.borrowed_types & self._types.census.borrowed_types)

    def _captures_have_release(self) -> bool:
        return any(Special.RELEASE in self._types.facts(one).specials for one in self._needs.environments)

    def _reach(self) -> None:
        """Find the functions that the program needs, and lower those that are new or changed, apart from switches."""
        catalogue, switches = self._catalogue, []
        self._reached, self._needs = {}, Needs()
        waiting = deque(self._roots())
        while waiting:
            function = waiting.popleft()
            if function not in self._reached:
                self._reached[function] = None
                if function in catalogue.switched:
                    switches.append(function)
                else:
                    needs = self._lower(function).needs
                    self._needs.add(needs)
                    waiting += needs.functions
            if not waiting:
                catalogue.begin()
                methods = dispatch.ask_for_methods(catalogue, switches, self._types.census)
                waiting += [method for method in methods if method not in self._reached]
            if not waiting and self._given_roots:
                so_far = {one: self._lowered[one].needs for one in self._reached if one not in catalogue.switched}
                waiting += [one for one in self._given_roots.further(catalogue, so_far) if one not in self._reached]

    def _roots(self) -> list[Function]:
        if self._given_roots:
            self._catalogue.begin()
            return self._given_roots.first(self._catalogue)
        module, exported = self._module, list[Signature]()
        units = program.top_level_units(module)
        if (top_level := (units, program.automatic_main(module))) != self._top_level:
            self._top_level = top_level
            self._drop(self._entry)
        if not self._is_whole_program:
            exported = [*program.functions_of(module), *program.inner_functions_of(module)]
        self._has_entry = self._is_whole_program or bool(units)
        self._catalogue.begin()
        roots = list(map(self._catalogue.function, exported))
        for function in roots:
            function.is_exported = True
        return [self._entry, *roots] if self._has_entry else roots

    def _lower(self, function: Function) -> _Lowered:
        lowered = self._lowered.get(function)
        if lowered and not (self._tracker and lowered.readings.have_changed()):
            return lowered
        checkpoint()
        self._drop(function)
        catalogue, readings = self._catalogue, Readings(self._tracker)
        needs, asked = catalogue.begin(), self._types.note_asked()
        function.body, function.scopes, function.anchors, function.always_returned = [], [], [], None
        function.steps, function.variables = [], []
        with readings.noting():
            if function is self._entry:
                functions.lower_entry(catalogue, function, self._module)
            elif function in catalogue.writers:
                catalogue.writers[function](Builder(catalogue, function))
            elif function in catalogue.switched:
                dispatch.lower_switch(catalogue, function)
            else:
                functions.lower_function(catalogue, function)
        self._types.note_asked()
        named = frozenset([*needs.variables, CAPTURES] if needs.environments else needs.variables)
        lowered = self._lowered[function] = _Lowered(Draft(function.body, named), needs, readings, asked)
        return lowered

    def _drop(self, function: Function) -> None:
        if lowered := self._lowered.pop(function, None):
            lowered.readings.forget()

    def _prepare(self) -> None:
        """Run the passes as far as it takes to know which types are borrowed."""
        catalogue, needs = self._catalogue, self._needs
        for switch in filter(catalogue.switched.__contains__, self._reached):
            needs.add(self._lower(switch).needs)
        for function in self._lowered.keys() - self._reached.keys():
            self._drop(function)
        catalogue.forget_all_but(self._reached.keys(), needs)
        for variable in needs.variables:
            variable.is_shared = variable in needs.shared_variables or catalogue.tracing is Tracing.DEBUGGER
        drafts = {function: self._lowered[function].draft for function in self._reached}
        self._simplifier.begin(drafts, self._stand_ins())

    def _finish(self, is_changed_type: Callable[[Type], bool] | None = None) -> Program:
        needs, entry = self._needs, self._entry if self._has_entry else None
        changed = self._simplifier.finish(entry)
        return Program(
            list(self._reached), entry, self._types, needs.specials, list(needs.variables), needs.reads_raw_memory,
            changed, is_changed_type, self._simplifier.summaries, self._plans(),
        )  # fmt: skip

    def _plans(self) -> list[list[Function]]:
        if not self._given_roots:
            return []
        self._catalogue.begin()
        return self._given_roots.plans(self._catalogue, {one: self._lowered[one].needs for one in self._reached})

    def _stand_ins(self) -> dict[Function, Draft]:
        """The functions that never run, and only tell the passes what calling or releasing a function value may do."""
        catalogue = self._catalogue
        calls: dict[Function, list[Instruction]] = {}
        for adapter in self._reached:
            signature, role = catalogue.signatures.get(adapter, (None, None))
            if signature and role is Role.ADAPTER:
                dispatcher = catalogue.dispatcher(signature.type)
                arguments: tuple[Operand, ...] = (Pointer(adapter.parameters[0].type), *dispatcher.parameters)
                calls.setdefault(dispatcher, []).append(Call(None, adapter, arguments))
        releases: list[Instruction] = [Release(Pointer(type), hooks) for type, hooks in self._needs.created.items()]
        return {
            catalogue.environment_release: Draft(releases, frozenset([CAPTURES] if releases else ())),
            **{one: Draft(calls.get(one, []), frozenset()) for one in catalogue.dispatchers.values()},
        }
