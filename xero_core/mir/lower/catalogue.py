"""The functions and statics of the program being lowered. Asking for a function is what gets it lowered."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto

from xero_core.mir.census import Census
from xero_core.mir.instructions import Call, Function
from xero_core.mir.operands import Operand, Pointer, Slot, Static, Storage
from xero_core.mir.type_facts import Special, TypeTable
from xero_core.sema.check import module_values
from xero_core.sema.layout import EnvironmentType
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
from xero_core.source import Span

_MOST_SPELT_TYPES = 20


class Role(Enum):
    BODY = auto()
    ADAPTER = auto()
    """The code of a function value. All of one type are called alike, whatever they capture or do to a parameter."""
    THUNK = auto()
    """A native method as a function, for a trait value that holds a built-in type."""


class Catalogue:
    def __init__(self, span: Span, census: Census) -> None:
        self.types = TypeTable(census)
        self.functions: dict[tuple[Signature, Role], Function] = {}
        self.waiting: deque[tuple[Signature, Role]] = deque()
        self.specials: dict[tuple[Special, Type], Function] = {}
        self.variables: dict[Global, Static] = {}
        self.dispatchers: dict[Type, Function] = {}
        self.switches: dict[tuple[Type, Signature | None], Function] = {}
        self.environments: dict[Closure, EnvironmentType] = {}
        self.environment_release = Function("", "", span, [], None)
        """A function that never runs. Its body tells the passes what releasing a function value may do."""
        self.reads_raw_memory = False
        self._span = span
        self._statics: dict[Constant | str, Static] = {}

    def function(self, signature: Signature, role: Role = Role.BODY) -> Function:
        function = self.functions.get((signature, role))
        if function is None:
            function = self.functions[signature, role] = self._declare(signature, role)
            self.waiting.append((signature, role))
        return function

    def dispatcher(self, type: Type) -> Function:
        """A function that never runs. It calls every function value of this type, to show the passes their effects."""
        assert isinstance(type, FunctionType)
        if type not in self.dispatchers:
            self.dispatchers[type] = Function("", "", self._span, _parameters(type.parameters), _result(type.result))
        return self.dispatchers[type]

    def switch(self, trait: Type, required: Signature | None) -> Function:
        """The function that calls `required` on a trait value's content or, for None, names the content's type."""
        if (trait, required) not in self.switches:
            name, span = (required.name, required.function.span) if required else ("type", self._span)
            parameters = [Pointer(trait), *_parameters(required.passed_types if required else ())]
            result = _result(required.result if required else STRING)
            function = Function(name, f"{trait.full_name}::{name}", span, parameters, result, is_library=True)
            self.switches[trait, required] = function
        return self.switches[trait, required]

    def hooks(self, type: Type, *specials: Special) -> tuple[Function, ...]:
        """The user's code that may run when built-in code does these things to a value."""
        facts = self.types.facts(type)
        found = [self.environment_release] if facts.has_function and Special.RELEASE in specials else []
        for special in specials:
            for owner, signature in self.types.methods_run(type, special).items():
                self.specials[special, owner] = self.function(signature)
                found.append(self.specials[special, owner])
        return tuple(found)

    def environment(self, closure: Closure | None) -> EnvironmentType | None:
        if closure is None or not closure.captures:
            return None
        if closure not in self.environments:
            types = tuple([owning_type(stored_type(capture)) for capture in closure.captures])
            self.environments[closure] = EnvironmentType(types)
        return self.environments[closure]

    def variable(self, symbol: Global) -> Static:
        if symbol not in self.variables:
            type = module_values.global_type(symbol)
            self.variables[symbol] = Static(type, Storage.VARIABLE, symbol.name, symbol.span, is_shared=False)
        return self.variables[symbol]

    def constant(self, symbol: Constant, type: Type, value: Value | None) -> Static:
        if symbol not in self._statics:
            self._statics[symbol] = Static(type, Storage.CONSTANT, symbol.name, symbol.span, value)
        return self._statics[symbol]

    def text(self, text: str) -> Static:
        if text not in self._statics:
            self._statics[text] = Static(STRING, Storage.LITERAL, value=text)
        return self._statics[text]

    def _declare(self, signature: Signature, role: Role) -> Function:
        symbol = signature.function
        name = symbol.name or "fn"
        full_name = _full_name(signature)
        parameters = _parameters(signature.passed_types)
        result = _result(signature.result)
        environment = self.environment(symbol.closure)
        if role is Role.ADAPTER:
            captures = Pointer(environment or EnvironmentType())
            adapter = Function(
                name, f"{full_name} value", symbol.span, [captures, *parameters], result, is_library=True
            )
            self._dispatch_to(adapter, signature.type)
            return adapter
        if environment:
            parameters.insert(0, Pointer(environment))
        elif symbol.owner and signature.receiver:
            parameters.insert(0, Pointer(signature.receiver))
            name = f"{symbol.owner.name}.{name}"
        return Function(name, full_name, symbol.span, parameters, result, symbol.module.is_library or symbol.is_extern)

    def _dispatch_to(self, adapter: Function, type: FunctionType) -> None:
        dispatcher = self.dispatcher(type)
        arguments: tuple[Operand, ...] = (Pointer(adapter.parameters[0].type), *dispatcher.parameters)
        dispatcher.body.append(Call(None, adapter, arguments))


def stored_type(local: Local) -> Type:
    """The type of what a local names. A generic inner function has no one type, but is stored like any other."""
    type = value_type(local.type)
    return function_type((), NONE) if type.is_vague else type


def _full_name(signature: Signature) -> str:
    """The function's qualified name, with the type arguments that tell it from other specialisations."""
    symbol, bindings = signature.function, dict(signature.bindings)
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
