"""Makes a constant, as LLVM sees it, of a top-level variable such as `size: i32 = 200;` that nothing changes.

It assumes that:
- only the declaration and the release write the variable, which the summaries tell;
- nothing sees the zero that it holds before the one and after the other: no function that may run at those times, and
  no default argument of an earlier top-level call;
- the initializer's value is known from the straight-line code before the declaration.
"""

from __future__ import annotations

from collections import ChainMap

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, Slot, Static
from xero_core.mir.passes.constant_folding import note_result
from xero_core.mir.passes.regions import Root
from xero_core.mir.passes.rewriting import mentioned
from xero_core.mir.passes.summaries import Summaries


def start_with_their_values(entry: mir.Function, summaries: Summaries) -> list[mir.Instruction]:
    """The entry's new body. Each such variable is given its `value`."""
    activity = summaries.activities[entry]
    for variable in activity.named:
        variable.value = None  # It may have had one before an edit.
    lives = _unchanged(entry, summaries)
    if not lives:
        return entry.body
    first_release = min(activity.positions[release] for _, release in lives.values())
    used = _Uses(summaries)
    used.add([call.callee for call in activity.invocations if call.position > first_release])
    waiting = activity.invocations[::-1]
    settled: dict[Operand, Operand] = {}
    values = ChainMap[Operand, Operand]({}, settled)
    removed: set[mir.Instruction] = set()
    for instruction in entry.body:
        match instruction:
            case mir.Store(target=Slot(name="") as slot):
                values[slot] = values.get(instruction.value, instruction.value)
            case mir.Load() | mir.Compute():
                note_result(instruction, values)
            case mir.Label() | mir.Loop() | mir.Call():
                # A temporary may have come by another way, or been changed through its address.
                values.clear()
            case mir.Store(target=Static() as static) if static in lives:
                while waiting and waiting[-1].position < activity.positions[instruction]:
                    used.add([waiting.pop().callee])
                value = values.get(instruction.value, instruction.value)
                if isinstance(value, Constant) and static not in used.operands:
                    static.value, settled[static] = value.value, value
                    removed.update(lives[static])
        used.add_mentions([instruction])
    return [instruction for instruction in entry.body if instruction not in removed]


def _unchanged(entry: mir.Function, summaries: Summaries) -> dict[Root, tuple[mir.Instruction, mir.Instruction]]:
    """The shared scalars that only their declaration and their release write, with those two."""
    activity = summaries.activities[entry]
    at = {position: instruction for instruction, position in activity.positions.items()}
    writers: dict[Root, list[mir.Instruction]] = {}
    for position, write in activity.writes:
        writers.setdefault(write.region.root, []).append(at[position])
    found: dict[Root, tuple[mir.Instruction, mir.Instruction]] = {
        root: (each[0], each[1])
        for root, each in writers.items()
        if isinstance(root, Static) and root.is_shared and list(map(type, each)) == [mir.Store, mir.Zero]
    }
    for invocation in activity.invocations if found else ():
        for write in summaries.writes_of(invocation):
            found.pop(write.region.root, None)
    return found


class _Uses:
    """What some instructions and functions mention, with all that those functions may call."""

    def __init__(self, summaries: Summaries) -> None:
        self.operands: set[Operand] = set()
        self._activities = summaries.activities
        self._seen: set[mir.Function] = set()

    def add(self, functions: list[mir.Function]) -> None:
        for function in functions:
            if function not in self._seen:
                self._seen.add(function)
                functions += [invocation.callee for invocation in self._activities[function].invocations]
                self.add_mentions(function.body)

    def add_mentions(self, body: list[mir.Instruction]) -> None:
        for instruction in mir.walk(body):
            self.operands.update(mentioned(instruction))
