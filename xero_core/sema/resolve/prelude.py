"""The declarations of `builtins.xe`, and the types that they stand for."""

from collections.abc import Callable, Iterable
from typing import Final

from xero_core.sema.model import types
from xero_core.sema.model.modules import Module, ModulePath
from xero_core.sema.model.queries import Tracker
from xero_core.sema.model.symbols import Constant, Declared, TypeSymbol
from xero_core.sema.model.types import Constructor, EnumType, ParametricType, Type
from xero_core.sema.resolve.declarations import update_module
from xero_core.syntax import nodes

_FAMILIES: Final = {
    name: types.binding_type(name)
    for name in ("number", "signed", "integer", "fixed_array", "structure", "tuple", "enumeration")
}
"""Each stands for several types, in `builtins.xe` alone, and declares the methods that they share."""
_FAMILIES_BY_CLASS: Final[dict[type, tuple[str, ...]]] = {
    types.FloatType: ("number", "signed"),
    types.StructType: ("structure",),
    types.TupleType: ("tuple",),
    EnumType: ("enumeration",),
}

_BASIC_TYPES: Final[tuple[types.SimpleType, ...]] = (
    types.NONE,
    types.BOOL,
    types.CHAR,
    types.STRING,
    types.STRINGVIEW,
    *types.NUMERIC_TYPES,
)
_TYPES: Final[dict[str, Type]] = {
    **{str(basic): basic for basic in _BASIC_TYPES},
    **{constructor.value: types.bare_type(constructor) for constructor in Constructor},
    **_FAMILIES,
}


class Prelude:
    """The universe of the one module that all others can see into."""

    def __init__(self, tree: nodes.SyntaxTree, integer_value_of: Callable[[Constant], int | None]) -> None:
        self.integer_value_of = integer_value_of
        """Computes a constant. That takes the checker, but reading `array[=T, N=]` needs it too."""
        self.tracker = Tracker()
        self.module = Module(self, ("builtins",), tree.source, is_library=True)
        self.module.declares_builtins = True
        update_module(self.module, tree)
        self._declarations = {symbol.name: symbol for symbol in self.module.names if isinstance(symbol, TypeSymbol)}
        self._visible: dict[str, tuple[Declared, ...]] = {}
        for symbol in self.module.names:
            if symbol.name not in _FAMILIES:
                self._visible[symbol.name] = self.module.names.find(symbol.name)
            if symbol.name.startswith("__"):
                self._visible["@" + symbol.name.removeprefix("__")] = self._visible[symbol.name]

    @property
    def prelude(self) -> "Prelude":
        return self

    @property
    def names(self) -> Iterable[str]:
        return self._visible

    def names_of(self, kind: type[Declared]) -> list[str]:
        return [name for name, symbols in self._visible.items() if isinstance(symbols[0], kind)]

    def find(self, name: str) -> tuple[Declared, ...]:
        """What `name` means to a program that does not declare it."""
        return self._visible.get(name, ())

    def declaration_of(self, type: Type) -> TypeSymbol | None:
        """Where a type is declared, built in or not."""
        if isinstance(type, types.BaseNominalType):
            return type.symbol
        if isinstance(type, types.SimpleType):
            return self._declarations[type.name]
        constructor = Constructor.ARRAY if isinstance(type, types.FixedArrayType) else types.constructor_of(type)
        return self._declarations[constructor] if isinstance(constructor, Constructor) else constructor

    def method_sources(self, type: Type) -> list[tuple[TypeSymbol, dict[Type, Type]]]:
        """The declarations that hold the built-in methods of `type`, each with the bindings that specialise them."""
        sources: list[tuple[TypeSymbol, dict[Type, Type]]] = []
        if isinstance(type, types.SimpleType):
            sources.append((self._declarations[type.name], {}))
        elif isinstance(type, ParametricType):
            template = self._declarations[type.constructor]
            parameters = template.type.parts
            sources.append((template, dict(zip(parameters, type.parts, strict=True))))
        elif isinstance(type, types.FixedArrayType):
            template = self._declarations["fixed_array"]
            sources.append((template, {template.type.parts[0]: type.element, _FAMILIES[template.name]: type}))
        for name in _families_of(type):
            sources.append((self._declarations[name], {_FAMILIES[name]: type}))
        return [*sources, (self._declarations["any"], {types.ANY: type})]

    def find_module(self, path: ModulePath) -> Module | None:
        return None

    def child_names(self, path: ModulePath) -> Iterable[str]:
        return ()

    def related_modules(self, module: Module) -> list[Module]:
        return [module]


def _families_of(type: Type) -> tuple[str, ...]:
    if isinstance(type, types.IntegerType):
        return ("number", "signed", "integer") if type.is_signed else ("number", "integer")
    return _FAMILIES_BY_CLASS.get(type.__class__, ())


def type_named_by(symbol: TypeSymbol, reader: Module | None = None) -> Type:
    """What the name of a type means when it is written without arguments."""
    if symbol.unit.module.declares_builtins:
        if symbol.name in _TYPES:
            return _TYPES[symbol.name]
        if symbol.name == "any" and reader is symbol.module:
            return types.ANY
    return types.bare_type(symbol) if symbol.type_parameters else symbol.type


def type_of_self(owner: TypeSymbol) -> Type:
    """The type of `self` in the methods of `owner`, as they are declared."""
    named = type_named_by(owner, owner.module)
    return types.applied(named.constructor, owner.type.parts) if isinstance(named, types.BareType) else named
