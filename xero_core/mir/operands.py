"""What instructions work on: scalars, which never change, and places in memory."""

from __future__ import annotations

from enum import Enum, auto

from xero_core.records import record
from xero_core.sema.model.types import Type
from xero_core.sema.model.values import Value
from xero_core.source import Span


@record
class Operand:
    type: Type


class Scalar(Operand):
    __slots__ = ()


@record
class Constant(Scalar):
    value: Value


class Register(Scalar):
    """The result of one instruction."""

    __slots__ = ()


class Place(Operand):
    __slots__ = ()


@record
class Slot(Place):
    """A variable, a by-value parameter or a temporary. Only those that the user declared have a `declaration`."""

    name: str = ""
    declaration: Span | None = None
    is_lent: bool = False
    """Of a parameter: the caller keeps the value, and sees that it does not change during the call."""
    is_alias: bool = False
    """Whether the copy into it was skipped, and an `Alias` stands there instead."""


@record
class Pointer(Place):
    """A place whose address is known only while running: a reference, an element, a block of captures."""

    name: str = ""
    declaration: Span | None = None


class Storage(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    LITERAL = auto()


@record
class Static(Place):
    """A place that lasts for the whole run. Without a `value` it starts as zero."""

    storage: Storage
    name: str = ""
    declaration: Span | None = None
    value: Value | None = None
    is_shared: bool = True
    """False for a top-level variable that only the top-level statements below its declaration use."""


@record
class PartOf(Place):
    """A field of a struct, or a part of a built-in record."""

    whole: Place
    index: int


@record
class Referent(Place):
    """What part `index` of `holder` points at, such as a view's owner or a trait value's content."""

    holder: Place
    index: int
