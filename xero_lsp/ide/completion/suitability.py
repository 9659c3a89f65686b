"""Which symbols can stand in which slot."""

from collections.abc import Iterable, Iterator

from xero_core.sema.analysis.mentions import Symbol, type_of
from xero_core.sema.check.module_values import global_type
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
from xero_core.sema.model.types import BaseNominalType, Constructor, Type
from xero_core.sema.resolve.prelude import type_named_by
from xero_core.sema.resolve.signatures import signature_of
from xero_core.sema.resolve.written_types import alias_target
from xero_core.syntax import nodes
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.expectation import Fit
from xero_lsp.ide.completion.slots import SlotKind
from xero_lsp.ide.shared.edit.imports import Nameable

_CONVERSIONS = types.NUMERIC_TYPES | {types.STRING, types.CHAR}
_TYPES = (TypeSymbol, TypeAlias, TypeParameter)
_STORING = (nodes.FieldDeclaration, nodes.VariantDeclaration, nodes.BaseWrittenType, nodes.Specialised, nodes.Member)
_FUNCTIONS = (nodes.FunctionDeclaration, nodes.FunctionLiteral)


def suitable(request: Request, name: str, symbols: Iterable[Symbol], distance: Distance) -> Iterator[Candidate]:
    """The overloads of a function make one candidate."""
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
        case SlotKind.TYPE:
            return isinstance(symbol, _TYPES) and _suits_type(request, _type_named_by(symbol))
        case SlotKind.PATTERN:
            return _suits_pattern(request, symbol)
    is_value = request.slot.kind is SlotKind.VALUE
    if isinstance(symbol, _TYPES):
        type = _type_named_by(symbol)
        is_constructed = isinstance(type, BaseNominalType) or isinstance(types.constructor_of(type), TypeSymbol)
        is_conversion = type in _CONVERSIONS or isinstance(symbol, TypeParameter)
        return is_constructed or (is_value and (is_conversion or types.constructor_of(type) is Constructor.POINTER))
    if isinstance(symbol, Macro):
        return not (is_value and isinstance(symbol.syntax.body, nodes.Block))
    if (constant := _constant_being_defined(request)) is not None:
        return isinstance(symbol, Constant | Variant) and symbol is not constant
    if isinstance(symbol, Global):
        return _can_use(request, symbol)
    return isinstance(symbol, Local | Constant | Function | Variant)


def _suits_type(request: Request, type: Type) -> bool:
    owner = request.slot.around[-1] if request.slot.around else None
    if isinstance(owner, nodes.TypeParameter):
        return isinstance(type, types.TraitType)
    is_function_type = isinstance(owner, nodes.FunctionTypeExpression)
    if type is types.NONE:
        is_result = is_function_type and request.point.token(request.slot.lead).kind == "->"
        return is_result or isinstance(owner, nodes.FunctionHeader)
    is_view = type is types.STRINGVIEW or types.constructor_of(type) is Constructor.ARRAYVIEW
    return not is_view or is_function_type or not isinstance(owner, _STORING)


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
    """That of a module is computed at compile time, so no variable or function can take part."""
    symbol = request.point.unit.symbol
    return symbol if isinstance(symbol, Constant) and request.slot.kind is SlotKind.VALUE else None


def _can_use(request: Request, variable: Global) -> bool:
    unit, around = request.point.unit, request.slot.around
    if variable.module is unit.module and isinstance(unit.symbol, Macro):
        return True
    if variable.module is not unit.module or variable.unit.order > unit.order:
        return False
    if variable.unit is unit and around:
        return isinstance(variable.syntax.initializer, nodes.FunctionLiteral)
    is_borrowed = types.is_reference_or_view(global_type(variable))
    return not (is_borrowed and any(isinstance(node, _FUNCTIONS) for node in around))


def _type_given_by(symbol: Symbol) -> Type | None:
    match symbol:
        case Variant():
            return symbol.owner.type
        case TypeSymbol(syntax=syntax) if syntax.is_enum or not (syntax.is_trait or symbol.module.declares_builtins):
            return symbol.type
        case TypeAlias() if isinstance(target := alias_target(symbol), BaseNominalType):
            return target
    return type_of(symbol)


def _type_named_by(symbol: TypeSymbol | TypeAlias | TypeParameter) -> Type:
    if isinstance(symbol, TypeParameter):
        return symbol.type
    return alias_target(symbol) if isinstance(symbol, TypeAlias) else type_named_by(symbol)
