from lsprotocol import types as lsp

from xero_lsp.ide.outline import Entry, detail_of, outline
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server
from xero_lsp.server.symbols import extent_of, symbol_kind


@handles(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbols(
    server: Server, params: lsp.DocumentSymbolParams
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    module = server.module(params.text_document.uri)
    entries = outline(module) if module else []
    if server.client.nested_outline:
        return _tree(server, entries)
    return _flat(server, entries, None)


def _tree(server: Server, entries: list[Entry]) -> list[lsp.DocumentSymbol]:
    return [
        lsp.DocumentSymbol(
            name=symbol.name,
            kind=symbol_kind(symbol, server.client.document_symbol_kinds),
            range=server.positions.range(extent_of(symbol)),
            selection_range=server.positions.range(symbol.span),
            detail=detail_of(symbol) or None,
            children=_tree(server, children) if children else None,
        )
        for symbol, children in entries
    ]


def _flat(server: Server, entries: list[Entry], parent: str | None) -> list[lsp.SymbolInformation]:
    found = []
    for symbol, children in entries:
        kind = symbol_kind(symbol, server.client.document_symbol_kinds)
        found.append(
            lsp.SymbolInformation(server.location(extent_of(symbol)), symbol.name, kind, container_name=parent)
        )
        found += _flat(server, children, symbol.name)
    return found
