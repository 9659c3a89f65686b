"""Skips a copy into a slot that is only read, if the source stays as it is for as long as the slot lives.

It assumes that:
- the slot lives until its first release in the order written, not counting those for jumps;
- the source changes only by a write that the summaries know, to it, to a part of it or to what holds it;
- no program can tell a copy from its source while neither changes, unless its type has a `@copy` or `@release`.
"""

from xero_core.interruption import checkpoint
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Operand, Slot
from xero_core.mir.passes.changes import Changes
from xero_core.mir.passes.rewriting import altered, rewrite


def skip_copies(function: mir.Function, body: list[mir.Instruction], changes: Changes) -> list[mir.Instruction]:
    checkpoint()
    copies: list[mir.Copy | mir.Snapshot] = []
    ends: dict[Operand, mir.Instruction] = {}
    for instruction in mir.walk(body):
        if type(instruction) is mir.Copy or type(instruction) is mir.Snapshot:
            copies.append(instruction)
            if isinstance(instruction.target, Slot):
                instruction.target.is_alias = False  # It may have been one before an edit.
        elif type(instruction) is mir.Release and not instruction.is_for_jump:
            ends.setdefault(instruction.place, instruction)
    skipped = [copy for copy in copies if copy.target in ends and _can_skip(copy, ends[copy.target], function, changes)]
    for copy in skipped:
        assert isinstance(copy.target, Slot)
        copy.target.is_alias = True
    return rewrite(body, _without_skipped) if skipped else body


def _can_skip(copy: mir.Copy | mir.Snapshot, end: mir.Instruction, function: mir.Function, changes: Changes) -> bool:
    if isinstance(copy, mir.Snapshot):
        if isinstance(copy.reader, mir.Print | mir.Compute) and changes.is_changed_by_reader(copy.source, copy.reader):
            return False
        return not changes.may_change(copy.source, copy, copy.reader or end)
    summaries = changes.summaries
    if summaries.types.facts(copy.target.type).has_lifecycle:
        return False
    if copy.target in summaries.changed_slots or copy.target is function.always_returned:
        return False
    return not changes.may_change(copy.source, copy, end)


def _without_skipped(instruction: mir.Instruction) -> mir.Instruction | None:
    match instruction:
        case mir.Copy() | mir.Snapshot() if _is_skipped(instruction.target):
            assert isinstance(instruction.target, Slot)
            return mir.Alias(instruction.target, instruction.source)
        case mir.Release() if _is_skipped(instruction.place):
            return None
        case mir.Move() if _is_skipped(instruction.source):
            return mir.Copy(instruction.target, instruction.source, is_for_jump=instruction.is_for_jump)
        case mir.Change() if instruction.operation == Primitive.APPEND_MOVED and _is_skipped(instruction.operands[0]):
            return altered(instruction, operation=Primitive.APPEND_COPIED)
    return instruction


def _is_skipped(operand: Operand) -> bool:
    return isinstance(operand, Slot) and operand.is_alias
