"""The functions and statics of the program being lowered. Asking for a function is what gets it lowered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence, Set
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Final

from xero_core.mir.census import Entry
from xero_core.mir.instructions import Function
from xero_core.mir.operands import Pointer, Slot, Static, Storage
from xero_core.mir.spans import Anchor, CodeSpan
from xero_core.mir.steps import Tracing
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema.check import module_values
from xero_core.sema.layout import EnvironmentType
from xero_core.sema.model import symbols
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Constant, Global, Local, Signature
from xero_core.sema.model.typed import Closure
from xero_core.sema.model.types import (
    NONE,
    STRING,
    FunctionType,
    ReferenceType,
    Type,
    function_type,
    owning_type,
    value_type,
)
from xero_core.sema.model.values import Value
from xero_core.syntax import nodes

if TYPE_CHECKING:
    from xero_core.mir.lower.builder import Builder

_MOST_SPELT_TYPES: Final = 20


class Role(Enum):
    BODY = auto()
    ADAPTER = auto()
    """The code of a function value. All of one type are called alike, whatever they capture or do to a parameter."""
    THUNK = auto()
    """A native method as a function, for a trait value that holds a built-in type."""


class Needs:
    """What lowering one function asked for. A function that is not lowered again still needs all this."""

    def __init__(self) -> None:
        self.functions: dict[Function, bool] = {}
        """With each, whether it is named. Any other runs only on a value that some code has put in a trait."""
        self.specials: dict[tuple[Special, Type], Function] = {}
        self.variables: dict[Static, None] = {}
        self.shared_variables: set[Static] = set()
        """Those that it uses other than as a top-level statement below the declaration does."""
        self.environments: set[EnvironmentType] = set()
        self.created: dict[EnvironmentType, tuple[Function, ...]] = {}
        """The blocks of captures that it makes, each with the user's code that releasing it runs."""
        self.constants: set[Static] = set()
        self.census: dict[Entry, None] = {}
        """Its entries in the census."""
        self.reads_raw_memory = False

    def add(self, other: Needs) -> None:
        """Take in all that `other` needs, apart from its functions."""
        self.specials |= other.specials
        self.variables |= other.variables
        self.shared_variables |= other.shared_variables
        self.environments |= other.environments
        self.created |= other.created
        self.constants |= other.constants
        self.census |= other.census
        self.reads_raw_memory |= other.reads_raw_memory


