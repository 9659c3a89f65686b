"""Brings a module's units and symbols in line with a new syntax tree, disturbing as little as possible.

An item that the parser reused keeps its unit untouched. A new item takes over the unit and symbol of the one that it
replaces if both have the same interface, so editing a function's body leaves its callers alone.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Final, assert_never

from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import (
    Alias,
    Constant,
    Declared,
    Field,
    Function,
    Generic,
    Global,
    Macro,
    Member,
    TopLevelSymbol,
    TypeAlias,
    TypeSymbol,
    Variant,
)
from xero_core.syntax import nodes

_Declaration = nodes.TopLevelNode | nodes.FieldDeclaration | nodes.VariantDeclaration | nodes.FunctionLiteral

_ORDER_SPACING: Final = 1 << 32
_NEVER_RUN: Final = (nodes.FunctionDeclaration, nodes.EmptyStatement, nodes.ErrorStatement)


def update_module(module: Module, tree: nodes.SyntaxTree, is_parsed_from_present: bool = False) -> None:
    old, new = module.tree.items, tree.items
    first, kept_at_end = tree.untouched if is_parsed_from_present else (0, 0)
    first += _common_length(old[first : len(old) - kept_at_end], new[first : len(new) - kept_at_end])
    kept_at_end += _common_length(old[first : len(old) - kept_at_end][::-1], new[first : len(new) - kept_at_end][::-1])
    replaced = module.units[first : len(old) - kept_at_end]
    units = _match_units(module, replaced, new[first : len(new) - kept_at_end])

    module.tree = tree
    module.units[first : len(old) - kept_at_end] = units
    if units != replaced:
        _number(module.units, first, first + len(units))
        _publish_names(module, replaced, units)
        if any(unit.symbols for unit in (*replaced, *units)):
            module.generation.set(module.generation.value + 1)
        if any(isinstance(unit.symbol, TypeSymbol) for unit in (*replaced, *units)):
            module.type_symbols.set(
                tuple([unit.symbol for unit in module.units if isinstance(unit.symbol, TypeSymbol)])
            )
    for unit in set(replaced).difference(units):
        _discard(unit)
    module.forget_stray_names()


def is_top_level_statement(node: nodes.Node | None) -> bool:
    if isinstance(node, nodes.VariableDeclaration):
        return not node.is_constant
    return isinstance(node, nodes.BaseStatement) and not isinstance(node, _NEVER_RUN)


def _common_length(old: list[nodes.Item], new: list[nodes.Item]) -> int:
    return next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))


def _match_units(module: Module, old: list[Unit], items: list[nodes.Item]) -> list[Unit]:
    """A unit for each item. None is carried past a reused item, since what that one can see depends on their order."""
    index_of = {unit.item.value: index for index, unit in enumerate(old)}
    units: list[Unit] = []
    gap: list[nodes.Item] = []
    next_old = 0
    for item in items:
        index = index_of.get(item, -1)
        if index < next_old:
            gap.append(item)
            continue
        units += _fill_gap(module, old[next_old:index], gap)
        units.append(old[index])
        gap, next_old = [], index + 1
    return units + _fill_gap(module, old[next_old:], gap)


def _fill_gap(module: Module, old: list[Unit], items: list[nodes.Item]) -> list[Unit]:
    reusable: defaultdict[Hashable, deque[Unit]] = defaultdict(deque)
    for unit in old:
        if unit.symbol is not None:
            reusable[_interface(unit.item.value, unit.item.value.node)].append(unit)
    units = []
    for item in items:
        same = reusable.get(_interface(item, item.node)) if reusable else None
        units.append(_repoint(same.popleft(), item) if same else _create(module, item))
    return units


def _interface(item: nodes.Item, node: _Declaration | None) -> Hashable:
    """All that the queries about a symbol may read of its syntax without depending on its unit's item."""
    match node:
        case nodes.FunctionDeclaration(header=header):
            return Function, item.text[header.start : (node.facts or header).end], header.complete
        case nodes.TypeDeclaration():
            parameters = tuple(item.text[one.start : one.end] for one in node.type_parameters)
            return TypeSymbol, node.name.text, node.is_enum, node.is_trait, parameters, node.complete
        case nodes.VariableDeclaration(type=written):
            return (
                node.is_constant,
                node.name.text,
                written and (item.text[written.start : written.end], written.complete),
            )
        case nodes.MacroDeclaration():
            return Macro, node.name.text
        case nodes.Use() | nodes.AliasDeclaration() | nodes.FieldDeclaration() | nodes.VariantDeclaration():
            return type(node).__name__, item.text[node.start : node.end]
        case nodes.BaseStatement() | nodes.FunctionLiteral() | nodes.UseGroup() | nodes.TestDeclaration() | None:
            return None
        case _:
            assert_never(node)


