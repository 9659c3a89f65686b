"""What names stand for.

A module-level symbol outlives edits that leave its interface alone: it is pointed at the new syntax, and the typed
trees that mention it stay valid. What it means (a signature, a type, a value) is asked of a query, never stored here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from xero_core.diagnostics.codes import Severity
from xero_core.sema.model.native_facts import NO_FACTS, NativeFacts, read_facts
from xero_core.sema.model.queries import Cell, QueryOwner, Tracker
from xero_core.sema.model.types import BindingType, FunctionType, NominalType, Type, array_of, function_type, nominal
from xero_core.source import Span
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.sema.model.modules import Module, Unit
    from xero_core.sema.model.typed import Closure, Expression
    from xero_core.sema.model.values import Value


class Declared(QueryOwner):
    """A symbol with a declaration: `syntax`, in the item of `unit`."""

    __slots__ = ("name", "unit")

    def __init__(self, unit: Unit, name: str) -> None:
        super().__init__(unit.tracker)
        self.unit = unit
        self.name = name

    @property
    def declaration(self) -> nodes.Node:
        """The `syntax` of any subclass. Each declares that attribute itself, since mypyc lets none narrow its type."""
        node: nodes.Node = cast("Any", self).syntax
        return node

    @property
    def module(self) -> Module:
        return self.unit.module

    @property
    def full_name(self) -> str:
        return self.name if self.module.declares_builtins else "::".join((*self.module.path, self.name))

    @property
    def name_syntax(self) -> nodes.Name:
        raise NotImplementedError

    @property
    def span(self) -> Span:
        """Where its name stands now."""
        return self.unit.span_of(self.name_syntax)

    @property
    def is_damaged(self) -> bool:
        """Whether the parser found an error in it, so that it may be meant to say something else."""
        errors = [one for one in self.unit.item.get().problems if one.code.severity is Severity.ERROR]
        return any(self.declaration.start <= one.start <= self.declaration.end for one in errors)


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
        if cell := self._cells.get(name):
            return cell.get()
        # Outside a query nothing can depend on the name, so a half-typed one leaves no cell behind.
        return () if self._tracker.running is None else self.cell(name).get()

    def forget_unasked(self) -> None:
        self._cells = {name: cell for name, cell in self._cells.items() if cell.value or cell.readers}

    def cell(self, name: str) -> Cell[tuple[Declared, ...]]:
        cell = self._cells.get(name)
        if cell is None:
            cell = self._cells[name] = Cell(self._tracker, ())
        return cell


class TypeParameter(Declared):
    """The `T` in the header of a function, a type or an alias."""

    __slots__ = ("owner", "syntax", "type")
    syntax: nodes.TypeParameter

    def __init__(self, owner: Generic, syntax: nodes.TypeParameter) -> None:
        super().__init__(owner.unit, syntax.name.text)
        self.syntax = syntax
        self.owner = owner
        self.type = BindingType(self.name, self)

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Generic(Declared):
    """A declaration that may have type parameters."""

    __slots__ = ("type_parameters",)

    def __init__(self, unit: Unit, name: str, written: tuple[nodes.TypeParameter, ...]) -> None:
        super().__init__(unit, name)
        self.type_parameters = tuple([TypeParameter(self, one) for one in written]) if written else ()

    def forget_queries(self) -> None:
        super().forget_queries()
        for parameter in self.type_parameters:
            parameter.forget_queries()


TypeScope = Mapping[TypeParameter, Type]
"""The type parameters in scope, the innermost last, each with what it stands for."""


FunctionSyntax = nodes.FunctionDeclaration | nodes.FunctionLiteral | nodes.TestDeclaration


class Function(Generic):
    """A function, a method of `owner`, or an inner function or function literal, which has a `closure`."""

    __slots__ = ("closure", "enclosing_types", "inferred_result", "is_native", "owner", "syntax")
    syntax: FunctionSyntax

    def __init__(self, unit: Unit, syntax: FunctionSyntax, owner: TypeSymbol | None = None) -> None:
        name = syntax.header.name
        super().__init__(unit, name.text if name else "", syntax.header.type_parameters)
        self.syntax = syntax
        self.owner = owner
        self.is_native = syntax.body is None and syntax.is_native
        self.closure: Closure | None = None
        self.inferred_result: Type | None = None
        """The result of a `=>` literal, once its expression has been checked."""
        self.enclosing_types: TypeScope | None = None
        """For an inner function, the type parameters of the functions around it."""

    @property
    def native_facts(self) -> NativeFacts:
        if self.syntax.body is not None or not self.syntax.is_native:
            return NO_FACTS
        if bundled_facts := self.unit.module.bundled_facts:
            written = bundled_facts(self.unit.text_of(self.syntax.header))
        else:
            written = self.syntax.facts.value if self.syntax.facts else None
        return read_facts(written or "") or NO_FACTS

    @property
    def is_test(self) -> bool:
        return isinstance(self.syntax, nodes.TestDeclaration)

    @property
    def is_extern(self) -> bool:
        return self.syntax.body is None and self.syntax.is_extern

    @property
    def is_c_variadic(self) -> bool:
        return self.syntax.header.ellipsis is not None

    @property
    def is_static(self) -> bool:
        return isinstance(self.syntax, nodes.FunctionDeclaration) and self.syntax.is_static

    @property
    def is_required(self) -> bool:
        """Whether it is a method that a trait asks for."""
        return self.owner is not None and self.owner.syntax.is_trait and not self.is_native

    def type_scope(self, bindings: Mapping[Type, Type] | None = None) -> TypeScope:
        parameters = (*self.owner.type_parameters, *self.type_parameters) if self.owner else self.type_parameters
        if not parameters:
            return self.enclosing_types or {}
        own = {one: bindings.get(one.type, one.type) if bindings else one.type for one in parameters}
        return {**self.enclosing_types, **own} if self.enclosing_types else own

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
        return header.name or nodes.Name(header.start, header.start + len("test" if self.is_test else "fn"), "")


class TypeSymbol(Generic):
    """A struct, enum or trait, or the declaration of a built-in type in `builtins.xe`."""

    __slots__ = ("member_list", "members", "syntax", "type")
    syntax: nodes.TypeDeclaration

    def __init__(self, unit: Unit, syntax: nodes.TypeDeclaration) -> None:
        super().__init__(unit, syntax.name.text, syntax.type_parameters)
        self.syntax = syntax
        self.type: NominalType = nominal(self, tuple([parameter.type for parameter in self.type_parameters]))
        """The declared type, with its own type parameters as arguments: `stack[=T=]`."""
        self.members = Namespace(self.tracker)
        self.member_list: Cell[tuple[Member, ...]] = Cell(self.tracker, ())

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class TypeAlias(Generic):
    """`type meters = f64;`"""

    __slots__ = ("syntax",)
    syntax: nodes.AliasDeclaration

    def __init__(self, unit: Unit, syntax: nodes.AliasDeclaration) -> None:
        super().__init__(unit, syntax.name.text, syntax.type_parameters)
        self.syntax = syntax

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Macro(Declared):
    __slots__ = ("syntax",)
    syntax: nodes.MacroDeclaration

    def __init__(self, unit: Unit, syntax: nodes.MacroDeclaration) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Field(Declared):
    __slots__ = ("owner", "syntax")
    syntax: nodes.FieldDeclaration

    def __init__(self, unit: Unit, syntax: nodes.FieldDeclaration, owner: TypeSymbol) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax
        self.owner = owner

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Variant(Declared):
    __slots__ = ("owner", "syntax")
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


class Global(ModuleValue):
    """A top-level variable. The syntax of `a` in `(a, b) := e;` is a pattern."""

    __slots__ = ("syntax",)
    syntax: nodes.VariableDeclaration | nodes.BindingPattern

    def __init__(self, unit: Unit, syntax: nodes.VariableDeclaration | nodes.BindingPattern) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name

    @property
    def written_type(self) -> nodes.WrittenType | None:
        return self.syntax.type if isinstance(self.syntax, nodes.VariableDeclaration) else None

    @property
    def function_literal(self) -> nodes.FunctionLiteral | None:
        """Its initializer, if that is a function literal, whose body may name the variable."""
        initializer = self.syntax.initializer if isinstance(self.syntax, nodes.VariableDeclaration) else None
        return initializer if isinstance(initializer, nodes.FunctionLiteral) else None


class Constant(ModuleValue):
    """A module-level constant."""

    __slots__ = ("syntax",)
    syntax: nodes.VariableDeclaration

    def __init__(self, unit: Unit, syntax: nodes.VariableDeclaration) -> None:
        super().__init__(unit, syntax.name.text)
        self.syntax = syntax

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.name


class Alias(Declared):
    """The name that a `use` brings in."""

    __slots__ = ("prefix", "syntax")
    syntax: nodes.Use

    def __init__(self, unit: Unit, syntax: nodes.Use, prefix: tuple[nodes.Name, ...] = ()) -> None:
        super().__init__(unit, (syntax.alias or nodes.segments(syntax.path)[-1]).text)
        self.syntax = syntax
        self.prefix = prefix
        """For a member of `use a::b::{c, d};`, the `a` and `b`."""

    @property
    def path(self) -> nodes.Name | nodes.Path:
        """The whole path, with the prefix of its group."""
        own = self.syntax.path
        return nodes.Path(own.start, own.end, (*self.prefix, *nodes.segments(own))) if self.prefix else own

    @property
    def name_syntax(self) -> nodes.Name:
        return self.syntax.alias or nodes.segments(self.syntax.path)[-1]


TopLevelSymbol = Function | TypeSymbol | TypeAlias | Macro | Global | Constant | Alias


class LocalKind(Enum):
    VARIABLE = auto()
    CONSTANT = auto()
    PARAMETER = auto()
    SELF = auto()
    LOOP_VARIABLE = auto()
    BINDING = auto()
    """A pattern's copy of a part of its subject, or its reference to one."""
    MACRO_PARAMETER = auto()
    """Only in a macro's body as written, which is checked for the editor's sake."""
    CAPTURE = auto()
    """An inner function's copy of the local `captured`. One of a view has the view's type, but holds its contents."""
    FUNCTION = auto()
    """Holds the value of the named inner function `function`."""


