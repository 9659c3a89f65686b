"""What is known of the variables that a running loop hands over to its optimised code: see `codegen/tiers.py`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final, TypeGuard

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, Place, Slot, Static
from xero_core.mir.passes.constant_folding import note_result
from xero_core.mir.passes.regions import Regions
from xero_core.sema import layout

_LARGEST_COPIED: Final = 256


def private_inputs(function: mir.Function, inputs: Sequence[Operand], program: mir.Program) -> list[Place]:
    """The small variables among the inputs that nothing else leads to. Optimised code works on copies of these."""
    regions, types = Regions(), program.types
    for instruction in mir.walk(function.body):
        regions.note(instruction)
    reached = Counter([region.root for one in inputs for region in set(regions.of(one))])
    return [
        one
        for one in inputs
        if _is_local(one) and not (isinstance(one, Slot) and (one.is_alias or one.is_lent))
        if [region.root for region in regions.of(one)] == [one] and reached[one] == 1
        if not program.summaries.is_exposed(one) and types.layout(one.type).size <= _LARGEST_COPIED
        if types.census.borrowed_types.isdisjoint(types.facts(one.type).contained)
    ]


def known_values(function: mir.Function) -> dict[Operand, Constant]:
    """The registers and variables that only ever hold one constant, such as a modulus that a loop divides by."""
    instructions, parameters = list(mir.walk(function.body)), (*function.parameters, *function.flags)
    stores = Counter([one.target for one in instructions if type(one) is mir.Store])
    # The last zero of a top-level variable ends its life. An earlier one is a `@release` by name.
    zeros = [one for one in instructions if type(one) is mir.Zero and isinstance(one.target, Static)]
    ends = set({zero.target: zero for zero in zeros}.values())
    passed_on = {
        operand
        for one in instructions
        if type(one) not in (mir.Load, mir.Store) and one not in ends
        for operand in one.all_operands()
    }
    known: dict[Operand, Operand] = {}
    for one in instructions:
        if isinstance(one, mir.Load | mir.Compute):
            note_result(one, known)
        elif type(one) is mir.Store and stores[one.target] == 1 and one.target not in passed_on:
            target = one.target
            if _is_local(target) and layout.is_scalar(target.type) and target not in parameters:
                known[target] = known.get(one.value, one.value)
    return {operand: value for operand, value in known.items() if isinstance(value, Constant)}


def _is_local(operand: Operand) -> TypeGuard[Slot | Static]:
    """Whether it is a variable that no other function names."""
    return isinstance(operand, Slot) or (isinstance(operand, Static) and not operand.is_shared)
