"""Maps and sets: one block with the entries in the order of insertion, and after them the buckets.

    |=======x====x===|-------|................|
    data             used    capacity          twice as many buckets

A bucket and an entry's `next` each hold a link: one more than the position of an entry, or zero at a chain's end. A
removed entry (x) stays until the block is full or mostly removed, when all are packed and linked again. The capacity
is a power of two, or zero if there is no block.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from xero_core.codegen import borrows, values
from xero_core.codegen.function_builder import Address, FunctionBuilder
from xero_core.codegen.ir import NULL, TRUE, Value, i64
from xero_core.codegen.types import Kind, hashing, numbers
from xero_core.mir.instructions import Primitive
from xero_core.mir.type_facts import Special
from xero_core.sema.layout import (
    BUCKETS_PER_ENTRY,
    CAPACITY,
    DATA,
    HASH,
    KEY,
    LENGTH,
    NEXT,
    REMOVED,
    USED,
    VALUE,
    is_scalar,
)
from xero_core.sema.model.types import I32, I64

_LEAST_CAPACITY: Final = 4
_MOST_CAPACITY: Final = 1 << 31
"""The limit on a map's size, since a link to an entry has 32 bits."""
_SPARSEST: Final = 8
"""A block is at most this many times too large, so that going over a map takes time in proportion to its length."""
_END: Final = Value("i32", "0")
_REMOVED: Final = Value("i32", str(REMOVED))


class Map(Kind):
    def copy(self, code: FunctionBuilder, target: Address, source: Address, is_snapshot: bool) -> None:
        with code.when(code.compare("eq", code.get(source, LENGTH), i64(0))):
            values.zero(code, target)
            code.end_block("ret void")
        code.move(target, source)
        values.zero(code, borrows.counter(code, target))
        size = _block_size(code, source)
        code.set(target, DATA, code.runtime("xero.heap.allocate", size, code.site))
        code.copy_bytes(code.get(target, DATA), code.get(source, DATA), size)
        if not _has_plain_entries(code, source):
            with borrows.during(code, Special.COPY, source), _entries(code, source) as (position, entry):
                for index, _ in enumerate(source.type.parts, KEY):
                    to = code.part(_at(code, target, position), index)
                    values.copy(code, to, code.part(entry, index), is_snapshot)

    def release(self, code: FunctionBuilder, value: Address, is_snapshot: bool) -> None:
        if not _has_plain_entries(code, value):
            with _entries(code, value) as (_, entry):
                values.release(code, entry, is_snapshot)
        code.runtime("xero.heap.free", code.get(value, DATA))

    def print(self, code: FunctionBuilder, value: Address) -> None:
        code.write_text("{")
        written = _counter(code)
        with borrows.during(code, Special.PRINT, value), _entries(code, value) as (_, entry):
            with code.when(code.compare("ne", code.increase(written, 1), i64(1))):
                code.write_text(", ")
            for index, type in enumerate(value.type.parts, KEY):
                code.write_text(": " if index == VALUE else "")
                values.print_value(code, type, code.part(entry, index))
        code.write_text("}")


def _at(code: FunctionBuilder, map: Address, position: Value) -> Address:
    return code.element(code.get(map, DATA), code.output.program.types.entry_of(map.type), position)


def _has_plain_entries(code: FunctionBuilder, map: Address) -> bool:
    return all(code.facts(part).is_plain for part in map.type.parts)


def _counter(code: FunctionBuilder) -> Address:
    counter = code.scratch(I64)
    code.store(counter, i64(0))
    return counter


@contextmanager
def _entries(code: FunctionBuilder, map: Address) -> Iterator[tuple[Value, Address]]:
    """Write a loop over the entries that have not been removed."""
    with code.counting(code.get(map, USED)) as position:
        entry = _at(code, map, position)
        with code.when(code.compare("ne", code.get(entry, NEXT), _REMOVED)):
            yield position, entry


def _block_size(code: FunctionBuilder, map: Address) -> Value:
    entries = code.size_of(code.output.program.types.entry_of(map.type), code.get(map, CAPACITY))
    return code.binary("add", entries, code.size_of(I32, _bucket_count(code, map)))


def _bucket_count(code: FunctionBuilder, map: Address) -> Value:
    return code.binary("mul", code.get(map, CAPACITY), i64(BUCKETS_PER_ENTRY))


def _hash_of(code: FunctionBuilder, entry: Address) -> Value:
    return code.cast("zext", code.get(entry, HASH), "i64")


def _bucket(code: FunctionBuilder, map: Address, hash: Value) -> Address:
    index = code.binary("and", hash, code.binary("sub", _bucket_count(code, map), i64(1)))
    return code.element(_at(code, map, code.get(map, CAPACITY)).pointer, I32, index)._replace(home="bucket")


def _position(code: FunctionBuilder, link: Value) -> Value:
    return code.binary("sub nuw nsw", code.cast("zext", link, "i64"), i64(1))


def _link_to(code: FunctionBuilder, position: Value) -> Value:
    return code.cast("trunc", code.binary("add", position, i64(1)), "i32")


def _link(code: FunctionBuilder, map: Address, position: Value, hash: Value) -> None:
    bucket = _bucket(code, map, hash)
    code.set(_at(code, map, position), NEXT, code.load(bucket))
    code.store(bucket, _link_to(code, position))


