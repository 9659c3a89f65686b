"""Types. They are interned, so `is` compares them.

`str(type)` is the short form for messages and hovers; `full_name` is what the program's `type(x)` gives.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from xero_core.sema.symbols import Signature, TypeSymbol


class Type:
    __slots__ = ("__weakref__", "depth", "is_vague", "method_table", "parts")

    def __init__(self, parts: tuple[Type, ...] = (), is_vague: bool = False) -> None:
        self.parts = parts
        self.depth: int = 1 + max([part.depth for part in parts]) if parts else 0
        self.is_vague: bool = is_vague or True in [part.is_vague for part in parts]
        """Whether it is or holds a `Placeholder`. No type of a body that is compiled is vague."""
        self.method_table: dict[str, tuple[Signature, ...]] = {}
        """The built-in methods that have been asked for, specialised for this type."""

    def __str__(self) -> str:
        return self.spell(qualified=False)

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def full_name(self) -> str:
        return self.spell(qualified=True)

    def spell(self, qualified: bool) -> str:
        raise NotImplementedError

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return self


class BasicType(Type):
    """A built-in type without arguments."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def spell(self, qualified: bool) -> str:
        return self.name


class IntegerType(BasicType):
    __slots__ = ("bits", "maximum", "minimum")

    def __init__(self, bits: int) -> None:
        super().__init__(f"i{bits}")
        self.bits = bits
        self.minimum = -(1 << (bits - 1))
        self.maximum = (1 << (bits - 1)) - 1

    def wrap(self, value: int) -> int:
        return (value - self.minimum) % (1 << self.bits) + self.minimum


class FloatType(BasicType):
    __slots__ = ("bits",)

    def __init__(self, bits: int) -> None:
        super().__init__(f"f{bits}")
        self.bits = bits


class Constructor(StrEnum):
    """A built-in type that takes arguments, and may be written bare."""

    ARRAY = "array"
    ARRAYVIEW = "arrayview"
    RANGE = "range"
    FUNCTION = "function"


class ParametricType(Type):
    """`array[=T=]`, `arrayview[=T=]` or `range[=T=]`; its `parts` are its arguments."""

    __slots__ = ("constructor",)

    def __init__(self, constructor: Constructor, arguments: tuple[Type, ...]) -> None:
        super().__init__(arguments)
        self.constructor = constructor

    @property
    def element(self) -> Type:
        return self.parts[0]

    def spell(self, qualified: bool) -> str:
        return f"{self.constructor}[={', '.join([part.spell(qualified) for part in self.parts])}=]"

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return parametric(self.constructor, parts)


class ReferenceType(Type):
    __slots__ = ()

    @property
    def referent(self) -> Type:
        return self.parts[0]

    def spell(self, qualified: bool) -> str:
        inner = self.referent.spell(qualified)
        return f"({inner})&" if isinstance(self.referent, FunctionType) else f"{inner}&"

    def with_parts(self, parts: tuple[Type, ...]) -> Type:
        return reference_to(parts[0])


class FunctionType(Type):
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


class NominalType(Type):
    """A struct or an enum. `members.py` gives its fields, variants and methods."""

    __slots__ = ("symbol",)

    def __init__(self, symbol: TypeSymbol) -> None:
        super().__init__()
        self.symbol = symbol

    def spell(self, qualified: bool) -> str:
        return self.symbol.full_name if qualified else self.symbol.name


class StructType(NominalType):
    __slots__ = ()


class EnumType(NominalType):
    __slots__ = ()


