"""The library's functions that may follow a dot: `line.trim()` calls `xero::str::trim(line)`.

A module is looked for only once a name is no method, so a program that uses none of its functions never loads it.
"""

from typing import Final

from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module, Universe, is_private
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import FunctionType, ReferenceType, Type
from xero_core.sema.resolve.signatures import bind, overloads_of, specialise
from xero_core.syntax import nodes

_STR, _SEQ, _ASCII = ("xero", "str"), ("xero", "seq"), ("xero", "ascii")
_STRINGS: Final = types.array_of(types.STRING)

_ONLY_READING: Final = frozenset(
    (
        "all",
        "any",
        "contains",
        "filter",
        "first",
        "index_of",
        "is_empty",
        "last",
        "lower_bound",
        "map",
        "max",
        "min",
        "sum",
    )
)
"""The functions of `seq` that take their array by reference only to spare a copy."""


def functions_after_dot(universe: Universe, receiver: Type, name: str) -> tuple[Signature, ...]:
    """The overloads that `receiver.name(...)` chooses from, if the type has no such method."""
    if not name or name[0] == "@":
        return ()
    found = _functions_in(_module_for(universe, receiver), name)
    if not found and name == "join" and types.is_array(receiver) and bind(_STRINGS, receiver, {}):
        return _functions_in(universe.find_module(_STR), name)
    return found


def all_after_dot(universe: Universe, receiver: Type) -> list[Signature]:
    """Each overload that may follow a value of the type, specialised as far as that value decides."""
    module = _module_for(universe, receiver)
    names = dict.fromkeys([*[symbol.name for symbol in module.declarations()], "join"]) if module else ()
    fitting = []
    for overload in [one for name in names for one in functions_after_dot(universe, receiver, name) if one.parameters]:
        bindings: dict[Type, Type] = {}
        if bind(types.value_type(overload.parameters[0]), types.owning_type(receiver), bindings):
            fitting.append(specialise(overload, bindings) if bindings else overload)
    return fitting


def is_after_dot(call: typed.Node) -> bool:
    """Whether it is a call whose first argument stands before a dot."""
    if not isinstance(call, (typed.Call, typed.UnresolvedCall)) or not isinstance(call.syntax, nodes.Call):
        return False
    return isinstance(call.syntax.callee, nodes.Member) and call.candidates[0].function.owner is None


def changes_first_argument(signature: Signature) -> bool:
    """Whether a call after a dot may change what stands before the dot, as it may if its `f` takes a reference."""
    if not signature.parameters or not isinstance(signature.parameters[0], ReferenceType):
        return False
    if signature.function.module.path != _SEQ or signature.name not in _ONLY_READING:
        return True
    element = signature.parameters[0].referent.parts[:1]
    functions = [one for one in signature.parameters if isinstance(one, FunctionType) and one not in element]
    return any(isinstance(taken, ReferenceType) for function in functions for taken in function.parameters)


def _module_for(universe: Universe, receiver: Type) -> Module | None:
    if types.owning_type(receiver) is types.STRING:
        return universe.find_module(_STR)
    if types.is_array(receiver):
        return universe.find_module(_SEQ)
    return universe.find_module(_ASCII) if receiver is types.CHAR else None


def _functions_in(module: Module | None, name: str) -> tuple[Signature, ...]:
    if module is None or is_private(module, name):
        return ()
    return overloads_of([symbol for symbol in module.names.find(name) if isinstance(symbol, Function)])
