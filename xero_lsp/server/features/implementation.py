from lsprotocol import types as lsp

from xero_lsp.ide.implementations import implementations_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server


@handles(lsp.TEXT_DOCUMENT_IMPLEMENTATION)
def implementation(server: Server, params: lsp.ImplementationParams) -> list[lsp.Location] | None:
    cursor = server.cursor(params.text_document, params.position)
    found = implementations_at(server.workspace, *cursor) if cursor else []
    return server.locations(found) or None
