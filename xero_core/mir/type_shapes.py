"""What the declarations of a program's types say, kept so as to tell which types an edit has changed."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple

from xero_core.mir.census import Census
from xero_core.sema.model.queries import Readings, Tracker
from xero_core.sema.model.types import EnumType, StructType, Type
from xero_core.sema.resolve import members


class _Shape(NamedTuple):
    """All that the layout and the facts of a struct or enum take from its declaration."""

    declared: Hashable
    held: list[Type]


class Shapes:
    def __init__(self, tracker: Tracker, census: Census) -> None:
        self._tracker = tracker
        self._census = census
        self._readings = Readings(tracker)
        self._shapes: dict[Type, _Shape | None] = {}

    def note(self, type: Type) -> None:
        """Keep the shape of the type, and of all that it is made of."""
        waiting = [] if type in self._shapes else [type]
        while waiting:
            if (type := waiting.pop()) not in self._shapes:
                with self._readings.noting():
                    shape = self._shapes[type] = _shape_of(type)
                waiting += [*type.parts, *(shape.held if shape else ())]

    def changes(self) -> Callable[[Type], bool] | None:
        """None if every shape is as it was. Otherwise a test of whether a type is, or is made of, one that is not."""
        if not self._readings.have_changed():
            return None
        self._readings.forget()
        self._readings = Readings(self._tracker)
        holders: dict[Type, list[Type]] = {}
        for type, shape in self._shapes.items():
            for inner in (*type.parts, *(shape.held if shape else ()), *self._census.contents_of(type)):
                holders.setdefault(inner, []).append(type)
        with self._readings.noting():
            waiting = [type for type, shape in self._shapes.items() if shape != _shape_of(type)]
        changed: set[Type] = set()
        while waiting:
            if (type := waiting.pop()) not in changed:
                changed.add(type)
                del self._shapes[type]
                waiting += holders.get(type, ())

        def holds_change(type: Type) -> bool:
            return type in changed or (type not in self._shapes and any(map(is_changed, type.parts)))

        is_changed: Callable[[Type], bool] = cache(holds_change)
        return is_changed if changed else None

    def close(self) -> None:
        self._readings.forget()


def _shape_of(type: Type) -> _Shape | None:
    if not isinstance(type, StructType | EnumType) or type.symbol not in type.symbol.module.type_symbols.get():
        return None
    parts: list[tuple[str, tuple[Type, ...]]]
    if isinstance(type, StructType):
        parts = [(field.name, (members.field_type(field, type),)) for field in members.fields_of(type)]
    else:
        parts = [(variant.name, members.payload_types(variant, type)) for variant in members.variants_of(type)]
    held = [one for _, types in parts for one in types]
    return _Shape((tuple(parts), members.special_methods(type), *members.ordering_methods(type).values()), held)
