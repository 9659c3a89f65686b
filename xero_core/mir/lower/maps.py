"""Maps. Code generation finds, adds and removes an entry; its key and value are initialized and released here."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from xero_core.mir import failures, layout
from xero_core.mir import instructions as mir
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower import expressions, loops, places, snapshots, variants
from xero_core.mir.lower.builder import Builder
from xero_core.mir.lower.cleanups import Unfinished
from xero_core.mir.operands import Constant, Operand, Place, Pointer, Register, Scalar, Slot
from xero_core.mir.type_facts import Special
from xero_core.sema.model import typed
from xero_core.sema.model.types import I32, I64
from xero_core.source import Span

if TYPE_CHECKING:
    from xero_core.mir.lower.natives import Expansion

_ZERO = Constant(I64, 0)


class Key(NamedTuple):
    """An evaluated key. A string variable is a snapshot, which is skipped unless it may change before the look-up."""

    value: Operand
    snapshot: mir.Snapshot | None
    span: Span


class _Search(NamedTuple):
    hash: Scalar
    position: Scalar
    is_found: Scalar


def plan_key(builder: Builder, expression: typed.Expression, span: Span) -> Key:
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
        builder.check(search.is_found, failures.missing_key(key.value.type), key.value)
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
    kept = _kept(builder, key)
    builder.emit(mir.Change(Primitive.ADD_ENTRY, map, (search.hash,)))
    entry = _entry_at(builder, map, builder.add(builder.load(builder.part(map, layout.USED)), Constant(I64, -1)))
    builder.put(builder.part(entry, layout.KEY), kept)
    builder.put(builder.part(entry, layout.VALUE), value)
    end = builder.emit(mir.Jump(mir.Label())).label
    builder.emit(present)
    places.replace(builder, _part_at(builder, map, search.position, layout.VALUE), value)
    builder.emit(end)


def expansions() -> dict[str, Expansion]:
    return {
        "map.len": _length,
        "map.has": _has,
        "map.get": _get,
        "map.@pick": _pick,
        "map.remove": _remove,
        "map.clear": _clear,
        "map.keys": lambda builder, call, target: _collect(builder, call, target, layout.KEY),
        "map.values": lambda builder, call, target: _collect(builder, call, target, layout.VALUE),
    }


def _search(builder: Builder, map: Place, key: Key) -> _Search:
    hash = builder.compute(I64, Primitive.HASH, key.value)
    find = builder.emit(mir.Compute(Register(I64), Primitive.FIND_ENTRY, (map, key.value, hash)))
    if key.snapshot:
        key.snapshot.reader = find
    return _Search(hash, find.result, builder.compare(find.result, "@ge", _ZERO))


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


def _collect(builder: Builder, call: typed.Call, target: Place | None, index: int) -> None:
    assert target
    (map, holders), _ = _receiver(builder, call)
    builder.emit(mir.Change(Primitive.ALLOCATE, target, (builder.length(map),)))
    count = Slot(I64)
    builder.put(count, _ZERO)
    with loops.counting(builder, builder.load(builder.part(map, layout.USED))) as position:
        entry = _entry_at(builder, map, position)
        link = builder.load(builder.part(entry, layout.NEXT))
        is_present = builder.compare(link, "@neq", Constant(I32, layout.REMOVED))
        removed = builder.emit(mir.JumpUnless(is_present, mir.Label())).label
        made = builder.load(count)
        source = places.Located(builder.part(entry, index), [*holders, map])
        places.copy(builder, places.element_at(builder, target, made), source)
        builder.put(count, builder.add(made, Constant(I64, 1)))
        builder.emit(removed)
