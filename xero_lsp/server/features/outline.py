from lsprotocol import types as lsp
from pygls.capabilities import get_capability  # type: ignore[attr-defined]

from xero_lsp.ide.outline import Entry, detail_of, outline
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server
from xero_lsp.server.symbols import SymbolKinds, extent_of

_FEATURE = "text_document.document_symbol"


@handles(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbols(
    server: Server, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    module = server.module(params.text_document.uri)
    entries = outline(module) if module else []
    kinds = SymbolKinds(server, _FEATURE)
    if get_capability(server.connection.client_capabilities, f"{_FEATURE}.hierarchical_document_symbol_support"):
        return _tree(server, kinds, entries)
    return _flat(server, kinds, entries, None)


def _tree(server: Server, kinds: SymbolKinds, entries: list[Entry]) -> list[lsp.DocumentSymbol]:
    return [
        lsp.DocumentSymbol(
            name=symbol.name,
            kind=kinds.of(symbol),
            range=server.positions.range(extent_of(symbol)),
            selection_range=server.positions.range(symbol.span),
            detail=detail_of(symbol) or None,
            children=_tree(server, kinds, children) if children else None,
        )
        for symbol, children in entries
    ]


def _flat(server: Server, kinds: SymbolKinds, entries: list[Entry], parent: str | None) -> list[lsp.SymbolInformation]:
    found = []
    for symbol, children in entries:
        location = server.location(extent_of(symbol))
        found.append(lsp.SymbolInformation(location, symbol.name, kinds.of(symbol), container_name=parent))
        found += _flat(server, kinds, children, symbol.name)
    return found
