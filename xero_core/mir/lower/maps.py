"""Maps, and sets, which are maps whose entries have no value.

Code generation finds, adds and removes an entry; its key and value are initialized and released here.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Final, NamedTuple

from xero_core.mir import failures
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, loops, places, snapshots, variants
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Pointer, Register, Scalar, Slot
from xero_core.mir.spans import CodeSpan
from xero_core.mir.type_facts import Special
from xero_core.sema import layout
from xero_core.sema.model import typed
from xero_core.sema.model.types import I32, I64

if TYPE_CHECKING:
    from xero_core.mir.lower.natives import Expansion

_ZERO: Final = Constant(I64, 0)
_Row = tuple[typed.Expression, ...]
"""A written key and, in a map, its value."""


class Key(NamedTuple):
    """An evaluated key. A string variable is a snapshot, which is skipped unless it may change before the look-up."""

    value: Operand
    snapshot: mir.Snapshot | None
    span: CodeSpan


class _Search(NamedTuple):
    hash: Scalar
    position: Scalar
    is_found: Scalar


def plan_key(builder: Builder, expression: typed.Expression, span: CodeSpan) -> Key:
    if layout.is_scalar(expression.resolved_type):
        return Key(expressions.scalar(builder, expression), None, span)
    value, snapshot, _ = snapshots.hold(builder, expression)
    if snapshot:
        builder.cleanups.own(snapshot.target, is_snapshot=True)
    return Key(value, snapshot, span)


def value_at(builder: Builder, map: Place, key: Key) -> Place:
    search = _search(builder, map, key)
    if Special.PRINT in builder.facts(key.value.type).specials:
        builder.check(search.is_found, failures.UNNAMED_MISSING_KEY)
    else:
        builder.check(search.is_found, failures.MISSING_KEY, key.value)
    return _part_at(builder, map, search.position, layout.VALUE)


def insert(builder: Builder, path: places.Path, value: Operand) -> None:
    """Lower `m[k] = v`, which replaces the key's value or adds an entry."""
    key = path.steps.pop()
    assert isinstance(key, Key)
    map = places.locate(builder, path).place
    builder.end_borrows(path.loans)
    search = _search(builder, map, key)
    present = builder.emit(mir.JumpUnless(builder.negate(search.is_found), mir.Label())).label
    places.check_resizable(builder, map)
    _append(builder, map, search, [_kept(builder, key), value])
    end = builder.emit(mir.Jump(mir.Label())).label
    builder.emit(present)
    places.replace(builder, _part_at(builder, map, search.position, layout.VALUE), value)
    builder.emit(end)


def build(builder: Builder, target: Place, literal: typed.Expression, rows: Sequence[_Row]) -> None:
    """Lower the literal of a map or a set, entry by entry."""
    builder.emit(mir.Zero(target))
    with Unfinished(builder) as made:
        made.keep(target)
        for row in rows:
            _insert_written(builder, target, literal, row)


@contextmanager
def each_entry(builder: Builder, map: Place) -> Iterator[Place]:
    """A loop over the entries, in the order of their insertion. None may be added or removed meanwhile."""
    with loops.counting(builder, builder.load(builder.part(map, layout.USED))) as position:
        entry = _entry_at(builder, map, position)
        link = builder.load(builder.part(entry, layout.NEXT))
        is_present = builder.compare(link, "@neq", Constant(I32, layout.REMOVED))
        removed = builder.emit(mir.JumpUnless(is_present, mir.Label())).label
        yield entry
        builder.emit(removed)


def expansions() -> dict[str, Expansion]:
    shared: dict[str, Expansion] = {
        "len": _length,
        "is_empty": _is_empty,
        "has": _has,
        "remove": _remove,
        "clear": _clear,
    }
    return {
        **{f"{owner}.{name}": expand for owner in ("map", "set") for name, expand in shared.items()},
        "map.get": _get,
        "map.@pick": _pick,
        "map.keys": partial(_collect, layout.KEY),
        "map.values": partial(_collect, layout.VALUE),
        "set.add": _add,
        "set.to_array": partial(_collect, layout.KEY),
    }


def _search(builder: Builder, map: Place, key: Key) -> _Search:
    hash = builder.compute(I64, Primitive.HASH, key.value)
    find = builder.emit(mir.Compute(Register(I64), Primitive.FIND_ENTRY, (map, key.value, hash)))
    if key.snapshot:
        key.snapshot.reader = find
    return _Search(hash, find.result, builder.compare(find.result, "@ge", _ZERO))


def _append(builder: Builder, map: Place, search: _Search, parts: Sequence[Operand]) -> None:
    """Add an entry for the key that was not found. It takes over the key and, in a map, the value."""
    builder.emit(mir.Change(Primitive.ADD_ENTRY, map, (search.hash,)))
    entry = _entry_at(builder, map, builder.add(builder.load(builder.part(map, layout.USED)), Constant(I64, -1)))
    for index, part in enumerate(parts, layout.KEY):
        builder.put(builder.part(entry, index), part)


