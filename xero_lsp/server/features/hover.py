from lsprotocol import types as lsp

from xero_lsp.ide.hover import hover_at
from xero_lsp.server.convert.markup import markup
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_HOVER)
def hover(server: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    cursor = server.cursor(params.text_document, params.position)
    found = hover_at(*cursor) if cursor else None
    if found is None:
        return None
    contents = markup(server.client.hover_format, found.code, found.note, found.documentation)
    return lsp.Hover(contents, server.positions.range(found.span))
