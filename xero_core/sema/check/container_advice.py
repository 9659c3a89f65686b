"""The help for taking one kind of container for another: an array, a fixed array, a set, a view or a string."""

from typing import Final

from xero_core.sema.model import types
from xero_core.sema.model.types import STRING, FixedArrayType, Type

_BYTES: Final = types.array_of(types.U8)


def conversion_advice(found: Type, target: Type) -> str:
    """How to get from one container to the other. Between types that are not such a pair, there is none."""
    if types.is_array(types.owning_type(target)) and (isinstance(found, FixedArrayType) or types.is_set(found)):
        return "copy its elements into an array with `.to_array()`"
    if types.is_array(found) and isinstance(target, FixedArrayType):
        return "only a literal takes a fixed size; copy the elements in a loop"
    if types.is_array(found) and types.is_set(target):
        return "only a literal makes a set; `add` the elements in a loop"
    if found is _BYTES and target is STRING:
        return "read the bytes as UTF-8 with `xero::str::from_bytes(...)`"
    return "take its UTF-8 with `.to_bytes()`" if found is STRING and target is _BYTES else ""


def as_array(type: Type) -> Type | None:
    """What `to_array()` gives for a fixed array, a set or a view of an array."""
    if isinstance(type, FixedArrayType) or types.is_set(type) or (types.is_view(type) and type.parts):
        return types.array_of(type.parts[0])
    return None


def only_for_arrays(what: str) -> str:
    return f"only a growable array has {what}; `.to_array()` copies the elements into one"
