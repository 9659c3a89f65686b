from lsprotocol import types as lsp

from xero_lsp.ide.references import Access, highlights_at, references_at
from xero_lsp.server.handlers import handles, handles_long
from xero_lsp.server.state import Server

_KINDS = {
    Access.READ: lsp.DocumentHighlightKind.Read,
    Access.WRITE: lsp.DocumentHighlightKind.Write,
    Access.NEITHER: lsp.DocumentHighlightKind.Text,
}


@handles_long(lsp.TEXT_DOCUMENT_REFERENCES)
def references(server: Server, params: lsp.ReferenceParams) -> list[lsp.Location]:
    server.notice_disk_changes()
    cursor = server.cursor(params.text_document, params.position)
    found = references_at(server.workspace, *cursor, params.context.include_declaration) if cursor else []
    return server.locations(found)


@handles(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def highlights(server: Server, params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight]:
    cursor = server.cursor(params.text_document, params.position)
    found = highlights_at(server.workspace, *cursor) if cursor else []
    return [lsp.DocumentHighlight(server.positions.range(span), _KINDS[access]) for span, access in found]
