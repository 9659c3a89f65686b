"""Whether the user may change a value.

The compiler skips a copy or a borrow where the program changes neither side while it lasts. A change by the user would
then reach a second variable, or free what a reference names. So the passes' question is asked again of each call that
is under way, for the skipped copies and the borrows that last over the place where it stands.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from xero_core.debugger.errors import Refused
from xero_core.debugger.frames import Frame, Frames
from xero_core.mir import instructions as mir
from xero_core.mir.operands import Operand, Slot, Static
from xero_core.mir.passes.regions import Region, Root, paths_meet
from xero_core.mir.passes.summaries import Summaries, Write

_MOST_FRAMES = 200_000


class Changes:
    def __init__(self, program: mir.Program, frames: Frames) -> None:
        self._summaries: Summaries = program.summaries
        self._statics = {variable.symbol: variable for variable in program.variables}
        self._frames = frames

    def require_harmless(self, variable: mir.Variable | None, frame: Frame | None, write: Write) -> None:
        """Raises `Refused`. With a `variable`, the write's path starts from that."""
        frames = list(islice(self._frames, _MOST_FRAMES + 1))
        if len(frames) > _MOST_FRAMES:
            raise Refused("nothing can be changed while calls are nested this deep")
        root, path, type = write.region
        if variable:
            owner = frame if frame and variable in frame.function.variables else frames[-1]
            found = self._summaries.activities[owner.function].regions.of(variable.place)
            regions, name = [region.inner(path, type) for region in found], variable.symbol.name
        elif isinstance(root, Static):
            regions, name = [Region(self._statics.get(root.symbol, root), path, type)], root.name
        else:
            return
        for one in {(each.function, each.span, each.is_at_step): each for each in frames}.values():
            for held, is_borrow in self._held_by(one):
                if (write.resizes or not is_borrow) and any(self._meet(each, held, is_borrow) for each in regions):
                    raise Refused(_reason(name, one.function, is_borrow))

    def _held_by(self, frame: Frame) -> Iterator[tuple[Region, bool]]:
        """What must not change at this place, each with whether it must only keep its length and place."""
        function = frame.function
        activity = self._summaries.activities[function]
        for parameter in function.parameters:
            if isinstance(parameter, Slot) and parameter.is_lent:
                yield Region(parameter, (), parameter.type), False
        here = [position for instruction, position in activity.positions.items() if _stands_at(instruction, frame)]
        ends: dict[Operand | mir.Instruction, int] = {}
        for instruction, position in activity.positions.items():
            if isinstance(instruction, mir.Release | mir.EndBorrow) and not instruction.is_for_jump:
                ends.setdefault(
                    instruction.place if isinstance(instruction, mir.Release) else instruction.borrow, position
                )

        def lasts(start: int, held: Operand | mir.Instruction) -> bool:
            return any(start < position <= ends.get(held, start) for position in here)

        for instruction, position in activity.positions.items():
            if isinstance(instruction, mir.Borrow) and lasts(position, instruction):
                yield from [(region, True) for region in activity.regions.of(instruction.sequence)]
            elif isinstance(instruction, mir.Copy | mir.Snapshot) and lasts(position, target := instruction.target):
                is_skipped = isinstance(target, Slot) and target.is_alias
                both = (Region(target, (), target.type), *activity.regions.of(instruction.source))
                yield from [(region, False) for region in both if is_skipped]

    def _meet(self, written: Region, held: Region, is_borrow: bool) -> bool:
        facts = self._summaries.types.facts
        is_around = held.type in facts(written.type).contained
        if not is_around and (is_borrow or written.type not in facts(held.type).contained):
            return False
        if written.root is held.root:
            return paths_meet(written.path, held.path)
        first, second = self._origins(written.root), self._origins(held.root)
        return not first.isdisjoint(second)

    def _origins(self, root: Root) -> set[Root | None]:
        return {root, *self._summaries.origins.get(root, ())}


def _stands_at(instruction: mir.Instruction, frame: Frame) -> bool:
    if frame.span is None:
        return isinstance(instruction, mir.Call) and instruction.span.is_nowhere
    is_here = (instruction.span.anchor, instruction.span.start) == (frame.span.anchor, frame.span.start)
    return is_here and isinstance(instruction, mir.Step) == frame.is_at_step


def _reason(name: str, function: mir.Function, is_borrow: bool) -> str:
    if is_borrow:
        return f"`{name}` cannot be resized or replaced now, since `{function.name}` has borrowed a part of it"
    return (
        f"`{name}` cannot be changed now: `{function.name}` only reads it or a copy of it, "
        "so the compiler skipped that copy, and a change would reach both"
    )