class Catalogue:
    def __init__(self, module: Module, types: TypeTable, tracing: Tracing = Tracing.NONE) -> None:
        self.types = types
        self.tracing = tracing
        self.needs = Needs()
        """Those of the function being lowered."""
        self.signatures: dict[Function, tuple[Signature, Role]] = {}
        self.switched: dict[Function, Signature | None] = {}
        """Each switch, with the method that it calls."""
        self.writers: dict[Function, Callable[[Builder], None]] = {}
        """What writes the body of each function that is `made`."""
        self.dispatchers: dict[Type, Function] = {}
        self._module = module
        self.environment_release = self.without_source("", "", [], None)
        """A function that never runs. Its body tells the passes what releasing a function value may do."""
        self._functions: dict[tuple[Signature, Role], Function] = {}
        self._switches: dict[tuple[Type, Signature | None], Function] = {}
        self._made: dict[Hashable, Function] = {}
        self._environments: dict[Closure, EnvironmentType] = {}
        self._statics: dict[tuple[Constant | Global, Type] | str, Static] = {}

    def begin(self) -> Needs:
        """Start noting the needs of another function."""
        self.needs = Needs()
        self.types.census.entries = self.needs.census
        return self.needs

    def forget_all_but(self, functions: Set[Function], needs: Needs) -> None:
        used = {*functions, *needs.variables, *needs.environments, *needs.constants}
        tables: list[dict[Any, Any]] = [self._functions, self._switches, self._made, self._environments, self._statics]
        for table in tables:
            for key in [key for key, entry in table.items() if entry not in used]:
                entry = table.pop(key)
                self.signatures.pop(entry, None)
                self.switched.pop(entry, None)
                self.writers.pop(entry, None)

    def function(self, signature: Signature, role: Role = Role.BODY, is_named: bool = True) -> Function:
        function = self._functions.get((signature, role))
        if function is None:
            function = self._functions[signature, role] = self._declare(signature, role)
            self.signatures[function] = signature, role
        self.needs.functions[function] = is_named or self.needs.functions.get(function, False)
        return function

    def without_source(
        self, name: str, full_name: str, parameters: list[Slot | Pointer], result: Slot | None
    ) -> Function:
        function = Function(name, full_name, CodeSpan(Anchor(self._module), 0, 0), parameters, result)
        function.span.anchor.function = function
        return function

    def made(
        self, key: Hashable, name: str, full_name: str, write: Callable[[Builder], None], module: Module
    ) -> Function:
        """A function that only a harness calls. It has no parameters until `write` gives it some."""
        if key not in self._made:
            function = self._made[key] = self.without_source(name, full_name, [], None)
            function.span.anchor.module, self.writers[function] = module, write
        return self._made[key]

    def dispatcher(self, type: Type) -> Function:
        """A function that never runs. It calls every function value of this type, to show the passes their effects."""
        assert isinstance(type, FunctionType)
        if type not in self.dispatchers:
            self.dispatchers[type] = self.without_source("", "", _parameters(type.parameters), _result(type.result))
        return self.dispatchers[type]

    def switch(self, trait: Type, required: Signature | None) -> Function:
        """The function that calls `required` on a trait value's content or, for None, names the content's type."""
        function = self._switches.get((trait, required))
        if function is None:
            name = required.name if required else "type"
            parameters = [Pointer(trait), *_parameters(required.passed_types if required else ())]
            result = _result(required.result if required else STRING)
            function = self.without_source(name, f"{trait.full_name}::{name}", parameters, result)
            function.is_library = True
            self._switches[trait, required], self.switched[function] = function, required
        self.needs.functions[function] = True
        return function

    def hooks(self, type: Type, *specials: Special) -> tuple[Function, ...]:
        """The user's code that may run when built-in code does these things to a value."""
        facts = self.types.facts(type)
        found = [self.environment_release] if facts.has_function and Special.RELEASE in specials else []
        for special in specials:
            for owner, signature in self.types.methods_run(type, special).items():
                found.append(self.function(signature, is_named=self.types.holds_outside_traits(type, owner)))
                self.needs.specials[special, owner] = found[-1]
        return tuple(found)

    def environment(self, closure: Closure | None) -> EnvironmentType | None:
        if closure is None or not closure.captures:
            return None
        if closure not in self._environments:
            types = tuple([owning_type(stored_type(capture)) for capture in closure.captures])
            self._environments[closure] = EnvironmentType(types)
        self.needs.environments.add(self._environments[closure])
        return self._environments[closure]

    def variable(self, symbol: Global) -> Static:
        type = module_values.global_type(symbol)
        if (symbol, type) not in self._statics:
            self._statics[symbol, type] = Static(type, Storage.VARIABLE, symbol.name, symbol)
        self.needs.variables[self._statics[symbol, type]] = None
        return self._statics[symbol, type]

    def constant(self, symbol: Constant, type: Type, value: Value | None) -> Static:
        static = self._statics.get((symbol, type))
        # The text tells 0.0 from -0.0.
        if static is None or (static.value is not value and repr(static.value) != repr(value)):
            static = self._statics[symbol, type] = Static(type, Storage.CONSTANT, symbol.name, symbol, value)
        self.needs.constants.add(static)
        return static

    def text(self, text: str) -> Static:
        if text not in self._statics:
            self._statics[text] = Static(STRING, Storage.LITERAL, value=text)
        self.needs.constants.add(self._statics[text])
        return self._statics[text]

    def _declare(self, signature: Signature, role: Role) -> Function:
        symbol = signature.function
        name, full_name = symbol.name or "fn", _full_name(signature)
        if isinstance(symbol.syntax, nodes.TestDeclaration):
            name, full_name = "test", f"{symbol.module.full_name}::test {symbol.syntax.name.value}"
        parameters = _parameters(signature.passed_types)
        environment = self.environment(symbol.closure)
        if role is Role.ADAPTER:
            full_name += " value"
            parameters.insert(0, Pointer(environment or EnvironmentType()))
        elif environment:
            parameters.insert(0, Pointer(environment))
        elif symbol.owner and signature.receiver:
            parameters.insert(0, Pointer(signature.receiver))
            name = f"{symbol.owner.name}.{name}"
        function = self.without_source(name, full_name, parameters, _result(signature.result))
        is_in_library = symbol.module.is_library and not symbol.is_test
        function.is_library = role is Role.ADAPTER or is_in_library or symbol.is_extern
        return function


def anchor_at_name(function: Function, symbol: symbols.Function) -> None:
    """Have the function's spans count from where its name stands now."""
    symbol.unit.item.get()  # The name moves within its item when that is edited.
    name = symbol.name_syntax
    function.span = CodeSpan(Anchor(symbol.module, symbol.unit, name.start), 0, name.end - name.start)
    function.span.anchor.function = function


def stored_type(local: Local) -> Type:
    """The type of what a local names. A generic inner function has no one type, but is stored like any other."""
    type = value_type(local.type)
    return function_type((), NONE) if type.is_vague else type


def _full_name(signature: Signature) -> str:
    """The function's qualified name, with the type arguments that tell it from other specialisations."""
    symbol, bindings = signature.function, dict(signature.bindings)
    if symbol.closure and symbol.unit.symbol:
        return f"{symbol.unit.symbol.full_name}::{symbol.name or 'fn'}{_spelt(signature.type_arguments)}"
    if symbol.owner is None:
        return (symbol.full_name if symbol.name else symbol.full_name + "fn") + _spelt(signature.type_arguments)
    owner_arguments = [bindings.get(parameter.type, parameter.type) for parameter in symbol.owner.type_parameters]
    return f"{symbol.owner.full_name}{_spelt(owner_arguments)}::{symbol.name}{_spelt(signature.type_arguments)}"


def _spelt(arguments: Sequence[Type]) -> str:
    is_short = 0 < sum([argument.size for argument in arguments]) <= _MOST_SPELT_TYPES
    return f"[={', '.join(map(str, arguments))}=]" if is_short else ""


def _parameters(types: tuple[Type, ...]) -> list[Slot | Pointer]:
    return [Pointer(type.referent) if isinstance(type, ReferenceType) else Slot(type) for type in types]


def _result(type: Type) -> Slot | None:
    return None if type is NONE else Slot(type, "result")
