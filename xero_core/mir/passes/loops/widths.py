"""Gives a fast loop that reads strings a further copy for when they are all narrow.

The copy is no different, but LLVM knows each width there, and in the other loop too if it reads just one string. So it
drops the test at each character, and may vectorise. Both loops are right for any width, so this assumes nothing.
"""

from __future__ import annotations

from typing import Final

from xero_core.mir import instructions as mir
from xero_core.mir.operands import PartOf, Place
from xero_core.mir.passes.constant_folding import i64
from xero_core.mir.passes.loops.guard import Guard
from xero_core.mir.passes.rewriting import defined_by, duplicate
from xero_core.sema import layout
from xero_core.sema.model.types import BOOL, I64, STRING

_LONGEST_COPIED: Final = 150
"""In MIR instructions. In a longer loop the tests take too small a share of the time."""


def strings_read(body: list[mir.Instruction], guard: Guard) -> list[Place]:
    """Those whose width is the same in every round. The list is empty if the loop is not worth a copy."""
    return [string for string in guard.headers.values() if string.type is STRING and len(body) <= _LONGEST_COPIED]


def narrow_version(body: list[mir.Instruction], guard: Guard) -> list[mir.Instruction]:
    """What to put between the guard and the fast loop."""
    strings, otherwise = strings_read(body, guard), guard.placed(mir.Label())
    if not strings:
        return []
    shifts = [guard.load(PartOf(I64, string, layout.SHIFT)) for string in strings]
    tests = [mir.JumpUnless(guard.compute(BOOL, "number.@eq", shift, i64(0)), otherwise) for shift in shifts]
    loop = mir.Loop(duplicate(body, {}, set(map(defined_by, body)).__contains__))
    return [*map(guard.placed, tests), guard.placed(loop), otherwise]
