"""Types. They are interned, so `is` compares them.

`str(type)` is the short form for messages and hovers; `full_name` is what the program's `type(x)` gives.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeVar, assert_never, cast, final
from weakref import WeakValueDictionary

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from xero_core.sema.model.symbols import Signature, TypeParameter, TypeSymbol


@mypyc_attr(weakrefs=True)
class BaseType:
    __slots__ = ("__weakref__", "depth", "is_vague", "is_view", "method_table", "parts", "size", "wrappers")

    def __init__(self, parts: tuple[Type, ...] = (), is_vague: bool = False) -> None:
        self.parts = parts
        self.depth: int = 0
        self.size: int = 1
        """How many names it takes to write."""
        self.is_vague: bool = is_vague
        """Whether it is or holds a `Placeholder`. No type of a body that is compiled is vague."""
        for part in parts:
            if part.depth >= self.depth:
                self.depth = part.depth + 1
            self.size += part.size
            self.is_vague |= part.is_vague
        self.is_view = False
        self.method_table: dict[str, tuple[Signature, ...]] = {}
        """The built-in methods that have been asked for, specialised for this type."""
        self.wrappers: dict[str, Any] = {}
        """The reference to it, under `&`, and the built-in types whose only argument it is, under their names."""

    def __str__(self) -> str:
        return self.spell(qualified=False)

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def full_name(self) -> str:
        return self.spell(qualified=True)

    @abstractmethod
    def spell(self, qualified: bool) -> str: ...

    @abstractmethod
    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        """The type of the same shape that has these parts."""


class _UniqueType(BaseType):
    """A type that is the only one of its shape, so that it has no parts to replace."""

    __slots__ = ()

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return cast("Type", self)


class Basic(StrEnum):
    NONE = "none"
    BOOL = "bool"
    CHAR = "char"
    STRING = "string"
    STRINGVIEW = "stringview"


@final
class BasicType(_UniqueType):
    """A built-in type that has no arguments and is no number."""

    __slots__ = ("name",)

    def __init__(self, name: Basic) -> None:
        super().__init__()
        self.name = name
        self.is_view = name is Basic.STRINGVIEW

    def spell(self, qualified: bool) -> str:
        return self.name.value


@final
class IntegerType(_UniqueType):
    __slots__ = ("bits", "is_signed", "maximum", "minimum", "name")

    def __init__(self, bits: int, is_signed: bool = True) -> None:
        super().__init__()
        self.name = f"i{bits}" if is_signed else f"u{bits}"
        self.bits = bits
        self.is_signed = is_signed
        self.minimum = -(1 << (bits - 1)) if is_signed else 0
        self.maximum = self.minimum + (1 << bits) - 1

    def holds(self, value: int) -> bool:
        return self.minimum <= value <= self.maximum

    def includes(self, other: IntegerType) -> bool:
        """Whether it holds every value of `other`."""
        return self.minimum <= other.minimum and other.maximum <= self.maximum

    def wrap(self, value: int) -> int:
        return (value - self.minimum) % (1 << self.bits) + self.minimum

    def spell(self, qualified: bool) -> str:
        return self.name


@final
class FloatType(_UniqueType):
    __slots__ = ("bits", "name")

    def __init__(self, bits: int) -> None:
        super().__init__()
        self.name = f"f{bits}"
        self.bits = bits

    def spell(self, qualified: bool) -> str:
        return self.name


class Constructor(StrEnum):
    """A built-in type that takes arguments, and may be written bare."""

    ARRAY = "array"
    ARRAYVIEW = "arrayview"
    RANGE = "range"
    MAP = "map"
    SET = "set"
    POINTER = "ptr"
    FUNCTION = "function"


@final
class ParametricType(BaseType):
    """A built-in type such as `array[=T=]` or `map[=K, V=]`; its `parts` are its arguments."""

    __slots__ = ("constructor",)

    def __init__(self, constructor: Constructor, arguments: tuple[Type, ...]) -> None:
        super().__init__(arguments)
        self.constructor = constructor
        self.is_view = constructor is Constructor.ARRAYVIEW

    @property
    def element(self) -> Type:
        """The type of its elements, or of a map's values."""
        return self.parts[-1]

    def spell(self, qualified: bool) -> str:
        return self.constructor + _spell_arguments(self.parts, qualified)

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return parametric(self.constructor, parts)


@final
class FixedArrayType(BaseType):
    """`array[=T, N=]`, which holds `length` elements in its own bytes. Its one part is their type."""

    __slots__ = ("length",)

    def __init__(self, element: Type, length: int) -> None:
        super().__init__((element,))
        self.length = length

    @property
    def element(self) -> Type:
        return self.parts[0]

    def spell(self, qualified: bool) -> str:
        return f"array[={self.element.spell(qualified)}, {self.length}=]"

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return fixed_array_of(parts[0], self.length)


