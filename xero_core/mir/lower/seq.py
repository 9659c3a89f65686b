"""The native functions of `xero::seq`. They depend on the elements' type, so they cannot be in the run time.

`sort` moves elements into blanks. A blank of a plain type is any bytes; any other starts as zero, and changes places
with the element that moves into it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Final

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import loops, places
from xero_core.mir.lower.builder import Builder
from xero_core.mir.operands import Constant, Place, Scalar, Slot
from xero_core.sema import layout
from xero_core.sema.model.types import I64

_MOST_PREFETCHED: Final = 2
_BEYOND_MEMORY: Final = 1 << 56


def _reserve(builder: Builder, items: Place, count: Place) -> None:
    # The size of a larger block could overflow, and this one is refused already.
    most = Constant(I64, _BEYOND_MEMORY // builder.catalogue.types.layout(layout.element_of(items.type)).size)
    fits = builder.emit(mir.JumpUnless(builder.compare(builder.load(count), "@gt", most), mir.Label())).label
    builder.put(count, most)
    builder.emit(fits)
    builder.emit(mir.Change(Primitive.ALLOCATE, items, (builder.load(count),)))
    builder.emit(mir.Change("array.clear", items))


def _swap(builder: Builder, items: Place, i: Place, j: Place) -> None:
    first, second = (places.element_at(builder, items, builder.load(index), failures.INDEX) for index in (i, j))
    places.check_replaceable(builder, first)
    places.check_replaceable(builder, second)
    _exchange(builder, first, second)


def _detach_front(builder: Builder, items: Place) -> None:
    _detach(builder, items, Constant(I64, 0), "array.pop_front")


def _detach_back(builder: Builder, items: Place) -> None:
    _detach(builder, items, builder.add(builder.length(items), Constant(I64, -1)), "array.pop_back")


def _detach(builder: Builder, items: Place, index: Scalar, removal: str) -> None:
    assert builder.function.result
    places.check_resizable(builder, items)
    builder.put(builder.function.result, places.element_at(builder, items, index))
    builder.emit(mir.Change(removal, items))


def _add_blanks(builder: Builder, spare: Place, items: Place) -> None:
    length = builder.length(items)
    builder.emit(mir.Change(Primitive.ALLOCATE, spare, (length,)))
    if not _holds_plain(builder, items):
        with loops.counting(builder, length) as index:
            places.check_replaceable(builder, places.element_at(builder, items, index))
            builder.emit(mir.Zero(places.element_at(builder, spare, index)))


def _drop_blanks(builder: Builder, spare: Place) -> None:
    # A comparison may have stored anything in a blank, so its memory is freed all the same.
    blanks = Slot(spare.type)
    builder.put(blanks, spare)
    builder.emit(mir.Zero(spare))
    builder.release(blanks, is_snapshot=True)


def _transfer(builder: Builder, origin: Place, index: Place, destination: Place, position: Place) -> None:
    _move(builder, origin, builder.load(index), destination, builder.load(position))


def _transfer_all(
    builder: Builder, origin: Place, start: Place, end: Place, destination: Place, position: Place
) -> None:
    first, first_blank = builder.load(start), builder.load(position)
    count = builder.compute(I64, "number.@minus", builder.load(end), first)
    if _holds_plain(builder, origin):
        source, target = places.element_at(builder, origin, first), places.element_at(builder, destination, first_blank)
        size = Constant(I64, builder.catalogue.types.layout(source.type).size)
        builder.emit(mir.CallForeign(None, "xero.copy_elements", (target, source, count, size)))
        return
    with loops.counting(builder, count) as offset:
        _move(builder, origin, builder.add(first, offset), destination, builder.add(first_blank, offset))


def _prefetch(builder: Builder, items: Place, index: Place) -> None:
    for path in builder.catalogue.types.holders_within(layout.element_of(items.type))[:_MOST_PREFETCHED]:
        holder = reduce(builder.part, path, places.element_at(builder, items, builder.load(index)))
        if layout.is_sequence(holder.type):
            builder.emit(mir.CallForeign(None, "xero.prefetch", (builder.load(builder.part(holder, layout.DATA)),)))


def _move(builder: Builder, origin: Place, index: Scalar, destination: Place, position: Scalar) -> None:
    source, target = places.element_at(builder, origin, index), places.element_at(builder, destination, position)
    if _holds_plain(builder, origin):
        builder.put(target, source)
    else:
        _exchange(builder, target, source)


def _exchange(builder: Builder, first: Place, second: Place) -> None:
    waiting = Slot(first.type)
    builder.put(waiting, first)
    builder.put(first, second)
    builder.put(second, waiting)


def _holds_plain(builder: Builder, items: Place) -> bool:
    return builder.facts(layout.element_of(items.type)).is_plain


BODIES: Final[dict[str, Callable[..., None]]] = {
    "xero.seq.add_blanks": _add_blanks,
    "xero.seq.detach_back": _detach_back,
    "xero.seq.detach_front": _detach_front,
    "xero.seq.drop_blanks": _drop_blanks,
    "xero.seq.prefetch": _prefetch,
    "xero.seq.reserve": _reserve,
    "xero.seq.swap": _swap,
    "xero.seq.transfer": _transfer,
    "xero.seq.transfer_all": _transfer_all,
}
"""Each takes the builder, and then the function's parameters."""
