"""Skips the borrows that nothing could break, and then the checks that no borrow could fail.

It assumes that:
- a borrow lasts until its first end in the order written, not counting those for jumps;
- only a write that the summaries know can break it;
- a holder is borrowed only by a `Borrow` of its type, in any function, or while built-in code runs a special method on
  its parts.
"""

from xero_core.mir import instructions as mir
from xero_core.mir.passes.changes import Changes
from xero_core.mir.passes.rewriting import rewrite
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema.model.types import Type


def skip_borrows(function: mir.Function, changes: Changes) -> None:
    ends: dict[mir.Borrow, mir.EndBorrow] = {}
    for instruction in mir.walk(function.body):
        if type(instruction) is mir.EndBorrow and not instruction.is_for_jump:
            ends.setdefault(instruction.borrow, instruction)
    skipped = {borrow for borrow, end in ends.items() if not _is_needed(borrow, end, changes)}

    def replacement(instruction: mir.Instruction) -> mir.Instruction | None:
        borrow = instruction.borrow if type(instruction) is mir.EndBorrow else instruction
        return None if borrow in skipped else instruction

    if skipped:
        rewrite(function.body, replacement)


def skip_checks(functions: list[mir.Function], types: TypeTable) -> None:
    borrowed = {
        instruction.sequence.type
        for function in functions
        for instruction in mir.walk(function.body)
        if type(instruction) is mir.Borrow
    }

    def may_be_borrowed(sequence: Type) -> bool:
        # Built-in code borrows an array while it runs special methods on the elements in place.
        return sequence in borrowed or any(special is not Special.RELEASE for special in types.facts(sequence).specials)

    def replacement(instruction: mir.Instruction) -> mir.Instruction | None:
        is_idle = type(instruction) is mir.CheckUnborrowed and not may_be_borrowed(instruction.sequence.type)
        return None if is_idle else instruction

    for function in functions:
        rewrite(function.body, replacement)


def _is_needed(borrow: mir.Borrow, end: mir.EndBorrow, changes: Changes) -> bool:
    if borrow.snapshot and not borrow.snapshot.is_alias:
        return False
    return changes.may_resize(borrow.sequence, borrow, end)