@final
class ReferenceType(BaseType):
    __slots__ = ("referent",)

    def __init__(self, referent: Type) -> None:
        super().__init__((referent,))
        self.referent = referent

    def spell(self, qualified: bool) -> str:
        inner = self.referent.spell(qualified)
        return f"({inner})&" if isinstance(self.referent, FunctionType) else f"{inner}&"

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return reference_to(parts[0])


@final
class FunctionType(BaseType):
    __slots__ = ()

    @property
    def parameters(self) -> tuple[Type, ...]:
        return self.parts[:-1]

    @property
    def result(self) -> Type:
        return self.parts[-1]

    def spell(self, qualified: bool) -> str:
        head = f"fn({', '.join([parameter.spell(qualified) for parameter in self.parameters])})"
        return head if self.result is NONE else f"{head} -> {self.result.spell(qualified)}"

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return function_type(parts[:-1], parts[-1])


@final
class TupleType(BaseType):
    """`(i32, string)`, or `()`. It never has exactly one part."""

    __slots__ = ()

    def spell(self, qualified: bool) -> str:
        return f"({', '.join([part.spell(qualified) for part in self.parts])})"

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return tuple_of(parts)


class BaseNominalType(BaseType):
    """A struct, enum or trait; its `parts` are its type arguments. `members.py` gives its members."""

    __slots__ = ("symbol",)

    def __init__(self, symbol: TypeSymbol, arguments: tuple[Type, ...]) -> None:
        super().__init__(arguments)
        self.symbol = symbol

    @property
    def bindings(self) -> dict[Type, Type]:
        """What each of the declaration's type parameters stands for."""
        return dict(zip(self.symbol.type.parts, self.parts, strict=True))

    def spell(self, qualified: bool) -> str:
        name = self.symbol.full_name if qualified else self.symbol.name
        return name + _spell_arguments(self.parts, qualified) if self.parts else name

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return nominal(self.symbol, parts)


@final
class StructType(BaseNominalType):
    __slots__ = ()


@final
class EnumType(BaseNominalType):
    __slots__ = ()


@final
class TraitType(BaseNominalType):
    """Holds a value of any type that has the trait's methods, or nothing. `any` is one."""

    __slots__ = ()


class BasePlaceholder(_UniqueType):
    """Stands for a type that is not known here. No error is reported about what it might be."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__(is_vague=True)
        self.name = name

    def spell(self, qualified: bool) -> str:
        return self.name


@final
class UnknownType(BasePlaceholder):
    """One of `ERROR`, `DEPENDENT`, `UNDECIDED` and `ANY`."""

    __slots__ = ()


@final
class BindingType(BasePlaceholder):
    """The `T` of a template, which each use binds to a type."""

    __slots__ = ("declaration",)

    def __init__(self, name: str, declaration: TypeParameter | None = None) -> None:
        super().__init__(name)
        self.declaration = declaration
        """The written type parameter. It is None for the unnamed element type of `items: array`."""

    @property
    def binds_only_functions(self) -> bool:
        return self.name == Constructor.FUNCTION and self.declaration is None


@final
class BareType(BasePlaceholder):
    """A generic type written without arguments, until an initializer or a binding type completes it."""

    __slots__ = ("aliased", "constructor")

    def __init__(self, constructor: Constructor | TypeSymbol, aliased: NominalType | None = None) -> None:
        super().__init__(constructor.value if isinstance(constructor, Constructor) else constructor.name)
        self.constructor = constructor
        self.aliased = aliased
        """The target of the alias that named it, if that fixes some arguments, such as `res[=T, char=]`."""


class InternalType(_UniqueType):
    """What the back end lays out besides a program's own types, such as a map's entry. See `sema/layout.py`."""

    __slots__ = ()


NominalType = StructType | EnumType | TraitType
Placeholder = UnknownType | BindingType | BareType
SimpleType = BasicType | IntegerType | FloatType
"""A built-in type without arguments."""
Type = (
    SimpleType
    | ParametricType
    | FixedArrayType
    | ReferenceType
    | FunctionType
    | TupleType
    | NominalType
    | Placeholder
    | InternalType
)
"""Every kind of type. A `match` on it, and on its `Basic` or `Constructor`, can end in `assert_never`.

