"""Moves a value in place of copying it, at its last use. A blank stays behind, which releases nothing.

So `rows.push_back(row)` at the end of `row`'s scope copies nothing, nor does `head = list::cell(x, head)`.

A lent parameter belongs to the caller, who releases it. If the call is the caller's last use of it, the argument is
*spare*, and the callee may move parts out of it. So an insert that takes a tree by value rebuilds only one path, while
a caller that needs the tree again pays no more than before. If only some of its arguments are spare, the function
gets a further parameter that says which. All function values of one type get the same such parameters, since a call
cannot tell them apart. It assumes that:
- no program can tell a moved value from a copy, as it has no `@copy` or `@release`;
- only `Call` calls a function value, or a function that is no special method.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Set
from functools import partial, reduce

from xero_core.interruption import checkpoint
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, PartOf, Place, Register, Scalar, Slot
from xero_core.mir.passes.last_uses import LastUse, Parameter, Use, last_uses, lent_positions
from xero_core.mir.passes.rewriting import altered, hooks_of
from xero_core.mir.passes.summaries import INERT, Summaries
from xero_core.mir.type_facts import TypeTable
from xero_core.sema.layout import is_struct_or_tuple
from xero_core.sema.model.types import BOOL


class Survey:
    """One function's part in the plan."""

    def __init__(self, body: list[mir.Instruction], types: TypeTable) -> None:
        self.body = body
        self.given: dict[Operand, list[Use]] = {}
        """The lent parameters of its callees, each with the calls that give it a value."""
        self.fixed: set[Operand] = set()
        """The parameters of the functions that it has called by other means than a `Call`."""
        self.made: list[mir.Function] = []
        """The code of the function values that it makes."""
        self.has_copy = False
        self.last_uses: dict[Use, LastUse] | None = None
        for instruction in mir.walk(body):
            if type(instruction) in INERT:
                continue
            if type(instruction) is mir.Call:
                for position in lent_positions(instruction):
                    parameter = instruction.function.parameters[position]
                    self.given.setdefault(parameter, []).append(Use(instruction, position))
            elif type(instruction) is mir.Copy:
                self.has_copy |= types.facts(instruction.source.type).is_lendable
            elif type(instruction) is mir.MakeFunction and instruction.code:
                self.made.append(instruction.code)
            for hook in hooks_of(instruction):
                self.fixed.update(hook.parameters)


class Plan:
    """Which uses are last ones, and which lent parameters are spare: always, or as a flag says."""

    def __init__(self, surveys: dict[mir.Function, Survey], summaries: Summaries) -> None:
        self._surveys = surveys
        self._summaries = summaries
        self._givers: dict[Operand, list[mir.Function]] = defaultdict(list)
        self._fixed: set[Operand] = set()
        self._dispatched: dict[Parameter, Parameter] = {}
        """For a parameter of a function value's code, the one of its type's dispatcher that calls give a value."""
        last_copies: list[LastUse] = []
        for function, survey in surveys.items():
            for code in survey.made:
                (dispatcher,) = summaries.callers[code]
                self._dispatched.update(zip(code.parameters[1:], dispatcher.parameters, strict=True))
            self._fixed |= survey.fixed
            for parameter in survey.given:
                self._givers[parameter].append(function)
            if survey.has_copy:
                found = self._examine(function).items()
                last_copies += [last for use, last in found if isinstance(use.instruction, mir.Copy)]
        given = self._arguments_for([parameter for last in last_copies for parameter in last.lent])
        self.spare, always = _spare_parameters(given)
        self.flagged: Set[Operand] = self.spare - always

    def spares_around(self, function: mir.Function) -> Hashable:
        """What the plan says of the function's parameters and its callees'. Its moves depend on nothing else."""
        parameters = (*function.parameters, *self._surveys[function].given)
        return tuple([(one, one in self.flagged) for one in parameters if one in self.spare])

    def with_moves(self, function: mir.Function) -> list[mir.Instruction]:
        """The function's new body. It is given its `flags` too."""
        survey = self._surveys[function]
        flags = {one: Slot(BOOL, f"{one.name}_is_spare") for one in function.parameters if one in self.flagged}
        function.flags = list(flags.values())
        if not survey.has_copy and self.spare.isdisjoint(survey.given):
            return survey.body
        return _Writer(self, self._examine(function), flags, self._summaries.types).rewrite(survey.body)

    def allows(self, last: LastUse | None) -> bool:
        return last is not None and last.lent <= self.spare

    def _examine(self, function: mir.Function) -> dict[Use, LastUse]:
        survey = self._surveys[function]
        if survey.last_uses is None:
            checkpoint()
            survey.last_uses = last_uses(function, survey.body, self._summaries)
        return survey.last_uses

    def _arguments_for(self, wanted: list[Parameter]) -> dict[Parameter, list[LastUse | None]]:
        """For these parameters, and those that are passed on to them: the last use that each call is, if it is one."""
        given: dict[Parameter, list[LastUse | None]] = {}
        while wanted:
            parameter = wanted.pop()
            if parameter in self._dispatched:
                wanted.append(self._dispatched[parameter])
            elif parameter not in given:
                givers = () if parameter in self._fixed else self._givers[parameter]
                found = [self._examine(one).get(use) for one in givers for use in self._surveys[one].given[parameter]]
                # An argument that may be borrowed is first moved aside, which a lent one cannot be for certain.
                given[parameter] = [None if last and last.lent and last.may_be_borrowed else last for last in found]
                wanted += [outer for last in given[parameter] if last for outer in last.lent]
        for parameter, outer in self._dispatched.items():
            given[parameter] = [LastUse(frozenset([outer]), False) if outer in given else None]
        return given


