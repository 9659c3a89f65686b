"""Go to definition, type definition and implementation; find references, and highlight them."""

from lsprotocol import types as lsp

from xero_lsp.ide.definition import definitions_at, type_definitions_at
from xero_lsp.ide.implementations import implementations_at
from xero_lsp.ide.references import Access, highlights_at, references_at
from xero_lsp.server.handlers import handles, handles_long
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(server: Server, params: lsp.DefinitionParams) -> list[lsp.Location] | None:
    cursor = server.cursor(params.text_document, params.position)
    return [server.location(span) for span in definitions_at(server.workspace, *cursor)] or None if cursor else None


@handles(lsp.TEXT_DOCUMENT_TYPE_DEFINITION)
def type_definition(server: Server, params: lsp.TypeDefinitionParams) -> list[lsp.Location] | None:
    cursor = server.cursor(params.text_document, params.position)
    found = type_definitions_at(server.workspace, *cursor) if cursor else []
    return [server.location(span) for span in found] or None


@handles(lsp.TEXT_DOCUMENT_IMPLEMENTATION)
def implementation(server: Server, params: lsp.ImplementationParams) -> list[lsp.Location] | None:
    cursor = server.cursor(params.text_document, params.position)
    found = implementations_at(server.workspace, *cursor) if cursor else []
    return server.locations(found) or None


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