class Local:
    """A name inside a body. `type` is a `ReferenceType` for a reference and for `self`."""

    __slots__ = (
        "captured",
        "could_be_reference",
        "function",
        "hidden",
        "initializer",
        "is_length",
        "is_returnable",
        "is_used",
        "kind",
        "name",
        "name_syntax",
        "subject",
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
        self.subject: Expression | None = None
        """For a reference that a pattern or a `for` binds, what it names a part of."""
        self.initializer: Expression | None = None
        """For a variable, what its declaration gives it."""
        self.could_be_reference = False
        """For a binding or a variable of a `for`, whether a `&` after its name would be valid."""
        self.captured: Local | None = None
        self.hidden: Local | None = None
        """The earlier `_` of its scope, if it repeats that."""
        self.function: Function | None = None

    @property
    def span(self) -> Span:
        return self.unit.span_of(self.name_syntax)

    @property
    def declaration(self) -> nodes.Node:
        return self.syntax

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
    """The type of `self`, without `&`. A static method has none."""
    parameters: tuple[Type, ...]
    variadic: Type | None
    """The type of each further argument; `ANY` for a C function's `...`."""
    result: Type
    type_parameters: tuple[Type, ...] = ()
    """What a call must still bind; empty unless this is a template."""
    template: Signature | None = None
    """The declared signature, if this one specialises it."""
    bindings: tuple[tuple[Type, Type], ...] = ()
    """Each binding type that is bound, of its owner or its own, with what it stands for."""

    @property
    def is_generic(self) -> bool:
        """Whether some type parameter, of its own or of its owner, does not stand for a known type yet."""
        if self.template is None and self.function.owner is not None and self.function.owner.type_parameters:
            return True
        return bool(self.type_parameters or (self.bindings and True in [bound.is_vague for _, bound in self.bindings]))

    @property
    def type_arguments(self) -> tuple[Type, ...]:
        """What the type parameters in its own header stand for."""
        bindings = dict(self.bindings)
        return tuple([bindings.get(one.type, one.type) for one in self.function.type_parameters])

    @property
    def passed_types(self) -> tuple[Type, ...]:
        """The types of the parameters as its body has them."""
        if self.variadic is None or self.function.is_c_variadic:
            return self.parameters
        return (*self.parameters, array_of(self.variadic))

    @property
    def required_count(self) -> int:
        """How many parameters have no default, and are not variadic."""
        return sum([one.default is None and not one.is_variadic for one in self.function.syntax.header.parameters])

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.name.text for parameter in self.function.syntax.header.parameters]

    @property
    def type(self) -> FunctionType:
        return function_type(self.passed_types, self.result)

    def is_c_extra(self, position: int) -> bool:
        """Whether an argument there goes to a C function's `...`."""
        return position >= len(self.parameters) and self.function.is_c_variadic

    def spell_parameters(self, spell_default: Callable[[nodes.Expression], str]) -> list[str]:
        header = self.function.syntax.header
        types = [*map(str, self.parameters), f"{self.variadic}..."]
        named = [
            f"{one.name.text}: {type}" + (f" = {spell_default(one.default)}" if one.default else "")
            for one, type in zip(header.parameters, types, strict=False)
        ]
        return [*named, "..."] if header.ellipsis else named

    def __str__(self) -> str:
        header = self.function.syntax.header
        parameters = ", ".join(self.spell_parameters(lambda _: "..."))
        arguments = f"[={', '.join(map(str, self.type_arguments))}=]" if header.type_parameters else ""
        result = f" -> {self.result}" if header.result else ""
        return f"fn {self.name}{arguments}({parameters}){result}"