def _spare_parameters(given: dict[Parameter, list[LastUse | None]]) -> tuple[set[Parameter], set[Parameter]]:
    """The parameters that some call gives a spare argument, and those that every call does."""
    passed_to: dict[Parameter, list[tuple[Parameter, LastUse]]] = defaultdict(list)
    for parameter, arguments in given.items():
        for last in filter(None, arguments):
            for outer in last.lent:
                passed_to[outer].append((parameter, last))

    def spread(start: Iterable[Parameter], follows: Callable[[LastUse, set[Parameter]], bool]) -> set[Parameter]:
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
    def __init__(self, plan: Plan, found: dict[Use, LastUse], flags: dict[Parameter, Slot], types: TypeTable) -> None:
        self._plan = plan
        self._last_uses = found
        self._flags = flags
        self._types = types
        self._written: list[mir.Instruction] = []

    def rewrite(self, body: list[mir.Instruction]) -> list[mir.Instruction]:
        outer, self._written = self._written, []
        for instruction in body:
            start = len(self._written)
            if type(instruction) is mir.Copy and self._plan.allows(last := self._last_uses.get(Use(instruction, 0))):
                assert last
                self._move(instruction, last)
            elif type(instruction) is mir.Call:
                self._call(instruction)
            elif type(instruction) is mir.Loop:
                inner = self.rewrite(instruction.body)
                self._written.append(mir.Loop(inner))
            else:
                self._written.append(instruction)
                continue
            for new in self._written[start:]:
                new.span = instruction.span
        written, self._written = self._written, outer
        return written

    def _move(self, copy: mir.Copy, last: LastUse) -> None:
        flags = self._flags_of(last)
        conditions = [*flags, *(self._unborrowed(copy.source) if last.may_be_borrowed else ())]
        otherwise, end = mir.Label(), mir.Label()
        self._written += [mir.JumpUnless(condition, otherwise) for condition in conditions]
        self._written += [mir.Move(copy.target, copy.source), mir.Zero(copy.source, is_blank=True)]
        if conditions:
            kept = mir.Copy(copy.target, copy.source, copy.hooks, copy.is_for_jump, leads_to_fault=not flags)
            self._written += [mir.Jump(end), otherwise, kept, end]

    def _call(self, call: mir.Call) -> None:
        arguments, flags, after = list(call.arguments), [], []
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
            if parameter in self._plan.flagged:
                flags.append(is_spare)
        if flags or after:
            call = altered(call, arguments=tuple(arguments), flags=tuple(flags))
        self._written += [call, *after]

    def _flags_of(self, last: LastUse) -> list[Scalar]:
        flags = [flag for parameter, flag in self._flags.items() if parameter in last.lent]
        return [self._load(flag) for flag in flags]

    def _unborrowed(self, place: Place) -> list[Scalar]:
        """For each holder in the place's own bytes that has a count, whether nothing borrows it."""
        tests = []
        for path in self._types.holders_within(place.type):
            holder = reduce(self._part, path, place)
            # The borrows of a struct or tuple are listed by its address, so a move leaves them where they are.
            if not is_struct_or_tuple(holder.type):
                count = self._part(holder, len(self._types.layout(holder.type).parts) - 1)
                tests.append(self._compute("number.@eq", self._load(count), Constant(count.type, 0)))
        return tests

    def _part(self, whole: Place, index: int) -> Place:
        return PartOf(self._types.layout(whole.type).parts[index].type, whole, index)

    def _all(self, conditions: list[Scalar]) -> Scalar:
        return reduce(partial(self._compute, "bool.@and"), conditions) if conditions else Constant(BOOL, True)

    def _load(self, place: Place) -> Scalar:
        self._written.append(load := mir.Load(Register(place.type), place))
        return load.result

    def _compute(self, operation: str, *operands: Scalar) -> Scalar:
        self._written.append(compute := mir.Compute(Register(BOOL), operation, operands))
        return compute.result
