"""Writes out the small functions that a loop calls, and the loops of a few rounds that it holds.

So an index inside `grid.at(y, x)`, or inside `for (dx in -1..=1)`, is seen like any other. It assumes that:
- a callee's scalar parameters and its locals are its own, so each copy gets new ones;
- a short loop's rounds are those of its constant range, whatever the body does to the variable, and `break` and
  `continue` are jumps to labels that are copied with it.
"""

from __future__ import annotations

from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.operands import Constant, Register, Scalar, Slot
from xero_core.mir.passes.cloning import Renames, defined_by, duplicate
from xero_core.mir.passes.folding import known

FEW_ROUNDS = 8

# In MIR instructions.
LONGEST_LOOP = 800
_LONGEST_INLINED = 100

_DEEPEST_INLINED = 3

_CHEAP = {
    *(mir.Load, mir.Store, mir.Compute, mir.Locate, mir.Alias, mir.Check, mir.Zero, mir.Move, mir.Change),
    *(mir.Borrow, mir.EndBorrow, mir.CheckUnborrowed, mir.MakeView, mir.Window),
    *(mir.Label, mir.Jump, mir.JumpUnless),
}


def is_cheap(instruction: mir.Instruction) -> bool:
    """Whether a check beside it is worth removing."""
    return type(instruction) in _CHEAP


def flattened(body: list[mir.Instruction], caller: mir.Function) -> list[mir.Instruction] | None:
    """A copy of a loop's body, with the same variables. None if it would hold a loop, or be too long."""
    flat = _without_loops(body)
    return flat and _expanded(_copied(flat), caller, _DEEPEST_INLINED)


def _copied(body: list[mir.Instruction]) -> list[mir.Instruction]:
    return duplicate(body, {}, set(map(defined_by, body)).__contains__)


def _without_loops(body: list[mir.Instruction]) -> list[mir.Instruction] | None:
    flat: list[mir.Instruction] = []
    for instruction in body:
        added = _unrolled(instruction, flat) if type(instruction) is mir.Loop else [instruction]
        if added is None or len(flat) + len(added) > LONGEST_LOOP:
            return None
        flat += added
    return flat


def _unrolled(loop: mir.Loop, before: list[mir.Instruction]) -> list[mir.Instruction] | None:
    """The rounds of a `for` over a short range of constants."""
    match before[-1:], loop.body[:3]:
        case [mir.Store(counter, left)], [mir.Load(), mir.Compute(operation=Primitive.IS_WITHIN) as test, jump]:
            first, step, right = map(known, (left, *test.operands[1:3]))
            is_closed = test.operands[3]
        case _:
            return None
    if first is None or not step or right is None or not isinstance(is_closed, Constant):
        return None
    values = range(first, right + bool(is_closed.value) * (1 if step > 0 else -1), step)[: FEW_ROUNDS + 1]
    # The last label is where `continue` goes, and all that follows it steps the counter.
    end = max(position for position, label in enumerate(loop.body) if type(label) is mir.Label)
    round = (
        None
        if len(values) > FEW_ROUNDS
        else _without_loops([each for each in loop.body[: end + 1] if each is not jump])
    )
    if round is None:
        return None
    rounds: list[mir.Instruction] = []
    for value in values:
        start = mir.Store(counter, Constant(counter.type, value))
        start.span = loop.span
        rounds += [start, *_copied(round)]
    return rounds


def _expanded(body: list[mir.Instruction], caller: mir.Function, depth: int) -> list[mir.Instruction]:
    expanded: list[mir.Instruction] = []
    for instruction in body:
        may_grow = depth and len(expanded) < LONGEST_LOOP
        inlined = _inlined(instruction, caller, depth) if type(instruction) is mir.Call and may_grow else None
        expanded += [instruction] if inlined is None else inlined
    return expanded


def _inlined(call: mir.Call, caller: mir.Function, depth: int) -> list[mir.Instruction] | None:
    callee = call.function
    if call.value or len(callee.body) > _LONGEST_INLINED or not _keeps_its_places(callee, caller):
        return None
    flat = _without_loops(callee.body)
    if not flat or not all(is_cheap(instruction) or type(instruction) is mir.Call for instruction in flat):
        return None
    renames: Renames = {}
    before: list[mir.Instruction] = []
    after: list[mir.Instruction] = []
    for parameter, argument in zip(callee.parameters, call.arguments, strict=True):
        renames[parameter] = Slot(parameter.type) if isinstance(argument, Scalar) else argument
        if isinstance(argument, Scalar):
            before.append(mir.Store(renames[parameter], argument))
    if isinstance(call.result, Register):
        result = renames[callee.result] = Slot(call.result.type)
        after.append(mir.Load(call.result, result))
    elif call.result:
        renames[callee.result] = call.result
    body = duplicate(flat, renames, lambda _: True)
    for instruction in (*before, *after, *(body if callee.is_library else ())):
        instruction.span = call.span
    body = _expanded(body, caller, depth - 1)
    return [*before, *body, *after] if len(body) <= LONGEST_LOOP and all(map(is_cheap, body)) else None


def _keeps_its_places(callee: mir.Function, caller: mir.Function) -> bool:
    """Whether its faults and its lines in a debugger would still be placed where they were."""
    return callee.is_library or (not caller.is_library and callee.span.source is caller.span.source)
