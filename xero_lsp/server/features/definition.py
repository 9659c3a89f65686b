from lsprotocol import types as lsp

from xero_lsp.ide.definition import definitions_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server


@handles(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(server: Server, params: lsp.DefinitionParams) -> list[lsp.Location] | None:
    cursor = server.cursor(params.text_document, params.position)
    return [server.location(span) for span in definitions_at(server.workspace, *cursor)] or None if cursor else None
