"""A symbol as Xero code, and its documentation: the same in every feature that shows one."""

from __future__ import annotations

from collections.abc import Callable

from xero_core.sema.check.module_values import constant_definition, global_type
from xero_core.sema.members import field_type, fields_of, variants_of
from xero_core.sema.mentions import Symbol
from xero_core.sema.modules import Module
from xero_core.sema.signatures import signature_of
from xero_core.sema.symbols import (
    Constant,
    Field,
    Function,
    Global,
    Local,
    LocalKind,
    Signature,
    TypeSymbol,
    Variant,
)
from xero_core.sema.types import EnumType, StructType, Type
from xero_core.sema.value_spelling import spell_value
from xero_core.sema.values import Value
from xero_core.syntax.documentation import documentation, module_documentation

_MOST_MEMBERS = 20
_LONGEST_VALUE = 400
_DECLARED_BY_STATEMENT = {LocalKind.VARIABLE, LocalKind.CONSTANT, LocalKind.FUNCTION}


def declaration_of(symbol: Symbol, signature: Signature | None = None) -> str:
    """`signature` is a function's as one use has specialised it."""
    if signature is not None:
        return str(signature)
    match symbol:
        case Function():
            return str(signature_of(symbol))
        case Local():
            return _local(symbol)
        case Global():
            return f"{symbol.name}: {global_type(symbol)}"
        case Field():
            return f"{symbol.name}: {field_type(symbol)}"
        case Constant():
            definition = constant_definition(symbol)
            return _constant(symbol.name, definition.type, definition.value)
        case Variant():
            return f"{symbol.owner.name}::{symbol.name}"
        case TypeSymbol():
            return type_declaration(symbol)
    return symbol.full_name


def documentation_of(symbol: Symbol) -> str:
    if isinstance(symbol, Module):
        return module_documentation(symbol.tree)
    if isinstance(symbol, Local) and symbol.kind not in _DECLARED_BY_STATEMENT:
        return ""
    unit = symbol.unit
    return documentation(unit.item.value, symbol.syntax.start, unit is unit.module.units[0])


def _local(local: Local) -> str:
    if local.function is not None:
        return str(signature_of(local.function))
    if local.kind is LocalKind.CONSTANT:
        return _constant(local.name, local.type, local.value)
    return f"{local.name}: {local.type}"


def _constant(name: str, type: Type, value: Value | None) -> str:
    head = f"const {name}: {type}"
    if value is None:
        return head
    spelt = spell_value(value, type)
    return f"{head} = {spelt}" if len(spelt) <= _LONGEST_VALUE else f"{head} = {spelt[:_LONGEST_VALUE]}..."


def type_declaration(symbol: TypeSymbol, comment_on: Callable[[Field], str] | None = None) -> str:
    parameters = ", ".join(name.text for name in symbol.syntax.type_parameters)
    head = f"{'enum' if symbol.syntax.is_enum else 'struct'} {symbol.name}{parameters and f'[={parameters}=]'}"
    members = []
    if isinstance(symbol.type, EnumType):
        members = [f"{variant.name};" for variant in variants_of(symbol.type)]
    elif isinstance(symbol.type, StructType):
        fields = fields_of(symbol.type)
        members = [f"{field.name}: {field_type(field)};" for field in fields]
        if comment_on and fields:
            width = max(map(len, members[:_MOST_MEMBERS]))
            members = [f"{text:{width}}  # {comment_on(field)}" for text, field in zip(members, fields, strict=True)]
    if len(members) > _MOST_MEMBERS:
        members[_MOST_MEMBERS:] = [f"# and {len(members) - _MOST_MEMBERS} more"]
    return "\n    ".join([f"{head} {{", *members]) + "\n}" if members else head
