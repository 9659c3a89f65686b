from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.ide.selection import selections_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_SELECTION_RANGE)
def selection_ranges(server: Server, params: lsp.SelectionRangeParams) -> list[lsp.SelectionRange] | None:
    module = server.module(params.text_document.uri)
    return [_chain(server, module, position) for position in params.positions] if module else None


def _chain(server: Server, module: Module, position: lsp.Position) -> lsp.SelectionRange:
    *inner, whole = selections_at(module, server.positions.offset(module.source, position))
    chain = lsp.SelectionRange(server.positions.range(whole))
    for span in reversed(inner):
        chain = lsp.SelectionRange(server.positions.range(span), chain)
    return chain
