"""A symbol as Xero code, and its documentation: the same in every feature that shows one."""

from __future__ import annotations

from collections.abc import Callable

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import (
    Constant,
    Field,
    Function,
    Global,
    Local,
    LocalKind,
    Macro,
    Signature,
    TypeAlias,
    TypeParameter,
    TypeSymbol,
    Variant,
)
from xero_core.sema.model.types import EnumType, NominalType, TraitType, Type
from xero_core.sema.model.values import Value
from xero_core.sema.semantics import (
    constant_definition,
    field_type,
    fields_of,
    global_type,
    required_methods,
    signature_of,
    spell_value,
    type_named,
    variants_of,
)
from xero_core.syntax.documentation import documentation, module_documentation
from xero_lsp.ide.shared.show.headings import (
    function_heading,
    macro_heading,
    type_parameters_of,
    variant_heading,
    with_bound,
)
from xero_lsp.ide.shared.show.type_text import type_list

_MOST_MEMBERS = 20
_LONGEST_VALUE = 400
_DECLARED_BY_STATEMENT = {LocalKind.VARIABLE, LocalKind.CONSTANT, LocalKind.FUNCTION}


def declaration_of(symbol: Symbol, signature: Signature | None = None, owner: Type | None = None) -> str:
    """The symbol as code. `signature` specialises a function, and `owner` a field or variant, as one use has it."""
    match symbol:
        case Function():
            return str(function_heading(signature or signature_of(symbol)))
        case Local():
            return _local(symbol)
        case Global():
            return f"{symbol.name}: {global_type(symbol)}"
        case Field():
            return f"{symbol.name}: {field_type(symbol, owner)}"
        case Constant():
            definition = constant_definition(symbol)
            return _constant(symbol.name, definition.type, definition.value)
        case Variant():
            heading = variant_heading(symbol, owner)
            return str(heading) if heading.parameters else heading.before
        case TypeSymbol():
            return type_declaration(symbol)
        case TypeAlias():
            return f"type {symbol.name}{type_parameters_of(symbol)} = {type_named(symbol)}"
        case TypeParameter():
            return with_bound(symbol)
        case Macro():
            return str(macro_heading(symbol))
    return symbol.full_name


def documentation_of(symbol: Symbol) -> str:
    if isinstance(symbol, Module):
        return module_documentation(symbol.tree)
    if isinstance(symbol, TypeParameter) or (isinstance(symbol, Local) and symbol.kind not in _DECLARED_BY_STATEMENT):
        return ""
    unit = symbol.unit
    return documentation(unit.item.value, symbol.declaration.start, unit is unit.module.units[0])


def _local(local: Local) -> str:
    if local.function is not None:
        return declaration_of(local.function)
    if local.kind is LocalKind.MACRO_PARAMETER:
        return local.name
    if local.kind is LocalKind.CONSTANT:
        return _constant(local.name, local.type, local.value)
    return f"{local.name}: {local.type}"


def _constant(name: str, type: Type, value: Value | None) -> str:
    head = f"const {name}: {type}"
    if value is None:
        return head
    spelt = spell_value(value, type)
    return f"{head} = {spelt}" if len(spelt) <= _LONGEST_VALUE else f"{head} = {spelt[:_LONGEST_VALUE]}..."


def type_declaration(
    symbol: TypeSymbol, comment_on: Callable[[Field], str] | None = None, specialised: NominalType | None = None
) -> str:
    type = specialised or symbol.type
    keyword = "trait" if symbol.syntax.is_trait else "enum" if symbol.syntax.is_enum else "struct"
    head = f"{keyword} {symbol.name}{type_parameters_of(symbol) if type is symbol.type else type_list(type.parts)}"
    if isinstance(type, TraitType):
        members = [f"{function_heading(method)};" for method in required_methods(type)]
    elif isinstance(type, EnumType):
        members = [declaration_of(variant, owner=type).partition("::")[2] + ";" for variant in variants_of(type)]
    else:
        fields = fields_of(type)
        members = [f"{declaration_of(field, owner=type)};" for field in fields]
        if comment_on and fields:
            width = max(map(len, members[:_MOST_MEMBERS]))
            members = [f"{text:{width}}  # {comment_on(field)}" for text, field in zip(members, fields, strict=True)]
    if len(members) > _MOST_MEMBERS:
        members[_MOST_MEMBERS:] = [f"# and {len(members) - _MOST_MEMBERS} more"]
    return "\n    ".join([f"{head} {{", *members]) + "\n}" if members else head
