"""Which symbols can stand in which slot."""

from collections.abc import Iterable, Iterator

from xero_core.sema.analysis.mentions import Symbol, type_of
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import (
    Constant,
    Function,
    Global,
    Local,
    LocalKind,
    Macro,
    TypeAlias,
    TypeParameter,
    TypeSymbol,
    Variant,
)
from xero_core.sema.model.types import BaseNominalType, Type
from xero_core.sema.semantics import (
    TypeRole,
    is_conversion_target,
    signature_of,
    type_named,
)
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.expectation import Fit
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.shared.edit.imports import Nameable

_TYPES = (TypeSymbol, TypeAlias, TypeParameter)
_STORING = (nodes.FieldDeclaration, nodes.VariantDeclaration, nodes.BaseWrittenType, nodes.Specialised, nodes.Member)


def suitable(request: Request, name: str, symbols: Iterable[Symbol], distance: Distance) -> Iterator[Candidate]:
    """A candidate for each of the symbols that can stand in the slot. The overloads of a function make one."""
    overloads = []
    for symbol in symbols:
        if not _suits(request, symbol):
            continue
        if isinstance(symbol, Function):
            overloads.append(signature_of(symbol))
        else:
            yield Candidate(name, distance, symbol, _type_given_by(symbol), is_module=isinstance(symbol, Module))
    if overloads:
        yield Candidate(name, distance, overloads[0].function, overloads=tuple(overloads))


def _suits(request: Request, symbol: Symbol) -> bool:
    if isinstance(symbol, Module):
        return True
    match request.slot.kind:
        case SlotKind.USE:
            return isinstance(symbol, Nameable) and not (isinstance(symbol, Function) and symbol.owner)
        case SlotKind.TYPE if _is_at_array_size(request):
            return isinstance(symbol, Constant) and isinstance(_type_given_by(symbol), types.IntegerType)
        case SlotKind.TYPE:
            return isinstance(symbol, _TYPES) and _type_role(request).allows(type_named(symbol))
        case SlotKind.PATTERN:
            return _suits_pattern(request, symbol)
    is_value = request.slot.kind is SlotKind.VALUE
    if isinstance(symbol, _TYPES):
        type = type_named(symbol)
        is_constructed = isinstance(type, BaseNominalType) or isinstance(types.constructor_of(type), TypeSymbol)
        return is_constructed or (is_value and is_conversion_target(type))
    if isinstance(symbol, Macro):
        return not (is_value and isinstance(symbol.syntax.body, nodes.Block))
    if (constant := _constant_being_defined(request)) is not None:
        return isinstance(symbol, Constant | Variant) and symbol is not constant
    if isinstance(symbol, Global):
        return request.position.can_use(symbol)
    return isinstance(symbol, Local | Constant | Function | Variant)


def _is_at_array_size(request: Request) -> bool:
    """Whether the cursor is at the `N` of `array[=T, N=]`."""
    match request.slot.around:
        case [*_, nodes.TypeExpression(path=nodes.Name(text="array"))]:
            return request.point.token(request.slot.lead).kind == ","
    return False


def _type_role(request: Request) -> TypeRole:
    """What the type at the cursor is being written for."""
    match request.slot.around[-1] if request.slot.around else None:
        case nodes.TypeParameter():
            return TypeRole.BOUND
        case nodes.FunctionHeader():
            return TypeRole.RESULT
        case nodes.FunctionTypeExpression():
            return TypeRole.RESULT if request.point.token(request.slot.lead).kind == "->" else TypeRole.VALUE
        case owner:
            return TypeRole.STORED if isinstance(owner, _STORING) else TypeRole.VALUE


def _suits_pattern(request: Request, symbol: Symbol) -> bool:
    slot, expectation = request.slot, request.expectation
    if isinstance(symbol, Constant) or (isinstance(symbol, Local) and symbol.kind is LocalKind.CONSTANT):
        # Inside another pattern, a bare name binds.
        owner = next(node for node in reversed(slot.around) if not isinstance(node, nodes.AlternativesPattern))
        is_allowed = bool(slot.qualifier) or not isinstance(owner, nodes.PayloadPattern | nodes.FieldPattern)
    else:
        is_allowed = isinstance(symbol, Variant | TypeSymbol | TypeAlias) and _type_given_by(symbol) is not None
    return is_allowed and (not expectation.types or expectation.fit(_type_given_by(symbol)) is not Fit.OTHER)


def _constant_being_defined(request: Request) -> Constant | None:
    """The module-level constant whose value is being typed. No variable or function can take part in that."""
    symbol = request.point.unit.symbol
    return symbol if isinstance(symbol, Constant) and request.slot.kind is SlotKind.VALUE else None


def _type_given_by(symbol: Symbol) -> Type | None:
    match symbol:
        case Variant():
            return symbol.owner.type
        case TypeSymbol(syntax=syntax) if syntax.is_enum or not (syntax.is_trait or symbol.module.declares_builtins):
            return symbol.type
        case TypeAlias() if isinstance(target := type_named(symbol), BaseNominalType):
            return target
    return type_of(symbol)
