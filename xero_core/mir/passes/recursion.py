"""Finds the functions whose recursion LLVM could turn into a loop."""

from xero_core.mir import instructions as mir

_MAY_FOLLOW = (mir.Compute, mir.Store, mir.Load, mir.Label)
"""As in `return n * factorial(n - 1);`."""


def ends_with_call_of_itself(function: mir.Function) -> bool:
    """Straight after another such call it does not count, since that one takes stack however the last is made."""
    body = function.body
    calls = [position for position, call in enumerate(body) if type(call) is mir.Call and call.function is function]
    for earlier, position in zip([None, *calls], calls, strict=False):
        is_second = earlier is not None and mir.Label not in map(type, body[earlier:position])
        if not is_second and _leads_to_the_end(body, position + 1):
            return True
    return False


def _leads_to_the_end(body: list[mir.Instruction], position: int) -> bool:
    while position < len(body):
        instruction = body[position]
        if type(instruction) is mir.Jump:
            position = body.index(instruction.label, position)
        elif not isinstance(instruction, _MAY_FOLLOW):
            return False
        position += 1
    return True