def _insert_written(builder: Builder, map: Place, literal: typed.Expression, row: _Row) -> None:
    with Unfinished(builder) as made:
        parts = [made.keep(expressions.owned(builder, part)) for part in row]
    builder.at(literal)
    key, *values = parts
    search = _search(builder, map, Key(key, None, builder.span))
    present = builder.emit(mir.JumpUnless(builder.negate(search.is_found), mir.Label())).label
    _append(builder, map, search, parts)
    end = builder.emit(mir.Jump(mir.Label())).label
    builder.emit(present)
    for value in values:
        places.replace(builder, _part_at(builder, map, search.position, layout.VALUE), value, may_be_borrowed=False)
    if isinstance(key, Place):
        builder.release(key)
    builder.emit(end)


def _entry_at(builder: Builder, map: Place, position: Scalar) -> Place:
    return builder.emit(mir.Locate(Pointer(builder.catalogue.types.entry_of(map.type)), map, position, None)).result


def _part_at(builder: Builder, map: Place, position: Scalar, index: int) -> Place:
    return builder.part(_entry_at(builder, map, position), index)


def _kept(builder: Builder, key: Key) -> Operand:
    """The key, for the map to own."""
    if not isinstance(key.value, Place):
        return key.value
    kept = Slot(key.value.type)
    if isinstance(key.value, Slot) and not key.snapshot:
        places.take(builder, kept, key.value)
    else:
        # This copy follows the search directly, so a skipped snapshot still shows the key.
        builder.emit(mir.Copy(kept, key.value)).span = key.snapshot.span if key.snapshot else key.span
    return kept


def _receiver(builder: Builder, call: typed.Call) -> tuple[places.Located, list[Key]]:
    """The map and the keys of a method call. The map is looked up after the keys have been evaluated."""
    assert call.receiver
    with Unfinished(builder) as made:
        path = places.plan_among(builder, call.receiver, made)
        keys = [plan_key(builder, argument, builder.span_of(argument)) for argument in call.arguments]
    builder.at(call)
    map, holders = places.locate(builder, path)
    builder.end_borrows(path.loans)
    return places.Located(map, [*[loan.sequence for loan in path.loans], *holders]), keys


def _is_empty(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    return builder.compare(_length(builder, call, target), "@eq", _ZERO)


def _add(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    (set, _), (key,) = _receiver(builder, call)
    search = _search(builder, set, key)
    is_new = builder.negate(search.is_found)
    present = builder.emit(mir.JumpUnless(is_new, mir.Label())).label
    places.check_resizable(builder, set)
    _append(builder, set, search, [_kept(builder, key)])
    builder.emit(present)
    return is_new


def _length(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    (map, _), _ = _receiver(builder, call)
    return builder.length(map)


def _has(builder: Builder, call: typed.Call, target: Place | None) -> Scalar:
    (map, _), (key,) = _receiver(builder, call)
    return _search(builder, map, key).is_found


def _get(builder: Builder, call: typed.Call, target: Place | None) -> None:
    assert target
    (map, holders), (key,) = _receiver(builder, call)
    search = _search(builder, map, key)
    variants.begin(builder, target, variants.NONE)
    absent = builder.emit(mir.JumpUnless(search.is_found, mir.Label())).label
    (payload,) = variants.begin(builder, target, variants.SOME)
    value = _part_at(builder, map, search.position, layout.VALUE)
    places.copy(builder, payload, places.Located(value, [*holders, map]))
    builder.emit(absent)


def _pick(builder: Builder, call: typed.Call, target: Place | None) -> Scalar | None:
    assert call.receiver
    entry = typed.Entry(call.syntax, call.resolved_type, call.receiver, call.arguments[0], call.signature)
    return places.read(builder, entry, target)


def _remove(builder: Builder, call: typed.Call, target: Place | None) -> None:
    (map, _), (key,) = _receiver(builder, call)
    search = _search(builder, map, key)
    absent = builder.emit(mir.JumpUnless(search.is_found, mir.Label())).label
    places.check_resizable(builder, map)
    entry = _entry_at(builder, map, search.position)
    removed = Slot(entry.type)
    builder.put(removed, entry)
    builder.emit(mir.Change(Primitive.REMOVE_ENTRY, map, (search.position,)))
    builder.release(removed)
    builder.emit(absent)


def _clear(builder: Builder, call: typed.Call, target: Place | None) -> None:
    (map, _), _ = _receiver(builder, call)
    places.check_resizable(builder, map)
    removed = Slot(map.type)
    places.take(builder, removed, map)
    builder.release(removed)


def _collect(index: int, builder: Builder, call: typed.Call, target: Place | None) -> None:
    assert target
    (map, holders), _ = _receiver(builder, call)
    builder.emit(mir.Change(Primitive.ALLOCATE, target, (builder.length(map),)))
    count = Slot(I64)
    builder.put(count, _ZERO)
    with each_entry(builder, map) as entry:
        made = builder.load(count)
        source = places.Located(builder.part(entry, index), [*holders, map])
        places.copy(builder, places.element_at(builder, target, made), source)
        builder.put(count, builder.add(made, Constant(I64, 1)))
