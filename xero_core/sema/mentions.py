"""Every name, operator and index bracket of a unit that stands for a symbol, read off its typed tree."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema import typed
from xero_core.sema.check import CheckedUnit, check_specialisation, check_unit
from xero_core.sema.check.module_values import constant_definition, global_type
from xero_core.sema.members import field_type
from xero_core.sema.modules import Module, Unit
from xero_core.sema.queries import query
from xero_core.sema.signatures import signature_of
from xero_core.sema.symbols import Alias, Constant, Declared, Field, Function, Global, Local, Signature, TypeSymbol
from xero_core.sema.types import NONE, Type
from xero_core.sema.walk import descendants
from xero_core.syntax import nodes

Symbol = Declared | Local | Module


class Role(Enum):
    DECLARATION = auto()
    READ = auto()
    WRITE = auto()
    """Assigned, or changed by a built-in method, itself or in a part."""


class Mention(NamedTuple):
    """Offsets are relative to the unit. The name in a `use` has one mention for each symbol that it brings in."""

    start: int
    end: int
    symbol: Symbol
    """For a capture, the local that was declared; for an inner function, its `Function`."""
    role: Role
    signature: Signature | None = None
    """The overload, as specialised here."""
    type: Type | None = None
    """That of a variable, parameter, field or constant, as declared or completed."""


@query
def mentions_of(unit: Unit) -> list[Mention]:
    return _mentions(check_unit(unit), _declared_by(unit))


def specialised_mentions(signature: Signature) -> list[Mention]:
    """Those in the body of a generic function, where only a specialisation knows what `item.x` stands for."""
    return signature.function.query((specialised_mentions, signature), _specialised_mentions, signature).get()


def _specialised_mentions(signature: Signature) -> list[Mention]:
    return _mentions(check_specialisation(signature), [])


def _mentions(checked: CheckedUnit, declared: list[Declared]) -> list[Mention]:
    mentions = [_mention(name, symbol, Role.READ) for name, symbol in checked.findings.named_symbols]
    mentions += [_mention(symbol.name_syntax, symbol, Role.DECLARATION) for symbol in declared]
    written: set[typed.Node] = set()
    holders: set[typed.Node | None] = set()
    for node in descendants(checked.roots):
        written.update(_written_by(node))
        if isinstance(node, typed.Call) and node.signature.receiver is None:
            holders.add(node.receiver)  # The call of an inner function has already mentioned it.
        if node not in holders:
            mentions += _mentions_in(node, Role.WRITE if node in written else Role.READ)
    return sorted((one for one in mentions if one.start < one.end), key=lambda one: one.start)


def _declared_by(unit: Unit) -> list[Declared]:
    symbol = unit.symbol
    if isinstance(symbol, TypeSymbol):
        return [one for one in (symbol, *symbol.member_list.get()) if one.name]
    return [] if symbol is None or isinstance(symbol, Alias) or not symbol.name else [symbol]


def _written_by(node: typed.Node) -> Iterator[typed.Expression]:
    place = None
    if isinstance(node, typed.Assignment):
        place = node.target
    elif isinstance(node, typed.Call) and node.signature.function.is_native and node.signature.name != "@print":
        place = node.receiver if node.resolved_type is NONE else None
    while place is not None:
        yield place
        place = place.base if isinstance(place, (typed.FieldAccess, typed.Element, typed.Slice)) else None


def _mentions_in(node: typed.Node, role: Role) -> list[Mention]:
    site = _site(node.syntax)
    match node:
        case typed.LocalUse():
            return [_mention(site, node.local, role)]
        case typed.GlobalUse():
            return [_mention(site, node.variable, role)]
        case typed.ConstantUse():
            return [_mention(site, node.constant, role)]
        case typed.VariantUse():
            return [_mention(site, node.variant, role)]
        case typed.FieldAccess() | typed.FieldValue() | typed.FieldPattern():
            return [_mention(site, node.field, Role.WRITE if isinstance(node, typed.FieldValue) else role)]
        case typed.Call(receiver=typed.Call() as inner) if inner.syntax is node.syntax:
            return []  # The negation that makes `!=` of a user's `@eq`, which is the one mentioned.
        case typed.Call() | typed.FunctionUse() | typed.Element() | typed.Slice():
            return [_use_of(site, node.signature)]
        case typed.UnresolvedCall(candidates=(only,)):
            return [_use_of(site, only)]
        case typed.Assignment(signature=Signature() as method) if not isinstance(node, typed.CompoundAssignment):
            return [_use_of(site, method)]
    return [_mention(local.name_syntax, local, Role.DECLARATION) for local in _locals_declared_by(node) if local.name]


def _locals_declared_by(node: typed.Node) -> tuple[Local, ...]:
    match node:
        case typed.Declaration(variable=Local() as local) | typed.For(variable=local):
            return (local,)
        case typed.FunctionDeclaration():
            return (node.local,)
        case typed.Body():
            return node.parameters
    return ()


def _site(node: nodes.Node) -> nodes.Node:
    """The name or operator within a construct."""
    match node:
        case nodes.Path():
            return node.segments[-1]
        case nodes.Member() | nodes.FieldValue() | nodes.FieldPattern():
            return node.name
        case nodes.Call():
            return _site(node.callee) if isinstance(node.callee, (nodes.Name, nodes.Path, nodes.Member)) else node
        case nodes.Binary() | nodes.Assignment():
            return nodes.Node(node.operator_start, node.operator_start + len(node.operator))
        case nodes.Prefix():
            return nodes.Node(node.start, node.start + len(node.operator))
        case nodes.Index():
            return nodes.Node(node.bracket_start, node.bracket_start + 1)
    return node


def _use_of(site: nodes.Node, signature: Signature) -> Mention:
    return Mention(site.start, site.end, signature.function, Role.READ, signature)


def _mention(site: nodes.Node, symbol: Symbol, role: Role) -> Mention:
    if isinstance(symbol, Local):
        symbol = symbol.function or symbol.original
    signature = signature_of(symbol) if isinstance(symbol, Function) else None
    return Mention(site.start, site.end, symbol, role, signature, type_of(symbol))


def type_of(symbol: Symbol) -> Type | None:
    match symbol:
        case Local():
            return symbol.type
        case Global():
            return global_type(symbol)
        case Constant():
            return constant_definition(symbol).type
        case Field():
            return field_type(symbol)
    return None
