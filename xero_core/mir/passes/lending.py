"""Decides who releases each by-value argument.

A function that only reads a parameter is lent it: the caller keeps the value, and so need not copy one that stays as it
is. A function that changes the parameter, or always returns it, takes it over. A receiver or a reference that it
only reads counts as lent too, so that `moves.py` treats them alike. It assumes that:
- no program can tell when the value is released, as it has no `@copy` or `@release`, even in a content or a capture;
- the summaries see every change to the parameter, also through a reference, a view or a special method;
- a lent value that is moved on, by one `return` of several, can be copied instead.
"""

from collections.abc import Hashable

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, Slot
from xero_core.mir.passes.rewriting import rewrite
from xero_core.mir.passes.summaries import Activity, Summaries
from xero_core.sema.layout import EnvironmentType
from xero_core.sema.model.types import is_view


def choose_lent_parameters(function: mir.Function, summaries: Summaries) -> None:
    for parameter in function.parameters:
        if not summaries.types.facts(parameter.type).is_lendable or isinstance(parameter.type, EnvironmentType):
            parameter.is_lent = False  # It may have been lent before an edit.
        elif isinstance(parameter, Slot):
            parameter.is_lent = parameter not in summaries.changed_slots and parameter is not function.always_returned
        else:
            # A view that is returned may lead into it.
            is_kept = function.result is not None and is_view(function.result.type)
            writes = summaries.visible_writes[function]
            parameter.is_lent = not is_kept and not any(write.region.root is parameter for write in writes)


def lent_around(function: mir.Function, activity: Activity) -> Hashable:
    """Which parameters are lent, of the function and of those that it calls."""
    return tuple([one for each in (function, *activity.callees) for one in each.parameters if one.is_lent])


def keep_one_release(function: mir.Function, body: list[mir.Instruction]) -> list[mir.Instruction]:
    """Lowering has both sides release a lendable argument. Remove this function's releases of what it does not own."""
    lent: set[Operand] = {one for one in function.parameters if isinstance(one, Slot) and one.is_lent}
    handed_over = {
        argument
        for call in mir.walk(body)
        if type(call) is mir.Call
        for parameter, argument in zip(call.function.parameters, call.arguments, strict=True)
        if isinstance(parameter, Slot) and not parameter.is_lent
    }

    def replacement(instruction: mir.Instruction) -> mir.Instruction | None:
        if type(instruction) is mir.Release:
            # A jump that leaves before the call has handed nothing over.
            is_the_callees = instruction.place in handed_over and not instruction.is_for_jump
            return None if is_the_callees or instruction.place in lent else instruction
        if type(instruction) is mir.Move and instruction.source in lent:
            return mir.Copy(instruction.target, instruction.source, is_for_jump=instruction.is_for_jump)
        return instruction

    return rewrite(body, replacement) if lent or handed_over else body
