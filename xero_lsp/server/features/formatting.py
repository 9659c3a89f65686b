"""There is one style, so the client's formatting options are not read."""

from lsprotocol import types as lsp

from xero_lsp.ide.formatting import format_module, format_range
from xero_lsp.server.handlers import handles_long
from xero_lsp.server.state import Server
from xero_lsp.server.workspace_edits import text_edits


@handles_long(lsp.TEXT_DOCUMENT_FORMATTING)
def formatting(server: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    module = server.module(params.text_document.uri)
    return None if module is None else text_edits(server, module.source, format_module(module))


@handles_long(lsp.TEXT_DOCUMENT_RANGE_FORMATTING)
def range_formatting(server: Server, params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit] | None:
    module = server.module(params.text_document.uri)
    if module is None:
        return None
    source, start, end = server.positions.span(module.source, params.range)
    return text_edits(server, source, format_range(module, start, end))