class Placeholder(Type):
    """Stands for a type that is not known here. No error is reported about what it might be."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__(is_vague=True)
        self.name = name

    def spell(self, qualified: bool) -> str:
        return self.name


class BindingType(Placeholder):
    """The `T` of a template, which each use binds to a type."""

    __slots__ = ()

    @property
    def binds_only_functions(self) -> bool:
        return self.name == Constructor.FUNCTION


class BareType(Placeholder):
    """`array` written without arguments, until an initializer or a binding type completes it."""

    __slots__ = ("constructor",)

    def __init__(self, constructor: Constructor) -> None:
        super().__init__(constructor.value)
        self.constructor = constructor


NONE = BasicType("none")
BOOL = BasicType("bool")
CHAR = BasicType("char")
STRING = BasicType("string")
STRINGVIEW = BasicType("stringview")
I32 = IntegerType(32)
I64 = IntegerType(64)
F32 = FloatType(32)
F64 = FloatType(64)
NUMERIC_TYPES = frozenset({I32, I64, F32, F64})

ERROR = Placeholder("?")
"""The type of what is already reported as wrong."""
DEPENDENT = Placeholder("_")
"""The type of an expression in a generic body that only a specialisation can tell."""
UNDECIDED = Placeholder("_")
"""The element type of `[]`, until its surroundings decide it."""
ANY = Placeholder("any")
"""The parameter type of the built-ins that take every value as it is."""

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
    return _intern(constructor, arguments, lambda: ParametricType(constructor, arguments))


def array_of(element: Type) -> ParametricType:
    return parametric(Constructor.ARRAY, (element,))


def range_of(element: Type) -> ParametricType:
    return parametric(Constructor.RANGE, (element,))


def reference_to(referent: Type) -> ReferenceType:
    return _intern(ReferenceType, (referent,), lambda: ReferenceType((referent,)))


def function_type(parameters: tuple[Type, ...], result: Type) -> FunctionType:
    parts = (*parameters, result)
    return _intern(FunctionType, parts, lambda: FunctionType(parts))


def binding_type(name: str, position: int = 0) -> BindingType:
    """`position` tells apart those of one template that are shown under the same name."""
    return _intern((BindingType, name, position), (), lambda: BindingType(name))


def bare_type(constructor: Constructor) -> BareType:
    return _intern((BareType, constructor), (), lambda: BareType(constructor))


def constructor_of(type: Type) -> Constructor | None:
    if isinstance(type, (ParametricType, BareType)):
        return type.constructor
    return Constructor.FUNCTION if isinstance(type, FunctionType) else None


def is_array(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is Constructor.ARRAY


def is_range(type: Type) -> bool:
    return isinstance(type, ParametricType) and type.constructor is Constructor.RANGE


def is_view(type: Type) -> bool:
    return type is STRINGVIEW or (isinstance(type, ParametricType) and type.constructor is Constructor.ARRAYVIEW)


def is_undecided(type: Type) -> bool:
    """Whether it is the type of `[]`, `[[]]` and so on."""
    while type.is_vague and is_array(type):
        type = type.parts[0]
    return type is UNDECIDED


def has_error(type: Type) -> bool:
    return type.is_vague and contains(type, lambda part: part is ERROR)


def has_bare_part(type: Type) -> bool:
    return type.is_vague and contains(type, lambda part: isinstance(part, BareType))


def owning_type(type: Type) -> Type:
    """The type that a view looks at; any other type is its own."""
    if type is STRINGVIEW:
        return STRING
    return array_of(type.parts[0]) if is_view(type) else type


def element_type(type: Type) -> Type | None:
    """What a sequence, view or range holds."""
    if type is STRING or type is STRINGVIEW:
        return CHAR
    return type.element if isinstance(type, ParametricType) else None


def value_type(type: Type) -> Type:
    """What reading something of this type gives."""
    return type.referent if isinstance(type, ReferenceType) else type


def contains(type: Type, wanted: Callable[[Type], bool]) -> bool:
    pending = [type]
    while pending:
        current = pending.pop()
        if wanted(current):
            return True
        pending.extend(current.parts)
    return False


def substitute(type: Type, bindings: Mapping[Type, Type]) -> Type:
    if not type.is_vague:
        return type
    if type in bindings:
        return bindings[type]
    return type.with_parts(tuple([substitute(part, bindings) for part in type.parts]))


def unknown_like(*types: Type) -> Type:
    """The type of something that cannot be worked out from these vague ones."""
    return ERROR if any(has_error(type) for type in types) else DEPENDENT
