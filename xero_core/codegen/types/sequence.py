"""What strings and arrays share.

    front       length
    |-------|==============|-------|
            data           capacity, counted from data

`front` is the unused room before the first element, so both ends can grow and shrink cheaply. If `front + capacity` is
zero, there is no heap block: the sequence is empty, or its elements are static.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from xero_core.codegen import faults, values
from xero_core.codegen.code import Address, Code
from xero_core.codegen.ir import FALSE, NULL, TRUE, Value, i64
from xero_core.codegen.types.kind import Kind
from xero_core.mir.failures import Failure
from xero_core.mir.instructions import Primitive
from xero_core.mir.layout import BORROWS, CAPACITY, DATA, FRONT, LENGTH, element_of
from xero_core.mir.traits import Special
from xero_core.sema.types import I64


class Sequence(Kind):
    def copy(self, code: Code, target: Address, source: Address, is_snapshot: bool) -> None:
        allocate(code, target, code.get(source, LENGTH))
        with borrowed_for(code, Special.COPY, source):
            _copy_elements(code, code.get(target, DATA), source, is_snapshot)

    def release(self, code: Code, value: Address, is_snapshot: bool) -> None:
        if not code.traits(element_of(value.type)).is_plain:
            with elements(code, value) as (_, element):
                values.release(code, element, is_snapshot)
        _free(code, value)

    def equal(self, code: Code, left: Address, right: Address) -> Value:
        with code.when(code.compare("ne", code.get(left, LENGTH), code.get(right, LENGTH))):
            code.end_block(f"ret {FALSE}")
        result, decided = code.alloca("i1"), code.fresh("decided")
        code.do(f"store {FALSE}, {result}")
        with borrowed_for(code, Special.EQUALS, left), borrowed_for(code, Special.EQUALS, right):
            with elements(code, left) as (index, element):
                code.jump_unless(values.equal(code, element, at(code, right, index)), decided)
            code.do(f"store {TRUE}, {result}")
            code.place(decided)
        return code.value("i1", f"load i1, {result}")


def at(code: Code, sequence: Address, index: Value) -> Address:
    return code.element(code.get(sequence, DATA), element_of(sequence.type), index)


@contextmanager
def elements(code: Code, sequence: Address) -> Iterator[tuple[Value, Address]]:
    data = code.get(sequence, DATA)
    with code.counting(code.get(sequence, LENGTH)) as index:
        yield index, code.element(data, element_of(sequence.type), index)


@contextmanager
def borrowed_for(code: Code, special: Special, sequence: Address) -> Iterator[None]:
    """Borrow the sequence, if doing that to its elements runs the user's code."""
    runs_user_code = special in code.traits(sequence.type).specials
    if runs_user_code:
        count_borrow(code, sequence, 1)
    yield
    if runs_user_code:
        count_borrow(code, sequence, -1)


def count_borrow(code: Code, sequence: Address, change: int) -> None:
    code.increase(code.part(sequence, BORROWS), change)


def check_unborrowed(code: Code, sequence: Address, failure: Failure) -> None:
    with code.unless_as_expected(code.compare("eq", code.get(sequence, BORROWS), i64(0))):
        faults.fail(code, failure, [(I64, code.get(sequence, LENGTH))])


def allocate(code: Code, target: Address, length: Value) -> None:
    code.set(target, DATA, NULL)
    with code.when(code.compare("ne", length, i64(0))):
        code.set(target, DATA, code.runtime("xero.allocate", code.size_of(element_of(target.type), length), code.site))
    for index, value in ((LENGTH, length), (CAPACITY, length), (FRONT, i64(0)), (BORROWS, i64(0))):
        code.set(target, index, value)


def reserve(code: Code, sequence: Address, needed: Value) -> None:
    """Make room for `needed` elements from the first on."""
    with code.when(code.unlikely(code.compare("sgt", needed, code.get(sequence, CAPACITY)))):
        relocate(code, sequence, "xero.grow_back", needed)