def _find(code: FunctionBuilder, map: Address, key: Value | Address, hash: Value) -> Value:
    absent, link = code.fresh("absent"), code.scratch(I32)
    code.jump_unless(code.compare("ne", code.get(map, LENGTH), i64(0)), absent)
    code.store(link, code.load(_bucket(code, map, hash)))
    head = code.loop_head()
    code.jump_unless(code.compare("ne", code.load(link), _END), absent)
    position = _position(code, code.load(link))
    entry = _at(code, map, position)
    code.store(link, code.get(entry, NEXT))
    if isinstance(key, Address):
        code.jump_unless(code.compare("eq", _hash_of(code, entry), hash), head)
        code.jump_unless(values.equal(code, code.part(entry, KEY), key), head)
    else:
        code.jump_unless(numbers.compare("@eq", code, entry.type.parts[0], code.get(entry, KEY), key), head)
    code.end_block(f"ret {position}")
    code.place(absent)
    return i64(-1)


def _add(code: FunctionBuilder, map: Address, hash: Value) -> None:
    with code.when(code.unlikely(code.compare("eq", code.get(map, USED), code.get(map, CAPACITY)))):
        values.outlined(code, "rebuild", [map], _rebuild, attributes="noinline")
    position = code.get(map, USED)
    code.set(_at(code, map, position), HASH, code.cast("trunc", hash, "i32"))
    _link(code, map, position, hash)
    for index in (USED, LENGTH):
        code.increase(code.part(map, index), 1)


def _remove(code: FunctionBuilder, map: Address, position: Value) -> None:
    entry, wanted = _at(code, map, position), _link_to(code, position)
    way, found = code.alloca("ptr", hint="way"), code.fresh("found")
    code.do(f"store {_bucket(code, map, _hash_of(code, entry)).pointer}, {way}")
    head = code.loop_head()
    holder = Address(code.value("ptr", f"load ptr, {way}"), I32)
    link = code.load(holder)
    code.jump_unless(code.compare("ne", link, wanted), found)
    code.do(f"store {code.part(_at(code, map, _position(code, link)), NEXT).pointer}, {way}")
    code.jump(head)
    code.place(found)
    code.store(holder, code.get(entry, NEXT))
    code.set(entry, NEXT, _REMOVED)
    length = code.increase(code.part(map, LENGTH), -1)
    enough = code.binary("mul", code.binary("add", length, i64(1)), i64(_SPARSEST))
    with code.when(code.unlikely(code.compare("slt", enough, code.get(map, CAPACITY)))):
        values.outlined(code, "rebuild", [map], _rebuild, attributes="noinline")


def _rebuild(code: FunctionBuilder, map: Address) -> None:
    """Pack the entries into a block with room for as many again."""
    length = code.get(map, LENGTH)
    with code.when(code.compare("ne", length, code.get(map, USED))):
        kept = _counter(code)
        with _entries(code, map) as (_, entry):
            to, size = _at(code, map, code.load(kept)), i64(code.layout(entry.type).size)
            code.copy_bytes(to.pointer, entry.pointer, size, "memmove")
            code.increase(kept, 1)
        code.set(map, USED, length)
    _resize_block(code, map, _power_of_two_from(code, code.binary("mul", length, i64(2))))
    _link_all(code, map)


def hash_constant(code: FunctionBuilder, map: Address) -> None:
    """Make a map in the program's data ready for use, once the seed is drawn."""
    values.outlined(code, "hash_constant", [map], _hash_all)


def _hash_all(code: FunctionBuilder, map: Address) -> None:
    with _entries(code, map) as (_, entry):
        key = code.part(entry, KEY)
        hash = hashing.hash(code, code.load(key) if is_scalar(key.type) else key)
        code.set(entry, HASH, code.cast("trunc", hash, "i32"))
    _link_all(code, map)


def _link_all(code: FunctionBuilder, map: Address) -> None:
    """Fill the buckets of a map in which no entry is removed."""
    length, capacity = code.get(map, LENGTH), code.get(map, CAPACITY)
    size = code.size_of(I32, _bucket_count(code, map))
    code.do(f"call void @llvm.memset.p0.i64({_at(code, map, capacity).pointer}, i8 0, {size}, i1 false)")
    with code.counting(length) as position:
        _link(code, map, position, _hash_of(code, _at(code, map, position)))


def _power_of_two_from(code: FunctionBuilder, wanted: Value) -> Value:
    below = code.binary("sub", code.call("i64", "@llvm.smax.i64", wanted, i64(_LEAST_CAPACITY)), i64(1))
    zeros = code.call("i64", "@llvm.ctlz.i64", below, TRUE)
    return code.binary("shl", i64(1), code.binary("sub", i64(64), zeros))


def _resize_block(code: FunctionBuilder, map: Address, capacity: Value) -> None:
    failed = code.fresh("failed")
    code.set(map, CAPACITY, capacity)
    code.jump_unless(code.compare("sle", capacity, i64(_MOST_CAPACITY)), failed)
    code.set(map, DATA, code.runtime("xero.heap.resize", code.get(map, DATA), _block_size(code, map)))
    with code.when(code.compare("eq", code.get(map, DATA), NULL)):
        code.place(failed)
        code.runtime("xero.out_of_memory", _block_size(code, map), code.site)
        code.end_block("unreachable")


OPERATIONS: Final[dict[str, Callable[..., Value]]] = {
    Primitive.HASH: hashing.hash,
    Primitive.FIND_ENTRY: lambda code, *given: values.outlined(code, "find", list(given), _find, "i64", "inlinehint"),
    Primitive.ADD_ENTRY: lambda code, *given: values.outlined(code, "add", list(given), _add, "void", "inlinehint"),
    Primitive.REMOVE_ENTRY: lambda code, *given: values.outlined(code, "remove", list(given), _remove),
}