def _create(module: Module, item: nodes.Item) -> Unit:
    unit = Unit(module, item)
    match node := item.node:
        case nodes.FunctionDeclaration():
            unit.symbol = Function(unit, node)
        case nodes.TypeDeclaration():
            unit.symbol = TypeSymbol(unit, node)
            _update_members(unit.symbol, item)
        case nodes.VariableDeclaration():
            unit.symbol = Constant(unit, node) if node.is_constant else Global(unit, node)
        case nodes.Use():
            unit.symbol = Alias(unit, node)
        case nodes.AliasDeclaration():
            unit.symbol = TypeAlias(unit, node)
        case nodes.MacroDeclaration():
            unit.symbol = Macro(unit, node)
        case nodes.UseGroup():
            unit.symbols = tuple([Alias(unit, member, nodes.segments(node.prefix)) for member in node.members])
        case nodes.Destructuring():
            unit.symbols = tuple([Global(unit, binding) for binding in _bindings_in(node.pattern)])
        case nodes.TestDeclaration():
            module.test_units.add(unit)
        case nodes.BaseStatement() | None:
            pass
        case _:
            assert_never(node)
    if unit.symbol is not None:
        unit.symbols = (unit.symbol,)
    if is_top_level_statement(node):
        module.statement_units.add(unit)
    module.ledger.pending.add(unit)
    return unit


def _bindings_in(pattern: nodes.Pattern) -> list[nodes.BindingPattern]:
    if isinstance(pattern, nodes.TuplePattern):
        return [binding for part in pattern.parts for binding in _bindings_in(part)]
    return [pattern] if isinstance(pattern, nodes.BindingPattern) else []


def _repoint(unit: Unit, item: nodes.Item) -> Unit:
    assert unit.symbol is not None and item.node is not None
    previous = unit.item.value
    unit.item.set(item)
    _set_syntax(unit.symbol, item.node)
    if isinstance(unit.symbol, TypeSymbol):
        _update_members(unit.symbol, previous)
    return unit


def _set_syntax(symbol: TopLevelSymbol | Member, node: nodes.Node) -> None:
    symbol.syntax = node  # type: ignore[assignment]  # The same interface means the same class of node.
    if isinstance(symbol, Generic) and symbol.type_parameters:
        header = node.header if isinstance(node, nodes.FunctionDeclaration) else node
        assert isinstance(header, (nodes.FunctionHeader, nodes.TypeDeclaration, nodes.AliasDeclaration))
        for parameter, written in zip(symbol.type_parameters, header.type_parameters, strict=True):
            parameter.syntax = written


def _update_members(owner: TypeSymbol, previous: nodes.Item) -> None:
    old = owner.member_list.value
    reusable: defaultdict[Hashable, deque[Member]] = defaultdict(deque)
    for member in old:
        reusable[_interface(previous, member.syntax)].append(member)

    members: list[Member] = []
    for node in owner.syntax.members:
        if old and (same := reusable.get(_interface(owner.unit.item.value, node))):
            _set_syntax(same[0], node)
            members.append(same.popleft())
        elif isinstance(node, nodes.FunctionDeclaration):
            members.append(Function(owner.unit, node, owner))
        elif isinstance(node, nodes.FieldDeclaration):
            members.append(Field(owner.unit, node, owner))
        else:
            members.append(Variant(owner.unit, node, owner))

    owner.member_list.set(tuple(members))
    for name, named in _by_name(old, members).items():
        owner.members.cell(name).set(tuple(named))
    for left_over in reusable.values():
        for member in left_over:
            member.forget_queries()


def _number(units: list[Unit], start: int, end: int) -> None:
    low = units[start - 1].order if start else 0
    spacing = (units[end].order - low) // (end - start + 1) if end < len(units) else _ORDER_SPACING
    if spacing == 0:
        start, end, low, spacing = 0, len(units), 0, _ORDER_SPACING
    for step, unit in enumerate(units[start:end], 1):
        unit.order = low + step * spacing


def _publish_names(module: Module, old: list[Unit], new: list[Unit]) -> None:
    replaced = set(old)
    old_symbols = [symbol for unit in old for symbol in unit.symbols]
    for name, named in _by_name(old_symbols, [symbol for unit in new for symbol in unit.symbols]).items():
        cell = module.names.cell(name)
        named += [symbol for symbol in cell.value if symbol.unit not in replaced]
        if len(named) > 1:
            named.sort(key=lambda symbol: symbol.unit.order)
        cell.set(tuple(named))


def _by_name(old: Sequence[Declared], new: Sequence[Declared]) -> dict[str, list[Declared]]:
    """The new symbols for each name that an old or new one has."""
    named: dict[str, list[Declared]] = {symbol.name: [] for symbol in (*old, *new)}
    for symbol in new:
        named[symbol.name].append(symbol)
    named.pop("", None)
    return named


def _discard(unit: Unit) -> None:
    unit.forget_queries()
    for symbol in unit.symbols:
        symbol.forget_queries()
    if isinstance(unit.symbol, TypeSymbol):
        for member in unit.symbol.member_list.value:
            member.forget_queries()
    unit.module.statement_units.discard(unit)
    unit.module.test_units.discard(unit)
    unit.module.ledger.remove(unit)