`isinstance` is quicker with `BaseType`, `BaseNominalType` and `BasePlaceholder` than with these unions.
"""

NONE: Final = BasicType(Basic.NONE)
BOOL: Final = BasicType(Basic.BOOL)
CHAR: Final = BasicType(Basic.CHAR)
STRING: Final = BasicType(Basic.STRING)
STRINGVIEW: Final = BasicType(Basic.STRINGVIEW)
I8: Final = IntegerType(8)
I16: Final = IntegerType(16)
I32: Final = IntegerType(32)
I64: Final = IntegerType(64)
U8: Final = IntegerType(8, is_signed=False)
U16: Final = IntegerType(16, is_signed=False)
U32: Final = IntegerType(32, is_signed=False)
U64: Final = IntegerType(64, is_signed=False)
F32: Final = FloatType(32)
F64: Final = FloatType(64)
INTEGER_TYPES: Final = (I8, U8, I16, U16, I32, U32, I64, U64)
"""The smaller first, and of one size the signed one first."""
NUMERIC_TYPES: Final[frozenset[IntegerType | FloatType]] = frozenset({*INTEGER_TYPES, F32, F64})
UNSIGNED_INTEGERS: Final = frozenset({U8, U16, U32, U64})
SMALL_INTEGERS: Final = frozenset({I8, U8, I16, U16})
"""Those that widen to `i32`."""
TAKEN_BY_LITERALS: Final = SMALL_INTEGERS | UNSIGNED_INTEGERS
"""An integer literal that fits one of these takes it from the expected type, or from the other operand."""

ERROR: Final = UnknownType("?")
"""The type of what is already reported as wrong."""
DEPENDENT: Final = UnknownType("_")
"""The type of an expression in a generic body that only a specialisation can tell."""
UNDECIDED: Final = UnknownType("_")
"""The type argument of `[]` or `option::none`, until its surroundings decide it."""
ANY: Final = UnknownType("any")
"""What `any` means in a `native fn`, which takes every value as it is. Elsewhere it is a `TraitType`."""

_ITERABLE: Final = (Constructor.ARRAY, Constructor.ARRAYVIEW, Constructor.RANGE)
_ARRAY, _RANGE, _MAP, _SET = Constructor.ARRAY, Constructor.RANGE, Constructor.MAP, Constructor.SET
"""The checker asks for these all the time, and Python is slow to read a member from its enum."""

_Interned = TypeVar("_Interned", bound=Type)
# Keys hold ids, not types, so that a deleted struct is not kept alive; an entry's own parts keep those ids valid.
_interned: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def _intern(tag: Hashable, parts: tuple[Type, ...], make: Callable[[], _Interned]) -> _Interned:
    key = (tag, *map(id, parts))
    found: _Interned | None = _interned.get(key)
    if found is None:
        found = _interned[key] = make()
    return found


def parametric(constructor: Constructor, arguments: tuple[Type, ...]) -> ParametricType:
    if len(arguments) != 1:
        return _intern(constructor, arguments, partial(ParametricType, constructor, arguments))
    found: ParametricType | None = arguments[0].wrappers.get(constructor)
    if found is None:
        found = arguments[0].wrappers[constructor] = ParametricType(constructor, arguments)
    return found


def nominal(symbol: TypeSymbol, arguments: tuple[Type, ...]) -> NominalType:
    syntax = symbol.syntax
    kind = TraitType if syntax.is_trait else EnumType if syntax.is_enum else StructType
    return _intern(id(symbol), arguments, lambda: kind(symbol, arguments))


def applied(constructor: Constructor | TypeSymbol, arguments: tuple[Type, ...]) -> Type:
    if isinstance(constructor, Constructor):
        return parametric(constructor, arguments)
    return nominal(constructor, arguments)


def argument_count(constructor: Constructor | TypeSymbol) -> int:
    if not isinstance(constructor, Constructor):
        return len(constructor.type_parameters)
    match constructor:
        case Constructor.ARRAY | Constructor.ARRAYVIEW | Constructor.RANGE | Constructor.POINTER:
            return 1
        case Constructor.SET:
            return 1
        case Constructor.MAP:
            return 2
        case Constructor.FUNCTION:
            return 0
        case _:
            assert_never(constructor)


def array_of(element: Type) -> ParametricType:
    return parametric(Constructor.ARRAY, (element,))


def fixed_array_of(element: Type, length: int) -> FixedArrayType:
    return _intern((FixedArrayType, length), (element,), lambda: FixedArrayType(element, length))


def range_of(element: Type) -> ParametricType:
    return parametric(Constructor.RANGE, (element,))


def reference_to(referent: Type) -> ReferenceType:
    found: ReferenceType | None = referent.wrappers.get("&")
    if found is None:
        found = referent.wrappers["&"] = ReferenceType(referent)
    return found


def function_type(parameters: tuple[Type, ...], result: Type) -> FunctionType:
    parts = (*parameters, result)
    return _intern(FunctionType, parts, lambda: FunctionType(parts))


def tuple_of(parts: tuple[Type, ...]) -> TupleType:
    return _intern(TupleType, parts, lambda: TupleType(parts))


def binding_type(name: str, position: int = 0) -> BindingType:
    """`position` tells apart those of one template that are shown under the same name."""
    return _intern((BindingType, name, position), (), lambda: BindingType(name))


def bare_type(constructor: Constructor | TypeSymbol) -> BareType:
    return _intern((BareType, id(constructor)), (), lambda: BareType(constructor))


def binding_types_in(type: Type) -> list[Type]:
    return [part for part in mentioned_in(type) if isinstance(part, BindingType)]


def constructor_of(type: Type) -> Constructor | TypeSymbol | None:
    """What a type with arguments has in common with those that differ only in them."""
    if isinstance(type, (ParametricType, BareType)):
        return type.constructor
    if isinstance(type, BaseNominalType) and type.parts:
        return type.symbol
    return Constructor.FUNCTION if isinstance(type, FunctionType) else None


def have_same_shape(first: Type, second: Type) -> bool:
    """Whether two types with parts differ only in those."""
    is_alike = type(first) is type(second) and constructor_of(first) is constructor_of(second)
    if isinstance(first, FixedArrayType):
        return isinstance(second, FixedArrayType) and first.length == second.length
    return is_alike and len(first.parts) == len(second.parts) > 0


def is_array(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is _ARRAY


def takes_array_literal(type: Type) -> bool:
    """Whether `[a, b]` has this type where it is the expected one."""
    return is_array(type) or is_set(type) or isinstance(type, FixedArrayType)


def is_range(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is _RANGE


def is_map(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is _MAP


def is_set(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is _SET


def has_keys(type: Type) -> bool:
    """Whether it is a map or a set. The type of the keys is its first part."""
    return is_map(type) or is_set(type)


def is_pointer(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is Constructor.POINTER


def is_option(type: Type) -> bool:
    return isinstance(type, EnumType) and type.symbol.name == "option" and type.symbol.module.declares_builtins


def is_result(type: Type) -> bool:
    return isinstance(type, EnumType) and type.symbol.name == "result" and type.symbol.module.declares_builtins


def is_fallible(type: Type) -> bool:
    """Whether `?` takes it."""
    return is_option(type) or is_result(type)


def is_view(type: Type) -> bool:
    return type.is_view


def is_reference_or_view(type: Type) -> bool:
    """Whether it looks at a value that something else owns."""
    return isinstance(type, ReferenceType) or type.is_view


def is_undecided(type: Type) -> bool:
    """Whether it is the type of `[]`, `option::none`, `[[]]` and so on."""
    return type.is_vague and contains(type, lambda part: part is UNDECIDED)


def has_error(type: Type) -> bool:
    return type.is_vague and contains(type, lambda part: part is ERROR)


def has_bare_part(type: Type) -> bool:
    return type.is_vague and contains(type, lambda part: isinstance(part, BareType))


def owning_type(type: Type) -> Type:
    """The type that a view looks at; any other type is its own."""
    if type is STRINGVIEW:
        return STRING
    return array_of(type.parts[0]) if type.is_view else type


def element_type(type: Type) -> Type | None:
    """What a sequence, view or range holds."""
    if type is STRING or type is STRINGVIEW:
        return CHAR
    if isinstance(type, FixedArrayType):
        return type.element
    return type.element if isinstance(type, ParametricType) and type.constructor in _ITERABLE else None


def value_type(type: Type) -> Type:
    """What reading something of this type gives."""
    return type.referent if isinstance(type, ReferenceType) else type


def contains(type: Type, wanted: Callable[[Type], bool]) -> bool:
    return any(map(wanted, mentioned_in(type))) if type.parts else wanted(type)


def mentioned_in(type: Type) -> Iterator[Type]:
    """The type and its parts at any depth. Each comes once, or repeated parts could take exponential time."""
    seen = {type}
    pending = [type]
    while pending:
        current = pending.pop()
        yield current
        for part in current.parts:
            if part not in seen:
                seen.add(part)
                pending.append(part)


def substitute(type: Type, bindings: Mapping[Type, Type]) -> Type:
    if not type.is_vague:
        return type
    if type in bindings:
        return bindings[type]
    return type.with_parts(tuple([substitute(part, bindings) for part in type.parts]))


def unknown_like(*types: Type) -> Type:
    """The type of something that cannot be worked out from these vague ones."""
    return ERROR if any(has_error(type) for type in types) else DEPENDENT


def _spell_arguments(arguments: tuple[Type, ...], qualified: bool) -> str:
    return f"[={', '.join([argument.spell(qualified) for argument in arguments])}=]"
