"""Moves a value in place of copying it, at its last use. A blank stays behind, which releases nothing.

So `rows.push_back(row)` at the end of `row`'s scope copies nothing, nor does `head = list::cell(x, head)`.

A lent parameter belongs to the caller, who releases it. If the call is the caller's last use of it, the argument is
*spare*, and the callee may move parts out of it. So an insert that takes a tree by value rebuilds only one path, while
a caller that needs the tree again pays no more than before. If only some of its arguments are spare, the function
gets a further parameter that says which. It assumes that:
- no program can tell a moved value from a copy, as it has no `@copy` or `@release`;
- only `Call` calls a function that is neither a special method nor behind a function value.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial, reduce

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Register, Scalar, Slot
from xero_core.mir.passes.last_uses import LastUse, Readers, Use, last_uses, lent_positions
from xero_core.mir.passes.rewriting import hooks_of
from xero_core.mir.passes.summaries import Summaries
from xero_core.mir.type_facts import TypeTable
from xero_core.sema.model.types import BOOL


def move_at_last_use(functions: list[mir.Function], summaries: Summaries) -> None:
    plan = _Plan(functions, summaries)
    for function in plan.examined:
        _Writer(plan, function, summaries.types).rewrite(function.body)
    for function in plan.examined:
        function.parameters += [plan.flags[parameter] for parameter in function.parameters if parameter in plan.flags]


class _Plan:
    """Which uses are last ones, and which lent parameters are spare: always, or as a flag says."""

    def __init__(self, functions: list[mir.Function], summaries: Summaries) -> None:
        self.examined: dict[mir.Function, dict[Use, LastUse]] = {}
        self._search: Callable[[mir.Function], dict[Use, LastUse]] = partial(
            last_uses, summaries=summaries, readers=Readers(summaries)
        )
        self._givers: dict[Operand, list[tuple[mir.Function, Use]]] = defaultdict(list)
        self._fixed: set[Operand] = set()
        """The parameters of the functions whose callers are not all known."""
        copiers = [function for function in functions if self._survey(function, summaries.types)]
        last_copies = [
            last
            for function in copiers
            for use, last in self._examine(function).items()
            if isinstance(use.instruction, mir.Copy)
        ]
        given = self._arguments_for([parameter for last in last_copies for parameter in last.lent])
        self.spare, always = _spare_parameters(given)
        self.flags: dict[Operand, Slot] = {one: Slot(BOOL, f"{one.name}_is_spare") for one in self.spare - always}

    def allows(self, last: LastUse | None) -> bool:
        return last is not None and last.lent <= self.spare

    def _survey(self, function: mir.Function, types: TypeTable) -> bool:
        """Note who gives each lent parameter its value, and tell whether the function has a copy worth moving."""
        fixed: list[mir.Function] = []
        has_copy = False
        for instruction in mir.walk(function.body):
            if type(instruction) is mir.Call:
                for position in lent_positions(instruction):
                    self._givers[instruction.function.parameters[position]].append(
                        (function, Use(instruction, position))
                    )
            elif type(instruction) is mir.Copy:
                has_copy |= types.facts(instruction.source.type).is_lendable
            elif type(instruction) is mir.MakeFunction and instruction.code:
                fixed.append(instruction.code)
            fixed += hooks_of(instruction)
        self._fixed.update([parameter for one in fixed for parameter in one.parameters])
        return has_copy

    def _examine(self, function: mir.Function) -> dict[Use, LastUse]:
        if function not in self.examined:
            self.examined[function] = self._search(function)
        return self.examined[function]

    def _arguments_for(self, wanted: list[Slot]) -> dict[Slot, list[LastUse | None]]:
        """For these parameters, and those that are passed on to them: the last use that each call is, if it is one."""
        given: dict[Slot, list[LastUse | None]] = {}
        while wanted:
            parameter = wanted.pop()
            if parameter not in given:
                givers = () if parameter in self._fixed else self._givers[parameter]
                found = [self._examine(function).get(use) for function, use in givers]
                # An argument that may be borrowed is first moved aside, which a lent one cannot be for certain.
                given[parameter] = [None if last and last.lent and last.may_be_borrowed else last for last in found]
                wanted += [outer for last in given[parameter] if last for outer in last.lent]
        return given


def _spare_parameters(given: dict[Slot, list[LastUse | None]]) -> tuple[set[Slot], set[Slot]]:
    """The parameters that some call gives a spare argument, and those that every call does."""
    passed_to: dict[Slot, list[tuple[Slot, LastUse]]] = defaultdict(list)
    for parameter, arguments in given.items():
        for last in filter(None, arguments):
            for outer in last.lent:
                passed_to[outer].append((parameter, last))

    def spread(start: Iterable[Slot], follows: Callable[[LastUse, set[Slot]], bool]) -> set[Slot]:
        found = set(start)
        pending = list(found)
        while pending:
            for parameter, last in passed_to[pending.pop()]:
                if parameter not in found and follows(last, found):
                    found.add(parameter)
                    pending.append(parameter)
        return found

    owned = [parameter for parameter, arguments in given.items() if any(last and not last.lent for last in arguments)]
    sometimes = spread(owned, lambda last, found: last.lent <= found)
    kept = [parameter for parameter, arguments in given.items() if parameter not in sometimes or None in arguments]
    return sometimes, sometimes - spread(kept, lambda *_: True)


class _Writer:
    def __init__(self, plan: _Plan, function: mir.Function, types: TypeTable) -> None:
        self._plan = plan
        self._last_uses = plan.examined[function]
        self._types = types
        self._written: list[mir.Instruction] = []

    def rewrite(self, body: list[mir.Instruction]) -> None:
        outer, self._written = self._written, []
        for instruction in body:
            start = len(self._written)
            if type(instruction) is mir.Copy and self._plan.allows(last := self._last_uses.get(Use(instruction, 0))):
                assert last
                self._move(instruction, last)
            elif type(instruction) is mir.Call:
                self._call(instruction)
            else:
                if type(instruction) is mir.Loop:
                    self.rewrite(instruction.body)
                self._written.append(instruction)
            for new in self._written[start:]:
                new.span = instruction.span
        body[:], self._written = self._written, outer

    def _move(self, copy: mir.Copy, last: LastUse) -> None:
        flags = self._flags_of(last)
        conditions = [*flags, *(self._unborrowed(copy.source) if last.may_be_borrowed else ())]
        otherwise, end = mir.Label(), mir.Label()
        self._written += [mir.JumpUnless(condition, otherwise) for condition in conditions]
        self._written += [mir.Move(copy.target, copy.source), mir.Zero(copy.source, is_blank=True)]
        if conditions:
            copy.leads_to_fault = not flags
            self._written += [mir.Jump(end), otherwise, copy, end]

    def _call(self, call: mir.Call) -> None:
        arguments, after = list(call.arguments), []
        for position in lent_positions(call):
            parameter, argument = call.function.parameters[position], arguments[position]
            if parameter not in self._plan.spare:
                continue
            last = self._last_uses.get(Use(call, position))
            is_spare: Scalar = Constant(BOOL, False)
            if last and self._plan.allows(last) and not (last.lent and last.may_be_borrowed):
                is_spare = self._all(self._flags_of(last))
                if last.may_be_borrowed:
                    assert isinstance(argument, Place)
                    aside = arguments[position] = Slot(argument.type)
                    self._move(mir.Copy(aside, argument), last)
                    after.append(mir.Release(aside))
            if parameter in self._plan.flags:
                arguments.append(is_spare)
        call.arguments = tuple(arguments)
        self._written += [call, *after]

    def _flags_of(self, last: LastUse) -> list[Scalar]:
        flags = [self._plan.flags[parameter] for parameter in last.lent if parameter in self._plan.flags]
        return [self._load(flag) for flag in sorted(flags, key=lambda flag: flag.name)]

    def _unborrowed(self, place: Place) -> list[Scalar]:
        """For each holder in the place's own bytes, whether nothing borrows it."""
        tests = []
        for path in self._types.holders_within(place.type):
            count = place
            for index in (*path, -1):
                parts = self._types.layout(count.type).parts
                count = PartOf(parts[index].type, count, index % len(parts))
            tests.append(self._compute("number.@eq", self._load(count), Constant(count.type, 0)))
        return tests

    def _all(self, conditions: list[Scalar]) -> Scalar:
        return reduce(partial(self._compute, "bool.@and"), conditions) if conditions else Constant(BOOL, True)

    def _load(self, place: Place) -> Scalar:
        self._written.append(load := mir.Load(Register(place.type), place))
        return load.result

    def _compute(self, operation: str, *operands: Scalar) -> Scalar:
        self._written.append(compute := mir.Compute(Register(BOOL), operation, operands))
        return compute.result
