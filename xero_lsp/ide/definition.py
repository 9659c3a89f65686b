"""Go to definition, and to type definition."""

from xero_core.sema.analysis.mentions import Mention
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Declared, TypeAlias, TypeParameter, TypeSymbol, Variant
from xero_core.sema.model.types import BaseNominalType, Type
from xero_core.sema.semantics import type_named
from xero_core.source import Span
from xero_core.workspace import Workspace
from xero_lsp.ide.shared.find.cursor import nodes_at
from xero_lsp.ide.shared.find.occurrences import declarations_of, pointed_at


def definitions_at(workspace: Workspace, module: Module, offset: int) -> list[Span]:
    """Where the thing under the cursor is declared: one place, unless it stands for several overloads."""
    pointed = pointed_at(workspace, module, offset)
    return declarations_of(mention.symbol for mention in pointed.mentions) if pointed else []


def type_definitions_at(workspace: Workspace, module: Module, offset: int) -> list[Span]:
    """The structs and enums in the type of what is under the cursor, such as an array's element; else the built-in."""
    found = [types.value_type(type) for type in _types_at(workspace, module, offset) if type and type is not types.NONE]
    declarations = [symbol for type in found for symbol in _declared_within(type)]
    built_in = filter(None, map(module.universe.prelude.declaration_of, found))
    return list(dict.fromkeys(symbol.span for symbol in declarations or built_in))


def _types_at(workspace: Workspace, module: Module, offset: int) -> list[Type | None]:
    if pointed := pointed_at(workspace, module, offset):
        return [_type_of(mention) for mention in pointed.mentions]
    innermost = nodes_at(module.unit_at(offset), offset)[-1:]
    return [node.resolved_type for node in innermost if isinstance(node, typed.BaseExpression)]


def _type_of(mention: Mention) -> Type | None:
    if mention.signature is not None:
        return mention.signature.result
    match mention.symbol:
        case Variant(owner=owner):
            return owner.type
        case TypeSymbol() | TypeAlias() | TypeParameter() as symbol:
            return type_named(symbol)
    return mention.type


def _declared_within(type: Type) -> list[Declared]:
    """The declarations that the type is written with, apart from built-in ones."""
    declared: Declared | None = None
    if isinstance(type, BaseNominalType):
        declared = type.symbol
    elif isinstance(type, types.BindingType):
        declared = type.declaration
    elif isinstance(type, types.BareType) and isinstance(type.constructor, TypeSymbol):
        declared = type.constructor
    own = [declared] if declared and not declared.module.declares_builtins else []
    return [*own, *[symbol for part in dict.fromkeys(type.parts) for symbol in _declared_within(part)]]
