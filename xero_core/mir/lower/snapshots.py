"""The operands of `print`, of comparisons and of fills, which are read but not consumed.

`println(a, change(&a))` must print `a` as it was, but must not call `@copy`. So a place is held as a *snapshot*: a deep
copy that runs no special method, and that the passes skip if nothing can change the place.
"""

from __future__ import annotations

from typing import NamedTuple

from xero_core.mir import instructions as mir
from xero_core.mir.lower import expressions, places, views
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Operand, Place, Slot
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import is_view


class Held(NamedTuple):
    value: Operand
    snapshot: mir.Snapshot | None = None
    holders: tuple[Place, ...] = ()
    """The sequences that hold the snapshot's source."""


def hold(builder: Builder, expression: typed.Expression) -> Held:
    """Evaluate an operand that is only to be read. A view is held as the sequence that it shows."""
    type = expression.resolved_type
    if layout.is_scalar(type) and not builder.facts(type).specials:
        return Held(expressions.scalar(builder, expression))
    if isinstance(expression, typed.Literal):
        return Held(builder.catalogue.text(str(expression.value)))
    expression = views.unconverted(expression)
    if not places.is_place(expression) and not is_view(expression.resolved_type):
        return Held(expressions.temporary(builder, expression))
    path = places.plan(builder, expression)
    builder.at(expression)
    source, holders = views.contents(builder, places.locate(builder, path))
    snapshot = builder.emit(mir.Snapshot(Slot(source.type), source))
    builder.end_borrows(path.loans)
    return Held(snapshot.target, snapshot, (*[loan.sequence for loan in path.loans], *holders))


def hold_among(builder: Builder, expression: typed.Expression, made: Unfinished) -> Held:
    """Hold an operand that must wait for later ones. If one of them jumps, its snapshot is released."""
    held = hold(builder, expression)
    if held.snapshot:
        made.on_jump(lambda: let_go(builder, held))
    return held


def read(builder: Builder, reader: mir.Print | mir.Compute, operands: list[Held]) -> None:
    """Emit the one instruction that uses the operands, and let go of them."""
    borrows = []
    for held in operands:
        if held.snapshot:
            held.snapshot.reader = reader
        if reader.hooks:
            borrows += borrow_holders(builder, held)
    builder.emit(reader)
    builder.end_borrows(borrows)
    for held in reversed(operands):
        let_go(builder, held)


def borrow_holders(builder: Builder, held: Held) -> list[mir.Borrow]:
    return builder.borrow(held.holders, held.snapshot.target) if held.snapshot else []


def let_go(builder: Builder, held: Held) -> None:
    if held.snapshot:
        builder.release(held.snapshot.target, is_snapshot=True)
