"""What a producer of hints gives."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.modules import Unit
from xero_core.sema.types import BindingType, Placeholder, Type, contains


class HintKind(Enum):
    TYPE = auto()
    PARAMETER = auto()


class Hint(NamedTuple):
    offset: int
    label: str
    kind: HintKind


Producer = Callable[[Unit], list[Hint]]
"""Gives offsets relative to the unit, so that as a `query` it runs again only when the unit's meaning changes."""


def is_known(type: Type) -> bool:
    """Whether it is worth showing. In a generic body, `T` is."""
    return not contains(type, lambda part: isinstance(part, Placeholder) and not isinstance(part, BindingType))
