"""The outline of a file: its declarations, with their members and inner functions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.operator_names import BINARY_METHODS, INDEX_METHOD, PREFIX_METHODS
from xero_core.sema.model.queries import query
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import (
    Alias,
    Constant,
    Declared,
    Field,
    Function,
    Local,
    Macro,
    TypeAlias,
    TypeSymbol,
    Variant,
)
from xero_core.sema.semantics import check_unit, constant_definition
from xero_core.syntax import nodes
from xero_lsp.ide.shared.show.descriptions import declaration_of
from xero_lsp.ide.shared.show.headings import type_parameters_of

_OPERATORS = frozenset({*BINARY_METHODS.values(), *PREFIX_METHODS.values(), INDEX_METHOD})


class Kind(Enum):
    MODULE = auto()
    STRUCT = auto()
    ENUM = auto()
    TRAIT = auto()
    TYPE_ALIAS = auto()
    MACRO = auto()
    FIELD = auto()
    VARIANT = auto()
    FUNCTION = auto()
    """Also a variable that is declared with a function literal."""
    METHOD = auto()
    OPERATOR = auto()
    CONSTANT = auto()
    VARIABLE = auto()


class Entry(NamedTuple):
    symbol: Declared | Local
    children: list[Entry]


@query
def outline_of_unit(unit: Unit) -> list[Entry]:
    checked = check_unit(unit)
    inner = [one for one in _inner_functions(checked.scope) if one.declaration not in checked.findings.origins]
    tests = [
        root.signature.function
        for root in checked.roots
        if isinstance(root, typed.Body) and root.signature.function.is_test
    ]
    symbols = [*declared_by(unit), *tests, *{one.declaration: one for one in inner}.values()]
    top: list[Entry] = []
    around: list[Entry] = []
    for symbol in sorted(symbols, key=lambda symbol: symbol.declaration.start):
        while around and around[-1].symbol.declaration.end <= symbol.declaration.start:
            around.pop()
        entry = Entry(symbol, [])
        (around[-1].children if around else top).append(entry)
        around.append(entry)
    return top


def declared_by(unit: Unit) -> list[Declared]:
    """The unit's symbols and their members, as far as they have names yet. Finding them needs no type check."""
    symbol = unit.symbol
    if symbol is None or isinstance(symbol, Alias) or not symbol.name:
        return [one for one in unit.symbols if one.name and not isinstance(one, Alias)]
    members = symbol.member_list.get() if isinstance(symbol, TypeSymbol) else ()
    return [symbol, *(member for member in members if member.name)]


def name_of(symbol: Declared | Local) -> str:
    """Its name, or for a test, which has none, the words that begin it."""
    node = symbol.declaration
    return f"test {symbol.unit.text_of(node.name)}" if isinstance(node, nodes.TestDeclaration) else symbol.name


def kind_of(symbol: Declared | Local | Module) -> Kind:
    match symbol:
        case Module():
            return Kind.MODULE
        case Macro():
            return Kind.MACRO
        case TypeAlias():
            return Kind.TYPE_ALIAS
        case TypeSymbol() if symbol.syntax.is_trait:
            return Kind.TRAIT
        case TypeSymbol():
            return Kind.ENUM if symbol.syntax.is_enum else Kind.STRUCT
        case Field():
            return Kind.FIELD
        case Variant():
            return Kind.VARIANT
        case Function(owner=TypeSymbol()):
            return Kind.OPERATOR if symbol.name in _OPERATORS else Kind.METHOD
        case Constant():
            return Kind.CONSTANT
    return Kind.FUNCTION if is_callable(symbol) else Kind.VARIABLE


def is_callable(symbol: Declared | Local) -> bool:
    """Whether it is a function, a macro, or a variable that is declared with a function literal."""
    if isinstance(symbol.declaration, nodes.VariableDeclaration):
        return isinstance(symbol.declaration.initializer, nodes.FunctionLiteral)
    return isinstance(symbol, Function | Macro)


def detail_of(symbol: Declared | Local) -> str:
    """What follows the name in its declaration: a type, or parameters and a result."""
    if isinstance(symbol, Function) and symbol.is_test:
        return ""
    if isinstance(symbol, TypeSymbol):
        return type_parameters_of(symbol)
    if isinstance(symbol, Constant):
        return str(constant_definition(symbol).type)
    declaration = declaration_of(symbol)
    if isinstance(symbol, Function | Macro | Variant):
        return "".join(re.split(r"([(\[])", declaration, maxsplit=1)[1:])
    return declaration.partition(" = " if isinstance(symbol, TypeAlias) else ": ")[2]


def _inner_functions(root: Scope) -> Iterator[Declared | Local]:
    pending = [root]
    for scope in pending:
        yield from (holder.function for holders in scope.functions.values() for holder in holders if holder.function)
        yield from filter(is_callable, scope.variables.values())
        pending += scope.children
