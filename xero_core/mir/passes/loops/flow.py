"""The paths through one round of a loop that holds no other."""

from __future__ import annotations

from collections.abc import Iterator

from xero_core.mir import instructions as mir


def with_bypasses(body: list[mir.Instruction]) -> Iterator[tuple[mir.Instruction, frozenset[mir.Label]]]:
    """Each instruction, and the labels further on in the round that can be reached without running it."""
    inside = {label for label in body if type(label) is mir.Label}
    bypasses: frozenset[mir.Label] = frozenset()
    for instruction in body:
        if type(instruction) is mir.Label:
            bypasses -= {instruction}
        yield instruction, bypasses
        if isinstance(instruction, mir.Jump | mir.JumpUnless) and instruction.label in inside:
            bypasses |= {instruction.label}


def in_every_round(body: list[mir.Instruction]) -> list[mir.Instruction]:
    """What each round runs, unless it leaves the loop first."""
    return [instruction for instruction, bypasses in with_bypasses(body) if not bypasses]


def exits(body: list[mir.Instruction]) -> list[mir.Jump | mir.JumpUnless]:
    inside = set(body)
    return [jump for jump in body if isinstance(jump, mir.Jump | mir.JumpUnless) and jump.label not in inside]
