from lsprotocol import types as lsp

from xero_lsp.ide.type_definition import type_definitions_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server


@handles(lsp.TEXT_DOCUMENT_TYPE_DEFINITION)
def type_definition(server: Server, params: lsp.TypeDefinitionParams) -> list[lsp.Location] | None:
    cursor = server.cursor(params.text_document, params.position)
    found = type_definitions_at(server.workspace, *cursor) if cursor else []
    return [server.location(span) for span in found] or None
