"""A type as a given module has to write it."""

from collections.abc import Sequence
from typing import assert_never

from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Alias, TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import type_at_path
from xero_core.syntax import nodes


def written_type(module: Module, type: Type, portable: bool, bare: bool = False) -> str | None:
    """Arguments that are not known are left out, as all are if it is to be `bare`. None if nothing is known."""
    match type:
        case types.BasicType() | types.IntegerType() | types.FloatType() | types.InternalType():
            return str(type)
        case types.ReferenceType():
            referent = written_type(module, type.referent, portable)
            return referent and (f"({referent})&" if referent.startswith("fn(") else f"{referent}&")
        case types.FixedArrayType():
            element = written_type(module, type.element, portable)
            return element and f"array[={element}, {type.length}=]"
        case types.BindingType():
            return type.name if type.declaration or type.binds_only_functions else None
        case types.UnknownType():
            return None
        case types.TupleType():
            parts = [written_type(module, part, portable) or "" for part in type.parts]
            return f"({', '.join(parts)})" if all(parts) else None
        case types.FunctionType():
            if not is_writable(type):
                return types.Constructor.FUNCTION.value
            *parameters, result = [str(written_type(module, part, portable)) for part in type.parts]
            return f"fn({', '.join(parameters)})" + ("" if type.result is types.NONE else f" -> {result}")
        case (
            types.BaseNominalType(symbol=named)
            | types.ParametricType(constructor=named)
            | types.BareType(constructor=named)
        ):
            head = shortest_path(module, named, portable) if isinstance(named, TypeSymbol) else named.value
            return head if bare else head + written_arguments(module, type, portable)
        case _:
            assert_never(type)


def written_arguments(module: Module, type: Type, portable: bool) -> str:
    """With their brackets; empty unless each is known."""
    arguments = [written_type(module, part, portable) or "" for part in type.parts]
    return type_list(arguments) if all(arguments) else ""


def type_list(types: Sequence[object]) -> str:
    return f"[={', '.join(map(str, types))}=]" if types else ""


def is_writable(type: Type) -> bool:
    """Whether it can be written out in full."""
    placeholders = [part for part in types.mentioned_in(type) if isinstance(part, types.BasePlaceholder)]
    return all(isinstance(part, types.BindingType) and part.declaration is not None for part in placeholders)


def shortest_path(module: Module, symbol: TypeSymbol, portable: bool) -> str:
    if symbol.module.declares_builtins:
        return symbol.name
    segments = [nodes.Name(0, 0, text) for text in (*symbol.module.path, symbol.name)]
    for length in range(1, len(segments)):
        tail = segments[-length:]
        if portable and not _is_portable(module, symbol, tail):
            continue
        if type_at_path(module, nodes.Path(0, 0, tuple(tail)) if length > 1 else tail[0]) is symbol:
            return "::".join([name.text for name in tail])
    return symbol.full_name


def _is_portable(module: Module, symbol: TypeSymbol, tail: list[nodes.Name]) -> bool:
    """Upstream finds a plain name only in the module and its parents, and shortens a path only by an alias."""
    if len(tail) == 1:
        return module.path[: len(symbol.module.path)] == symbol.module.path
    return any(isinstance(own, Alias) for own in module.names.find(tail[0].text))
