"""Decides how a function may call itself, so that recursion without end overflows the stack at every level."""

from xero_core.mir import instructions as mir

_MAY_FOLLOW = (mir.Compute, mir.Store, mir.Load, mir.Label)
"""As in `return n * factorial(n - 1);`."""


def choose_self_calls(function: mir.Function) -> mir.SelfCalls:
    runs = _runs_of_self_calls(function)
    if max(runs, default=0) > 1:
        # Real calls cost such a function less than the count.
        return mir.SelfCalls.REAL if 1 in runs else mir.SelfCalls.PAIRED
    body = function.body
    calls = [position for position, each in enumerate(body) if _is_self_call(each, function)] if runs else []
    is_last = any(_leads_to_the_end(body, position + 1) for position in calls)
    return mir.SelfCalls.COUNTED if is_last else mir.SelfCalls.REAL


def _runs_of_self_calls(function: mir.Function) -> list[int]:
    """How many there are in each stretch without a branch that has some."""
    runs = [0]
    for instruction in mir.walk(function.body):
        if isinstance(instruction, mir.Label | mir.Jump | mir.JumpUnless):
            runs.append(0)
        elif _is_self_call(instruction, function):
            runs[-1] += 1
    return [length for length in runs if length]


def _is_self_call(instruction: mir.Instruction, function: mir.Function) -> bool:
    return type(instruction) is mir.Call and instruction.function is function


def _leads_to_the_end(body: list[mir.Instruction], position: int) -> bool:
    while position < len(body):
        instruction = body[position]
        if type(instruction) is mir.Jump:
            position = body.index(instruction.label, position)
        elif not isinstance(instruction, _MAY_FOLLOW):
            return False
        position += 1
    return True
