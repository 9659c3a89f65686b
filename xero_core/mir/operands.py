# Generated from operands.schema by scripts/generate_trees.py. Read and change that file instead.
"""What instructions work on: scalars, which never change, and places in memory."""

from __future__ import annotations

from enum import Enum, auto
from typing import ClassVar, final

from xero_core.mir.spans import CodeSpan
from xero_core.sema.model.symbols import Declared
from xero_core.sema.model.types import Type
from xero_core.sema.model.values import Value


class BaseOperand:
    type: Type
    __slots__ = ("type",)
    FIELDS: ClassVar[tuple[str, ...]] = ("type",)

    def __init__(self, type: Type) -> None:
        self.type = type

    def all_operands(self) -> list[Operand]:
        return []


class BaseScalar(BaseOperand):
    """A number, `bool`, `char` or other value that fits a register."""

    __slots__ = ()


@final
class Constant(BaseScalar):
    value: Value
    __slots__ = ("value",)
    FIELDS: ClassVar[tuple[str, ...]] = ("type", "value")

    def __init__(self, type: Type, value: Value) -> None:
        self.type = type
        self.value = value


@final
class Register(BaseScalar):
    """The result of one instruction."""

    __slots__ = ()


class BasePlace(BaseOperand):
    """Somewhere in memory."""

    __slots__ = ()


@final
class Slot(BasePlace):
    """A variable, a by-value parameter or a temporary. Only those that the user declared have a `declaration`."""

    name: str
    declaration: CodeSpan | None
    is_lent: bool
    """Whether it is a parameter whose value the caller keeps, and does not change during the call."""
    is_alias: bool
    """Whether the copy into it was skipped, and an `Alias` stands there instead."""
    __slots__ = ("declaration", "is_alias", "is_lent", "name")
    FIELDS: ClassVar[tuple[str, ...]] = ("type", "name", "declaration", "is_lent", "is_alias")

    def __init__(
        self,
        type: Type,
        name: str = "",
        declaration: CodeSpan | None = None,
        is_lent: bool = False,
        is_alias: bool = False,
    ) -> None:
        self.type = type
        self.name = name
        self.declaration = declaration
        self.is_lent = is_lent
        self.is_alias = is_alias


@final
class Pointer(BasePlace):
    """A place whose address is known only while running: a reference, an element, a block of captures."""

    name: str
    declaration: CodeSpan | None
    is_lent: bool
    """Whether it is a receiver or a reference parameter that its function only reads."""
    __slots__ = ("declaration", "is_lent", "name")
    FIELDS: ClassVar[tuple[str, ...]] = ("type", "name", "declaration", "is_lent")

    def __init__(self, type: Type, name: str = "", declaration: CodeSpan | None = None, is_lent: bool = False) -> None:
        self.type = type
        self.name = name
        self.declaration = declaration
        self.is_lent = is_lent


class Storage(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    LITERAL = auto()


@final
class Static(BasePlace):
    """A place that lasts for the whole run. Without a `value` it starts as zero."""

    storage: Storage
    name: str
    symbol: Declared | None
    value: Value | None
    is_shared: bool
    """False for a top-level variable that only the top-level statements below its declaration use."""
    __slots__ = ("is_shared", "name", "storage", "symbol", "value")
    FIELDS: ClassVar[tuple[str, ...]] = ("type", "storage", "name", "symbol", "value", "is_shared")

    def __init__(
        self,
        type: Type,
        storage: Storage,
        name: str = "",
        symbol: Declared | None = None,
        value: Value | None = None,
        is_shared: bool = True,
    ) -> None:
        self.type = type
        self.storage = storage
        self.name = name
        self.symbol = symbol
        self.value = value
        self.is_shared = is_shared


@final
class PartOf(BasePlace):
    """A field of a struct, or a part of a built-in record."""

    whole: Place
    index: int
    __slots__ = ("index", "whole")
    FIELDS: ClassVar[tuple[str, ...]] = ("type", "whole", "index")

    def __init__(self, type: Type, whole: Place, index: int) -> None:
        self.type = type
        self.whole = whole
        self.index = index

    def all_operands(self) -> list[Operand]:
        return [self.whole]


@final
class Referent(BasePlace):
    """What part `index` of `holder` points at, such as a view's owner or a trait value's content."""

    holder: Place
    index: int
    __slots__ = ("holder", "index")
    FIELDS: ClassVar[tuple[str, ...]] = ("type", "holder", "index")

    def __init__(self, type: Type, holder: Place, index: int) -> None:
        self.type = type
        self.holder = holder
        self.index = index

    def all_operands(self) -> list[Operand]:
        return [self.holder]


Place = Slot | Pointer | Static | PartOf | Referent
Scalar = Constant | Register
Operand = Scalar | Place
