"""Writes out the small functions that a loop calls, so that an index inside `grid.at(y, x)` is seen like any other.

It assumes that a callee's scalar parameters and its locals are its own, so that each copy can have new ones.
"""

from __future__ import annotations

from typing import Final

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Register, Scalar, Slot
from xero_core.mir.passes.rewriting import Renames, defined_by, duplicate

# In MIR instructions.
_LONGEST_LOOP: Final = 800
_LONGEST_INLINED: Final = 100

DEEPEST_INLINED: Final = 3

_CHEAP: Final = {
    *(mir.Load, mir.Store, mir.Compute, mir.Locate, mir.Alias, mir.Check, mir.Zero, mir.Move, mir.Change),
    *(mir.Borrow, mir.EndBorrow, mir.CheckUnborrowed, mir.MakeView, mir.Window),
    *(mir.Label, mir.Jump, mir.JumpUnless, mir.Step),
}


def is_cheap(instruction: mir.Instruction) -> bool:
    """Whether the instruction takes so little time that removing a check beside it would show."""
    return type(instruction) in _CHEAP


def flattened(body: list[mir.Instruction], caller: mir.Function) -> list[mir.Instruction] | None:
    """A copy of a loop's body, with the same variables. None if it would hold a loop, or be too long."""
    if len(body) > _LONGEST_LOOP or mir.Loop in map(type, body):
        return None
    return _expanded(duplicate(body, {}, set(map(defined_by, body)).__contains__), caller, DEEPEST_INLINED)


def _expanded(body: list[mir.Instruction], caller: mir.Function, depth: int) -> list[mir.Instruction]:
    expanded: list[mir.Instruction] = []
    for instruction in body:
        may_grow = depth and len(expanded) < _LONGEST_LOOP
        inlined = _inlined(instruction, caller, depth) if type(instruction) is mir.Call and may_grow else None
        expanded += [instruction] if inlined is None else inlined
    return expanded


def _inlined(call: mir.Call, caller: mir.Function, depth: int) -> list[mir.Instruction] | None:
    callee = call.function
    if call.value or len(callee.body) > _LONGEST_INLINED or not _keeps_its_places(callee, caller):
        return None
    if not callee.body or not all(is_cheap(each) or type(each) is mir.Call for each in callee.body):
        return None
    renames: Renames = {}
    before: list[mir.Instruction] = []
    after: list[mir.Instruction] = []
    for parameter, argument in zip((*callee.parameters, *callee.flags), (*call.arguments, *call.flags), strict=True):
        renames[parameter] = Slot(parameter.type) if isinstance(argument, Scalar) else argument
        if isinstance(argument, Scalar):
            before.append(mir.Store(renames[parameter], argument))
    if isinstance(call.result, Register):
        result = renames[callee.result] = Slot(call.result.type)
        after.append(mir.Load(call.result, result))
    elif call.result:
        renames[callee.result] = call.result
    body = duplicate(callee.body, renames, lambda _: True)
    for instruction in (*before, *after):
        instruction.span = call.span
    anchor = callee.span.anchor.called_at(call.span)
    for instruction in body:
        instruction.span = call.span if callee.is_library else instruction.span._replace(anchor=anchor)
    body = _expanded(body, caller, depth - 1)
    return [*before, *body, *after] if len(body) <= _LONGEST_LOOP and all(map(is_cheap, body)) else None


def _keeps_its_places(callee: mir.Function, caller: mir.Function) -> bool:
    """Whether its faults and its lines in a debugger would still be placed where they were."""
    return callee.is_library or (not caller.is_library and callee.span.anchor.module is caller.span.anchor.module)
