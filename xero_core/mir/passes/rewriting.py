"""Changing a function's instructions in place."""

from collections.abc import Callable

from xero_core.mir.instructions import Instruction, Loop


def rewrite(body: list[Instruction], replacement: Callable[[Instruction], Instruction | None]) -> None:
    """Put its `replacement` in place of each instruction; None removes it."""
    kept = []
    for instruction in body:
        if type(instruction) is Loop:
            rewrite(instruction.body, replacement)
        if new := replacement(instruction):
            new.span = instruction.span
            kept.append(new)
    body[:] = kept
