"""Values known at compile time."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class RangeValue(NamedTuple):
    left: int | float
    step: int | float
    right: int | float
    is_closed: bool


@dataclass(frozen=True, slots=True)
class VariantValue:
    """A value of an enum that has payloads, in this variant or another."""

    number: int
    payloads: "tuple[Value, ...]"


Value: TypeAlias = "bool | int | float | str | RangeValue | VariantValue | tuple[Value, ...]"
"""Read together with its type: a `char` or `string` is a `str`, a plain enum its variant's number, an array a tuple of
its elements, a struct a tuple of its fields in their declared order. A set is a tuple of its keys, and a map one of
pairs, each key once. An `f32` is already rounded. A function, pointer or trait value can only be zero, which is `0`."""
