"""The call hierarchy. An item's `data` is the URI where it was opened, which tells whose program to search."""

from lsprotocol import types as lsp

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model.modules import Module
from xero_core.source import Span
from xero_lsp.ide.call_hierarchy import callables_at, incoming_calls, outgoing_calls
from xero_lsp.ide.outline import detail_of, name_of
from xero_lsp.server.convert.symbols import extent_of, symbol_kind
from xero_lsp.server.handlers import handles, handles_long
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
def prepare(server: Server, params: lsp.CallHierarchyPrepareParams) -> list[lsp.CallHierarchyItem] | None:
    cursor = server.cursor(params.text_document, params.position)
    found = callables_at(server.workspace, *cursor) if cursor else []
    return [_item(server, symbol, params.text_document.uri) for symbol in found] or None


@handles_long(lsp.CALL_HIERARCHY_INCOMING_CALLS)
def incoming(server: Server, params: lsp.CallHierarchyIncomingCallsParams) -> list[lsp.CallHierarchyIncomingCall]:
    uri = _origin_of(params.item)
    origin, callee = server.module(uri), _symbol_of(server, params.item)
    found = incoming_calls(server.workspace, origin, callee) if origin and callee else []
    return [lsp.CallHierarchyIncomingCall(_item(server, each, uri), _ranges(server, sites)) for each, sites in found]


@handles(lsp.CALL_HIERARCHY_OUTGOING_CALLS)
def outgoing(server: Server, params: lsp.CallHierarchyOutgoingCallsParams) -> list[lsp.CallHierarchyOutgoingCall]:
    uri = _origin_of(params.item)
    caller = _symbol_of(server, params.item)
    found = outgoing_calls(server.workspace, caller) if caller else []
    return [lsp.CallHierarchyOutgoingCall(_item(server, each, uri), _ranges(server, sites)) for each, sites in found]


def _item(server: Server, symbol: Symbol, origin: str) -> lsp.CallHierarchyItem:
    location = server.location(extent_of(symbol))
    return lsp.CallHierarchyItem(
        name=symbol.name if isinstance(symbol, Module) else name_of(symbol),
        kind=symbol_kind(symbol, server.client.document_symbol_kinds),
        uri=location.uri,
        range=location.range,
        selection_range=server.positions.range(symbol.span),
        detail="top-level statements" if isinstance(symbol, Module) else detail_of(symbol),
        data=origin,
    )


def _origin_of(item: lsp.CallHierarchyItem) -> str:
    return item.data if isinstance(item.data, str) else item.uri


def _symbol_of(server: Server, item: lsp.CallHierarchyItem) -> Symbol | None:
    """The symbol that the item stands for. None if an edit has moved it since the item was sent."""
    module = _module_of(server, item)
    if module is None or item.kind == lsp.SymbolKind.Module:
        return module
    offset = server.positions.offset(module.source, item.selection_range.start)
    return next((symbol for symbol in callables_at(server.workspace, module, offset) if symbol.name == item.name), None)


def _module_of(server: Server, item: lsp.CallHierarchyItem) -> Module | None:
    """The item's module in the program where the hierarchy was opened, which may reach it through a link."""
    origin, module = server.module(_origin_of(item)), server.module(item.uri)
    if origin is None or module is None or origin.universe is module.universe:
        return module
    identity_of = server.documents.identity_of
    others = server.workspace.modules_with(origin.source.file)
    return next(
        (other for other in others if identity_of(other.source.file) == identity_of(module.source.file)), module
    )


def _ranges(server: Server, spans: list[Span]) -> list[lsp.Range]:
    return [server.positions.range(span) for span in spans]
