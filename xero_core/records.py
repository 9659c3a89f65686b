"""The class decorator for tree nodes and other objects that are made in bulk."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(cls: type[_Class]) -> type[_Class]:
    """A slotted dataclass that is compared by identity. It is not frozen, which would make it three times slower."""
    # Given no docstring, `dataclass` writes one, which takes as long as all else that it does.
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(slots=True, eq=False, repr=False)(cls)
