"""A type as a given module has to write it."""

from xero_core.sema import types
from xero_core.sema.findings import Findings
from xero_core.sema.lookup import meanings_of
from xero_core.sema.modules import Module
from xero_core.sema.symbols import TypeSymbol
from xero_core.sema.types import Type
from xero_core.syntax import nodes


def written_type(module: Module, type: Type) -> str | None:
    """What cannot be written out is left bare: a function type, or an element type that is not known.

    None if nothing is known of the type.
    """
    if isinstance(type, types.ReferenceType):
        referent = written_type(module, type.referent)
        return referent and f"{referent}&"
    if isinstance(type, types.NominalType):
        return shortest_path(module, type.symbol)
    if isinstance(type, types.ParametricType):
        element = written_type(module, type.element)
        return f"{type.constructor}[={element}=]" if element else type.constructor.value
    if isinstance(type, types.BindingType) and type.binds_only_functions:
        return type.name
    constructor = types.constructor_of(type)
    return constructor.value if constructor else None if type.is_vague else str(type)


def shortest_path(module: Module, symbol: TypeSymbol) -> str:
    segments = [nodes.Name(0, 0, text) for text in (*symbol.module.path, symbol.name)]
    for length in range(1, len(segments)):
        tail = segments[-length:]
        meanings = meanings_of(module, nodes.Path(0, 0, tuple(tail)) if length > 1 else tail[0], Findings())
        if next((meaning.type for meaning in meanings if meaning.type), None) is symbol:
            return "::".join([name.text for name in tail])
    return symbol.full_name
