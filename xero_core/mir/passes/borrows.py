"""Skips the borrows that nothing could break, and then the checks that no borrow could fail.

It assumes that:
- a borrow lasts until its first end in the order written, not counting those for jumps;
- only a write that the summaries know can break it;
- a holder is borrowed only by a `Borrow` of its type, in any function, or while built-in code runs a special method on
  its parts.
"""

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Slot
from xero_core.mir.passes.changes import Changes
from xero_core.mir.passes.rewriting import rewrite
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema.model.types import Type


def skip_borrows(body: list[mir.Instruction], changes: Changes) -> tuple[list[mir.Instruction], set[Type], set[Type]]:
    """Gives the new body, the types that it still borrows, and those that it checks for borrows."""
    borrows: list[mir.Borrow] = []
    ends: dict[mir.Borrow, mir.EndBorrow] = {}
    checked: set[Type] = set()
    for instruction in mir.walk(body):
        if type(instruction) is mir.Borrow:
            borrows.append(instruction)
        elif type(instruction) is mir.EndBorrow and not instruction.is_for_jump:
            ends.setdefault(instruction.borrow, instruction)
        elif type(instruction) is mir.CheckUnborrowed:
            checked.add(instruction.sequence.type)
    skipped = {borrow for borrow, end in ends.items() if not _is_needed(borrow, end, changes)}

    def replacement(instruction: mir.Instruction) -> mir.Instruction | None:
        borrow = instruction.borrow if type(instruction) is mir.EndBorrow else instruction
        return None if borrow in skipped else instruction

    borrowed = {borrow.sequence.type for borrow in borrows if borrow not in skipped}
    return rewrite(body, replacement) if skipped else body, borrowed, checked


def never_borrowed(holders: set[Type], borrowed: set[Type], types: TypeTable) -> set[Type]:
    """Those of the holders that nothing borrows, given the types of all the program's `Borrow` instructions."""
    # Built-in code borrows an array while it runs special methods on the elements in place.
    return {one for one in holders - borrowed if types.facts(one).specials.keys() <= {Special.RELEASE}}


def skip_checks(body: list[mir.Instruction], idle: set[Type]) -> list[mir.Instruction]:
    def replacement(instruction: mir.Instruction) -> mir.Instruction | None:
        return None if type(instruction) is mir.CheckUnborrowed and instruction.sequence.type in idle else instruction

    return rewrite(body, replacement) if idle else body


def _is_needed(borrow: mir.Borrow, end: mir.EndBorrow, changes: Changes) -> bool:
    if isinstance(borrow.snapshot, Slot) and not borrow.snapshot.is_alias:
        return False
    return changes.may_resize(borrow.sequence, borrow, end)
