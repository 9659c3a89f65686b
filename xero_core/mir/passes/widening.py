"""Lends a copy of a character, in place of widening its string, if that lies in a slot that nothing changes.

So a parameter stays lent although one of its characters is given to a `char&` that only reads. It assumes that:
- no program can tell a reference to a character from one to its copy, while neither changes;
- each `WIDEN` is followed at once by the `Locate` that needs it.
"""

from itertools import pairwise

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Place, Slot
from xero_core.mir.passes.rewriting import rewrite
from xero_core.mir.passes.summaries import Summaries
from xero_core.sema.model.types import CHAR


def skip_widening(function: mir.Function, body: list[mir.Instruction], summaries: Summaries) -> list[mir.Instruction]:
    widenings = summaries.activities[function].own_widenings
    skipped = {widen for widen, slot in widenings.items() if slot not in summaries.changed_slots}
    if not skipped:
        return body
    replacements: dict[mir.Instruction, mir.Instruction] = {}
    for widen, locate in pairwise(mir.walk(body)):
        if widen in skipped:
            assert isinstance(widen, mir.Change) and isinstance(locate, mir.Locate)
            character, copy = widen.operands[0], Slot(CHAR)
            assert isinstance(character, Place)
            replacements[widen], replacements[locate] = mir.Move(copy, character), mir.Alias(locate.result, copy)
    return rewrite(body, lambda instruction: replacements.get(instruction, instruction))
