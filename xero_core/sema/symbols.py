"""What names stand for.

A module-level symbol outlives edits that leave its interface alone: it is pointed at the new syntax, and the typed
trees that mention it stay valid. What it means (a signature, a type, a value) is asked of a query, never stored here.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from xero_core.sema.queries import Cell, QueryOwner, Tracker
from xero_core.sema.types import EnumType, FunctionType, NominalType, StructType, Type, function_type
from xero_core.source import Span
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.modules import Module, Unit
    from xero_core.sema.typed import Closure
    from xero_core.sema.values import Value


class Declared(QueryOwner):
    """A symbol with a declaration: `syntax`, in the item of `unit`."""

    __slots__ = ("name", "syntax", "unit")
    syntax: nodes.Node

    def __init__(self, unit: Unit, name: str) -> None:
        super().__init__(unit.tracker)
        self.unit = unit
        self.name = name

    @property
    def module(self) -> Module:
        return self.unit.module

    @property
    def full_name(self) -> str:
        return "::".join((*self.module.path, self.name))

    @property
    def name_syntax(self) -> nodes.Name:
        raise NotImplementedError

    @property
    def span(self) -> Span:
        """Where its name stands now."""
        return self.unit.span_of(self.name_syntax)


class Namespace:
    """The symbols of a module or type by name. Asking for a name depends on that name alone, even if it is absent."""

    __slots__ = ("_cells", "_tracker")

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._cells: dict[str, Cell[tuple[Declared, ...]]] = {}

    def __iter__(self) -> Iterator[Declared]:
        for cell in list(self._cells.values()):
            yield from cell.value

    def find(self, name: str) -> tuple[Declared, ...]:
        """All that are called `name`, of whatever kind, in the order written."""
        return self.cell(name).get()

    def forget_unasked(self) -> None:
        self._cells = {name: cell for name, cell in self._cells.items() if cell.value or cell.readers}

    def cell(self, name: str) -> Cell[tuple[Declared, ...]]:
        cell = self._cells.get(name)
        if cell is None:
            cell = self._cells[name] = Cell(self._tracker, ())
        return cell


class Function(Declared):
    """A function, a method of `owner`, or an inner function or function literal, which has a `closure`."""

    __slots__ = ("closure", "owner")
    syntax: nodes.FunctionDeclaration | nodes.FunctionLiteral

    def __init__(
        self, unit: Unit, syntax: nodes.FunctionDeclaration | nodes.FunctionLiteral, owner: TypeSymbol | None = None
    ) -> None:
        name = syntax.header.name
        super().__init__(unit, name.text if name else "")
        self.syntax = syntax
        self.owner = owner
        self.closure: Closure | None = None

    @property
    def is_native(self) -> bool:
        return self.syntax.body is None

    @property
    def native_name(self) -> str:
        """What the back end knows a native function by: `array.push_back`, `number.@plus`, `println`."""
        return f"{self.owner.name}.{self.name}" if self.owner else self.name

    @property
    def full_name(self) -> str:
        return f"{self.owner.full_name}::{self.name}" if self.owner else super().full_name

    @property
    def name_syntax(self) -> nodes.Name:
        header = self.syntax.header
        return header.name or nodes.Name(header.start, header.start + len("fn"), "")


class TypeSymbol(Declared):
    """A struct or enum, or the declaration of a built-in type in `builtins.xe`."""

    __slots__ = ("member_list", "members", "type")
    syntax: nodes.TypeDeclaration

    def __init__(self, unit: Unit, syntax: nodes.TypeDeclaration) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax
        self.type: NominalType = EnumType(self) if syntax.is_enum else StructType(self)
        self.members = Namespace(self.tracker)
        self.member_list: Cell[tuple[Member, ...]] = Cell(self.tracker, ())

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Field(Declared):
    __slots__ = ("owner",)
    syntax: nodes.FieldDeclaration

    def __init__(self, unit: Unit, syntax: nodes.FieldDeclaration, owner: TypeSymbol) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax
        self.owner = owner

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Variant(Declared):
    __slots__ = ("owner",)
    syntax: nodes.VariantDeclaration

    def __init__(self, unit: Unit, syntax: nodes.VariantDeclaration, owner: TypeSymbol) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax
        self.owner = owner

    @property
    def full_name(self) -> str:
        return f"{self.owner.full_name}::{self.name}"

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


Member = Field | Variant | Function


class ModuleValue(Declared):
    __slots__ = ()
    syntax: nodes.VariableDeclaration

    def __init__(self, unit: Unit, syntax: nodes.VariableDeclaration) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Global(ModuleValue):
    """A top-level variable."""

    __slots__ = ()


class Constant(ModuleValue):
    """A module-level constant."""

    __slots__ = ()


class Alias(Declared):
    """The name that a `use` brings in."""

    __slots__ = ()
    syntax: nodes.Use

    def __init__(self, unit: Unit, syntax: nodes.Use) -> None:
        super().__init__(unit, nodes.segments(syntax.path)[-1].text)
        self.syntax = syntax

    @property
    def name_syntax(self) -> nodes.Name:
        return nodes.segments(self.syntax.path)[-1]


class LocalKind(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    PARAMETER = auto()
    SELF = auto()
    LOOP_VARIABLE = auto()
    CAPTURE = auto()
    """An inner function's copy of the local `captured`. One of a view has the view's type, but holds its contents."""
    FUNCTION = auto()
    """Holds the value of the named inner function `function`."""


class Local:
    """A name inside a body. `type` is a `ReferenceType` for a reference and for `self`."""

    __slots__ = (
        "captured",
        "function",
        "is_length",
        "is_returnable",
        "is_used",
        "kind",
        "name",
        "name_syntax",
        "syntax",
        "type",
        "unit",
        "value",
        "visible_from",
    )

    def __init__(self, unit: Unit, syntax: nodes.Node, name: nodes.Name, kind: LocalKind, type: Type) -> None:
        self.unit = unit
        self.syntax = syntax
        self.name_syntax = name
        self.name = name.text
        self.kind = kind
        self.type = type
        self.visible_from = name.start
        self.is_used = False
        self.is_length = False
        self.is_returnable = False
        """Whether a view of it may be returned: it belongs to the caller."""
        self.value: Value | None = None
        """A constant's value, if that is known at compile time."""
        self.captured: Local | None = None
        self.function: Function | None = None

    @property
    def span(self) -> Span:
        return self.unit.span_of(self.name_syntax)

    @property
    def original(self) -> Local:
        """The local that was declared, however often it has been captured since."""
        local = self
        while local.captured is not None:
            local = local.captured
        return local


class Signature(NamedTuple):
    """One overload. Equal signatures are the same function with the same types, so this is the key of a body."""

    function: Function
    receiver: Type | None
    """The type of `self`, without `&`."""
    parameters: tuple[Type, ...]
    variadic: Type | None
    """The type of each further argument."""
    result: Type
    type_parameters: tuple[Type, ...] = ()
    """What a call must still bind; empty unless this is a template."""
    template: Signature | None = None
    """The signature that this one specialises."""

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.name.text for parameter in self.function.syntax.header.parameters]

    @property
    def type(self) -> FunctionType:
        return function_type(self.parameters, self.result)

    def __str__(self) -> str:
        types = [*map(str, self.parameters), *([f"{self.variadic}..."] if self.variadic else [])]
        parameters = ", ".join(f"{name}: {type}" for name, type in zip(self.parameter_names, types, strict=True))
        result = f" -> {self.result}" if self.function.syntax.header.result else ""
        return f"fn {self.name}({parameters}){result}"
