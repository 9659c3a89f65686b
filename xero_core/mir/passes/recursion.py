"""Marks the calls with which a function ends by calling itself, which LLVM may then turn into a loop.

It assumes that only marked calls can become jumps, as code generation forbids it for all others. A marked call counts
how many have led to it in a row, so recursion without end overflows the stack at every level.
"""

from typing import Final

from xero_core.mir import instructions as mir
from xero_core.mir.passes.rewriting import altered

_MAY_FOLLOW: Final = (mir.Compute, mir.Store, mir.Load, mir.Label)
"""What may come between such a call and the end, as the product does in `return n * factorial(n - 1);`."""


def mark_last_calls(function: mir.Function) -> list[mir.Instruction]:
    """The function's new body. It is told whether it `counts_depth`."""
    body = list(function.body)
    for position, call in enumerate(body):
        if type(call) is mir.Call and call.function is function and _leads_to_the_end(body, position + 1):
            body[position] = altered(call, is_last=True)
    function.counts_depth = body != function.body
    return body


def _leads_to_the_end(body: list[mir.Instruction], position: int) -> bool:
    while position < len(body):
        instruction = body[position]
        if type(instruction) is mir.Jump:
            position = body.index(instruction.label, position)
        elif not isinstance(instruction, _MAY_FOLLOW):
            return False
        position += 1
    return True
