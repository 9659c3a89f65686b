"""Finds the functions whose recursion LLVM could turn into a loop."""

from itertools import pairwise

from xero_core.mir import instructions as mir

_MAY_FOLLOW = (mir.Compute, mir.Store, mir.Load, mir.Label)
"""As in `return n * factorial(n - 1);`."""


def should_count_depth(function: mir.Function) -> bool:
    """If it ends with a call of itself. One that also calls itself twice in a row is faster with real calls."""
    body = function.body
    calls = [position for position, call in enumerate(body) if type(call) is mir.Call and call.function is function]
    if any(mir.Label not in map(type, body[earlier:later]) for earlier, later in pairwise(calls)):
        return False
    return any(_leads_to_the_end(body, position + 1) for position in calls)


def _leads_to_the_end(body: list[mir.Instruction], position: int) -> bool:
    while position < len(body):
        instruction = body[position]
        if type(instruction) is mir.Jump:
            position = body.index(instruction.label, position)
        elif not isinstance(instruction, _MAY_FOLLOW):
            return False
        position += 1
    return True
