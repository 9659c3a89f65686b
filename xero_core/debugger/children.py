"""The parts of a value, each with the name by which the user sees it and a data breakpoint finds it again."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, assert_never

from xero_core.debugger.debug_form import debug_form
from xero_core.debugger.values import Reader, Shape, Value, shape_of
from xero_core.sema import layout
from xero_core.sema.model import types

LONGEST_KEY = 1000
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")
_PLAIN_TEXT = re.compile(r'"[^"\\\x00-\x1f\x7f]*"')
"""The debug form of a string that needs no escape."""


class Child(NamedTuple):
    name: str
    value: Value
    suffix: str | None
    """What to write after an expression for the whole, to name this part. None if the language has no way."""
    is_fixed: bool = False
    """Whether no program could change it, as an element of a set."""
    position: int = 0
    """For an entry, its place in the map's block."""


def unwrapped(reader: Reader, value: Value) -> Value:
    """A trait value has its content's children."""
    return (reader.content(value) or value) if shape_of(value.type) is Shape.TRAIT else value


def count_of_items(reader: Reader, value: Value) -> int | None:
    """How many elements or entries it has. None for a value whose children are few, and have names."""
    value = unwrapped(reader, value)
    return reader.length(value) if shape_of(value.type) in (Shape.ELEMENTS, Shape.ENTRIES) else None


def children(reader: Reader, whole: Value, first: int = 0) -> Iterator[Child]:
    value = unwrapped(reader, whole)
    for child in _children(reader, value, first):
        yield child if value is whole else child._replace(suffix=None)


def child_named(reader: Reader, whole: Value, name: str, position: int = 0) -> Child | None:
    """An entry is first looked for at the `position` that it had. This reads no more than it needs."""
    value = unwrapped(reader, whole)
    child = _child_named(reader, value, name, position)
    return child._replace(suffix=None) if child and value is not whole else child


def _child_named(reader: Reader, value: Value, name: str, position: int) -> Child | None:
    if shape_of(value.type) is Shape.ELEMENTS:
        index = int(name[1:-1]) if name[:1] + name[-1:] == "[]" and name[1:-1].isdecimal() else -1
        return _element(reader, value, index) if index >= 0 and reader.has_index(value, index) else None
    if not types.is_map(value.type):
        return next((child for child in _children(reader, value, 0) if child.name == name), None)
    if not (reader.has_entry_at(value, position) and _entry(reader, value, position, 0).name == name):
        with reader.memory.noting(None):
            found = _position_named(reader, value, name)
        if found is None:
            # Any new key may be the one, so a data breakpoint must guard the map's header.
            reader.memory.read(value.address, value.part(layout.BORROWS).address - value.address)
            return None
        position = found
        reader.has_entry_at(value, position)  # For a data breakpoint, which guards what is read.
    return _entry(reader, value, position, 0)


def _position_named(reader: Reader, map: Value, name: str) -> int | None:
    """Where the entry is whose key has that debug form."""
    key_type = map.type.parts[0]
    if isinstance(key_type, types.IntegerType):
        is_key = _INTEGER.fullmatch(name) and key_type.wrap(int(name)) == int(name)
        return reader.position_of(map, int(name)) if is_key else None
    if key_type is types.STRING and not name.startswith('"'):
        return None
    if key_type is types.STRING and _PLAIN_TEXT.fullmatch(name) and len(name) <= LONGEST_KEY:
        return reader.position_of(map, name[1:-1])
    return next((child.position for child in _children(reader, map, 0) if child.name == name), None)


def _children(reader: Reader, value: Value, first: int) -> Iterator[Child]:
    match shape := shape_of(value.type):
        case Shape.ELEMENTS:
            return (_element(reader, value, index) for index in range(first, reader.length(value)))
        case Shape.ENTRIES:
            numbered = enumerate(reader.entries(value, first), first)
            return (_entry(reader, value, position, index) for index, (position, _) in numbered)
        case Shape.STRUCT:
            named = [Child(name, field, f".{name}") for name, field in value.parts()]
        case Shape.TUPLE:
            named = [Child(str(index), part, f".{index}") for index, (_, part) in enumerate(value.parts())]
        case Shape.VARIANT:
            named = [Child(str(index), payload, None) for index, payload in enumerate(reader.variant(value)[1])]
        case Shape.FUNCTION:
            named = [Child(name, capture, None, is_fixed=True) for name, capture in reader.captures(value)]
        case Shape.SCALAR | Shape.TEXT | Shape.RANGE | Shape.TRAIT:
            named = []
        case _:
            assert_never(shape)
    return islice(named, first, None)


def _element(reader: Reader, value: Value, index: int) -> Child:
    return Child(f"[{index}]", reader.element(value, index), f"[{index}]")


def _entry(reader: Reader, map: Value, position: int, index: int) -> Child:
    entry = reader.entry_at(map, position)
    key = entry.part(layout.KEY)
    if not types.is_map(map.type):
        return Child(f"[{index}]", key, None, is_fixed=True)
    name = debug_form(reader, key, LONGEST_KEY)
    is_literal = shape_of(key.type) in (Shape.SCALAR, Shape.TEXT) and len(name) < LONGEST_KEY
    return Child(name, entry.part(layout.VALUE), f"[{name}]" if is_literal else None, position=position)
