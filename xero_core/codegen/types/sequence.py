"""What strings and arrays share.

    front       length
    |-------|==============|-------|
            data           capacity, counted from data

`front` is the unused room before the first element, so both ends can grow and shrink cheaply. If `front + capacity` is
zero, there is no heap block: the sequence is empty, or its elements are static.

A string grows only at its end, and has its shift in place of `front`: see `characters.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from xero_core.codegen import borrows, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import FALSE, NULL, TRUE, Value, i64
from xero_core.codegen.types import Kind
from xero_core.mir.instructions import Primitive
from xero_core.mir.type_facts import Special
from xero_core.sema.layout import BORROWS, CAPACITY, DATA, FRONT, LENGTH, SHIFT, element_of
from xero_core.sema.model.types import STRING

_LEAST_TEXT_SIZE: Final = 16


class Sequence(Kind):
    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        allocate(code, target, code.get(source, LENGTH), code.get(source, SHIFT) if source.type is STRING else None)
        with borrows.during(code, Special.COPY, source):
            _copy_elements(code, code.get(target, DATA), source, is_snapshot)

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        if not code.facts(element_of(value.type)).is_plain:
            with elements(code, value) as (_, element):
                values.release(code, element, is_snapshot)
        _free(code, value)

    def equal(self, code: FunctionBuilder, left: Address, right: Address) -> Value:
        with code.when(code.compare("ne", code.get(left, LENGTH), code.get(right, LENGTH))):
            code.end_block(f"ret {FALSE}")
        result, decided = code.alloca("i1"), code.fresh("decided")
        code.do(f"store {FALSE}, {result}")
        with borrows.during(code, Special.EQUALS, left), borrows.during(code, Special.EQUALS, right):
            with elements(code, left) as (index, element):
                code.jump_unless(values.equal(code, element, at(code, right, index)), decided)
            code.do(f"store {TRUE}, {result}")
            code.place(decided)
        return code.value("i1", f"load i1, {result}")


def at(code: FunctionBuilder, sequence: Address, index: Value) -> Address:
    """Of a string, only the `pointer` is of use: it is where the character begins."""
    data, type = code.data_of(sequence), element_of(sequence.type)
    if sequence.type is STRING:
        start = code.value("ptr", f"getelementptr inbounds i8, {data}, {size_of(code, sequence, index)}")
        return code.element_at(start, type)
    return code.element(data, type, index)


def size_of(code: FunctionBuilder, sequence: Address, count: Value) -> Value:
    """The bytes that so many of its elements take."""
    if sequence.type is STRING:
        return code.binary("shl nsw", count, code.get(sequence, SHIFT))
    return code.size_of(element_of(sequence.type), count)


@contextmanager
def elements(code: FunctionBuilder, sequence: Address) -> Iterator[tuple[Value, Address]]:
    data = code.data_of(sequence)
    with code.counting(code.length_of(sequence)) as index:
        yield index, code.element(data, element_of(sequence.type), index)


def allocate(code: FunctionBuilder, target: Address, length: Value, shift: Value | None = None) -> None:
    """Without a `shift`, a string is narrow."""
    zero = i64(0)
    for index, value in ((DATA, NULL), (LENGTH, length), (CAPACITY, zero), (SHIFT, shift or zero), (BORROWS, zero)):
        code.set(target, index, value)
    with code.when(code.compare("ne", length, i64(0))):
        capacity = _ample(code, target, length)
        size = size_of(code, target, capacity)
        code.set(target, DATA, code.runtime("xero.heap.allocate", size, code.site))
        code.set(target, CAPACITY, capacity)


def reserve(code: FunctionBuilder, sequence: Address, needed: Value) -> None:
    """Make room for `needed` elements from the first on."""
    with code.when(code.unlikely(code.compare("sgt", needed, code.get(sequence, CAPACITY)))):
        relocate(code, sequence, "xero.try_grow_back", _ample(code, sequence, needed))


def lengthen(code: FunctionBuilder, sequence: Address, count: Value) -> Value:
    """Add room for so many elements at the end, and give the length that it had."""
    length = code.get(sequence, LENGTH)
    total = code.binary("add nuw nsw", length, count)
    reserve(code, sequence, total)
    code.set(sequence, LENGTH, total)
    return length


def relocate(code: FunctionBuilder, sequence: Address, function: str, *arguments: Value) -> None:
    grown = _try_to_relocate(code, sequence, function, *arguments)
    code.runtime("xero.check_growth", grown, code.site)
    _adopt(code, sequence, grown)


def shift(code: FunctionBuilder, sequence: Address, start: Value, new_start: Value, length: Value) -> None:
    """Move the elements from `start` up to `length`, so that they begin at `new_start`."""
    size = size_of(code, sequence, code.binary("sub", length, start))
    code.copy_bytes(at(code, sequence, new_start).pointer, at(code, sequence, start).pointer, size, "memmove")


def clear(code: FunctionBuilder, sequence: Address) -> None:
    code.set(sequence, LENGTH, i64(0))


def changing(name: str, body: Callable[..., None], attributes: str = "") -> Callable[..., Value]:
    """An operation that is written once for each type of sequence."""
    return lambda code, *operands: values.outlined(code, name, list(operands), body, attributes=attributes)


def _ample(code: FunctionBuilder, sequence: Address, needed: Value) -> Value:
    """The capacity to ask for. A short string gets spare room, as it is likely to grow; short arrays stay compact."""
    if sequence.type is not STRING:
        return needed
    least = code.binary("lshr", i64(_LEAST_TEXT_SIZE), code.get(sequence, SHIFT))
    return code.call("i64", "@llvm.smax.i64", needed, least)


def _front(code: FunctionBuilder, sequence: Address) -> Value:
    return i64(0) if sequence.type is STRING else code.get(sequence, FRONT)


def _try_to_relocate(code: FunctionBuilder, sequence: Address, function: str, *arguments: Value) -> Value:
    # The parts go and come back in registers. Its address not being taken, a local sequence can stay in them too.
    parts = [code.get(sequence, index) for index in (DATA, LENGTH, CAPACITY)]
    parts += [_front(code, sequence), size_of(code, sequence, i64(1))]
    with code.touching_only(code.element_at(parts[0], element_of(sequence.type))):
        return code.runtime(function, *parts, *arguments)


def _adopt(code: FunctionBuilder, sequence: Address, grown: Value) -> None:
    parts = [(DATA, "ptr"), (CAPACITY, "i64"), *([] if sequence.type is STRING else [(FRONT, "i64")])]
    for position, (index, type) in enumerate(parts):
        code.set(sequence, index, code.value(type, f"extractvalue {grown}, {position}"))


def _make_room(code: FunctionBuilder, sequence: Address, needed: Value) -> None:
    with code.when(code.compare("sgt", needed, code.get(sequence, CAPACITY))):
        grown = _try_to_relocate(code, sequence, "xero.try_grow_back", needed)
        with code.when(code.compare("ne", code.value("ptr", f"extractvalue {grown}, 0"), NULL)):
            _adopt(code, sequence, grown)


def _push_into_room(code: FunctionBuilder, sequence: Address, value: Value | Address) -> None:
    length = code.get(sequence, LENGTH)
    code.move(code.character(sequence, length) if sequence.type is STRING else at(code, sequence, length), value)
    code.set(sequence, LENGTH, code.binary("add nuw nsw", length, i64(1)))


def _free(code: FunctionBuilder, sequence: Address) -> None:
    front = _front(code, sequence)
    with code.when(code.compare("ne", code.binary("add", front, code.get(sequence, CAPACITY)), i64(0))):
        code.runtime("xero.heap.free", at(code, sequence, code.binary("sub", i64(0), front)).pointer)


def _copy_elements(code: FunctionBuilder, data: Value, source: Address, is_snapshot: bool = False) -> None:
    type = element_of(source.type)
    if code.facts(type).is_plain:
        _move_elements(code, data, source)
        return
    with elements(code, source) as (index, element):
        values.copy(code, code.element(data, type, index), element, is_snapshot)


def _move_elements(code: FunctionBuilder, data: Value, source: Address) -> None:
    code.copy_bytes(data, code.get(source, DATA), size_of(code, source, code.get(source, LENGTH)))


def _extend(code: FunctionBuilder, sequence: Address, added: Address) -> Value:
    """Lengthen `sequence` by as much as `added` holds, and give the address of the new room."""
    return at(code, sequence, lengthen(code, sequence, code.get(added, LENGTH))).pointer


def _append_moved(code: FunctionBuilder, sequence: Address, added: Address) -> None:
    _move_elements(code, _extend(code, sequence, added), added)
    clear(code, added)


def _append_copied(code: FunctionBuilder, sequence: Address, added: Address) -> None:
    _copy_elements(code, _extend(code, sequence, added), added)


def mirrored(code: FunctionBuilder, sequence: Address) -> Iterator[tuple[Value, Value]]:
    """Give, inside a loop, each two indices that reversing exchanges."""
    length = code.get(sequence, LENGTH)
    last = code.binary("sub", length, i64(1))
    with code.counting(code.binary("lshr", length, i64(1))) as index:
        yield index, code.binary("sub", last, index)


def _reverse(code: FunctionBuilder, sequence: Address) -> None:
    kept = code.scratch(element_of(sequence.type))
    for indices in mirrored(code, sequence):
        low, high = [at(code, sequence, index) for index in indices]
        code.move(kept, low)
        code.move(low, high)
        code.move(high, kept)


def splice(code: FunctionBuilder, sequence: Address, offset: Value, count: Value, given: Address) -> None:
    type, removed = element_of(sequence.type), code.scratch(sequence.type)
    allocate(code, removed, i64(0) if code.facts(type).is_plain else count)
    size = code.size_of(type, code.get(removed, LENGTH))
    code.copy_bytes(code.get(removed, DATA), at(code, sequence, offset).pointer, size)
    length, new_count = code.get(sequence, LENGTH), code.get(given, LENGTH)
    with code.when(code.compare("ne", new_count, count)):
        total = code.binary("add", length, code.binary("sub", new_count, count))
        reserve(code, sequence, total)
        shift(code, sequence, code.binary("add", offset, count), code.binary("add", offset, new_count), length)
        code.set(sequence, LENGTH, total)
    _move_elements(code, at(code, sequence, offset).pointer, given)
    _free(code, given)
    code.move(given, removed)


OPERATIONS: Final[dict[str, Callable[..., Value | None]]] = {
    Primitive.ALLOCATE: changing("allocate", allocate, "inlinehint"),
    Primitive.APPEND_MOVED: changing("append_moved", _append_moved),
    Primitive.APPEND_COPIED: changing("append_copied", _append_copied),
    Primitive.MAKE_ROOM: changing("make_room", _make_room, "inlinehint"),
    Primitive.PUSH_INTO_ROOM: _push_into_room,
    Primitive.REVERSE: changing("reverse", _reverse),
    Primitive.SPLICE: changing("splice", splice),
}
