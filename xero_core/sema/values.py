"""Values known at compile time."""

from typing import NamedTuple, TypeAlias


class RangeValue(NamedTuple):
    left: int | float
    step: int | float
    right: int | float
    is_closed: bool


Value: TypeAlias = "bool | int | float | str | RangeValue | tuple[Value, ...]"
"""Read together with its type: a `char` or `string` is a `str`, an enum its variant's number, an array a tuple of its
elements, a struct a tuple of its fields in their declared order. An `f32` is already rounded."""