def relocate(code: Code, sequence: Address, function: str, *arguments: Value) -> None:
    # The parts go and come back in registers. Its address not being taken, a local sequence can stay in them too.
    parts = [code.get(sequence, index) for index in (DATA, LENGTH, CAPACITY, FRONT)]
    grown = code.runtime(function, *parts, i64(code.layout(element_of(sequence.type)).size), *arguments, code.site)
    for position, (index, type) in enumerate(((DATA, "ptr"), (CAPACITY, "i64"), (FRONT, "i64"))):
        code.set(sequence, index, code.value(type, f"extractvalue {grown}, {position}"))


def shift(code: Code, sequence: Address, start: Value, new_start: Value, length: Value) -> None:
    """Move the elements from `start` up to `length`, so that they begin at `new_start`."""
    size = code.size_of(element_of(sequence.type), code.binary("sub", length, start))
    code.copy_bytes(at(code, sequence, new_start).pointer, at(code, sequence, start).pointer, size, "memmove")


def clear(code: Code, sequence: Address) -> None:
    code.set(sequence, LENGTH, i64(0))


def changing(name: str, body: Callable[..., None], attributes: str = "") -> Callable[..., Value]:
    """An operation that is written once for each type of sequence."""
    return lambda code, *operands: values.outlined(code, name, list(operands), body, attributes=attributes)


def _free(code: Code, sequence: Address) -> None:
    front = code.get(sequence, FRONT)
    with code.when(code.compare("ne", code.binary("add", front, code.get(sequence, CAPACITY)), i64(0))):
        code.runtime("free", at(code, sequence, code.binary("sub", i64(0), front)).pointer)


def _copy_elements(code: Code, data: Value, source: Address, is_snapshot: bool = False) -> None:
    type = element_of(source.type)
    if code.traits(type).is_plain:
        _move_elements(code, data, source)
        return
    with elements(code, source) as (index, element):
        values.copy(code, code.element(data, type, index), element, is_snapshot)


def _move_elements(code: Code, data: Value, source: Address) -> None:
    code.copy_bytes(data, code.get(source, DATA), code.size_of(element_of(source.type), code.get(source, LENGTH)))


def _extend(code: Code, sequence: Address, added: Address) -> Value:
    """Lengthen `sequence` by as much as `added` holds, and give the address of the new room."""
    length = code.get(sequence, LENGTH)
    total = code.binary("add nuw nsw", length, code.get(added, LENGTH))
    reserve(code, sequence, total)
    code.set(sequence, LENGTH, total)
    return at(code, sequence, length).pointer


def _append_moved(code: Code, sequence: Address, added: Address) -> None:
    _move_elements(code, _extend(code, sequence, added), added)
    clear(code, added)


def _append_copied(code: Code, sequence: Address, added: Address) -> None:
    _copy_elements(code, _extend(code, sequence, added), added)


def _reverse(code: Code, sequence: Address) -> None:
    length, kept = code.get(sequence, LENGTH), code.scratch(element_of(sequence.type))
    last = code.binary("sub", length, i64(1))
    with code.counting(code.binary("lshr", length, i64(1))) as index:
        low, high = at(code, sequence, index), at(code, sequence, code.binary("sub", last, index))
        code.move(kept, low)
        code.move(low, high)
        code.move(high, kept)


def _splice(code: Code, sequence: Address, offset: Value, count: Value, given: Address) -> None:
    type, removed = element_of(sequence.type), code.scratch(sequence.type)
    allocate(code, removed, i64(0) if code.traits(type).is_plain else count)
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


OPERATIONS: dict[str, Callable[..., Value | None]] = {
    Primitive.ALLOCATE: changing("allocate", allocate, "inlinehint"),
    Primitive.APPEND_MOVED: changing("append_moved", _append_moved),
    Primitive.APPEND_COPIED: changing("append_copied", _append_copied),
    Primitive.REVERSE: changing("reverse", _reverse),
    Primitive.SPLICE: changing("splice", _splice),
}
