"""Who calls a function, and what it calls; one overload at a time.

A module stands for its top-level statements. A call in a nameless function literal counts for what is around that.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from xero_core.sema.analysis.mentions import Role, Symbol
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Function
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_core.workspace import Workspace
from xero_lsp.ide.outline import is_callable, outline_of_unit
from xero_lsp.ide.shared.find.occurrences import (
    Identity,
    Occurrence,
    identity_of,
    occurrences_of,
    pointed_at,
    specialised_occurrences,
    units_to_search,
    units_with,
    written_occurrences,
)
from xero_lsp.ide.shared.find.syntax_walk import last_name, nodes_of


class Calls(NamedTuple):
    """The caller or the callee, and where in the caller the calls stand."""

    symbol: Symbol
    sites: list[Span]


def callables_at(workspace: Workspace, module: Module, offset: int) -> list[Symbol]:
    pointed = pointed_at(workspace, module, offset)
    symbols = [mention.symbol for mention in pointed.mentions] if pointed else []
    return list({identity_of(symbol): symbol for symbol in symbols if _can_be_called(symbol)}.values())


def incoming_calls(workspace: Workspace, origin: Module, callee: Symbol) -> list[Calls]:
    """The calls of `callee` in the program of `origin`. A function of the library is in every program."""
    if not _can_be_called(callee):
        return []
    calls = filter(_is_call, occurrences_of([callee], units_to_search(callee, lambda: units_with(workspace, origin))))
    return _grouped((_caller_of(call), call.span) for call in calls)


def outgoing_calls(workspace: Workspace, caller: Symbol) -> list[Calls]:
    """The calls that `caller` makes, apart from built-in operators."""
    units = (
        [unit for unit in caller.units if unit in caller.statement_units]
        if isinstance(caller, Module)
        else [caller.unit]
    )
    identity = identity_of(caller)
    calls = [
        each
        for unit in units
        for each in (*written_occurrences(unit), *specialised_occurrences(workspace, unit))
        if _is_call(each) and not _is_built_in_operator(each) and identity_of(_caller_of(each)) == identity
    ]
    return _grouped((call.mention.symbol, call.span) for call in sorted(calls, key=lambda call: call.span.start))


def _can_be_called(symbol: Symbol) -> bool:
    return not isinstance(symbol, Module) and is_callable(symbol)


def _is_call(occurrence: Occurrence) -> bool:
    unit, _, mention = occurrence
    if mention.role is not Role.READ or not _can_be_called(mention.symbol):
        return False
    return mention.start in _called_names(unit) or _is_operator(occurrence)


def _is_operator(occurrence: Occurrence) -> bool:
    symbol = occurrence.mention.symbol
    return isinstance(symbol, Function) and symbol.owner is not None and occurrence.span.text != symbol.name


def _is_built_in_operator(occurrence: Occurrence) -> bool:
    symbol = occurrence.mention.symbol
    return isinstance(symbol, Function) and symbol.is_native and _is_operator(occurrence)


@query
def _called_names(unit: Unit) -> set[int]:
    starts = set()
    for node in nodes_of(unit.item.get()):
        callee = node.callee if isinstance(node, nodes.Call) else None
        if isinstance(node, nodes.MacroCall):
            callee = node.path
        while isinstance(callee, nodes.Parenthesized):
            callee = callee.inner
        if name := callee and last_name(callee):
            starts.add(name.start)
    return starts


def _caller_of(call: Occurrence) -> Symbol:
    caller: Symbol = call.unit.module
    entries, offset = outline_of_unit(call.unit), call.mention.start
    while index := bisect_right(entries, offset, key=lambda entry: entry.symbol.declaration.start):
        symbol, entries = entries[index - 1]
        if symbol.declaration.end <= offset:
            break
        if is_callable(symbol):
            caller = symbol
    return caller


def _grouped(calls: Iterable[tuple[Symbol, Span]]) -> list[Calls]:
    groups: dict[Identity, Calls] = {}
    for symbol, site in calls:
        sites = groups.setdefault(identity_of(symbol), Calls(symbol, [])).sites
        if site not in sites[-1:]:
            sites.append(site)
    return list(groups.values())
