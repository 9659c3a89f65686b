"""Formatting a document or a range. There is one style, so the client's options are not read."""

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.ide.shared.show.place_names import place_of
from xero_lsp.server.handlers import handles_long
from xero_lsp.server.session.state import FormattingRefusal, Server
from xero_lsp.server.session.workspace_edits import text_edits


@handles_long(lsp.TEXT_DOCUMENT_FORMATTING)
def formatting(server: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    from xero_lsp.ide.formatting import format_module

    module = server.module(params.text_document.uri)
    if module is None:
        return None
    _explain_refusal(server, params.text_document.uri, module)
    return text_edits(server, module.source, format_module(module))


@handles_long(lsp.TEXT_DOCUMENT_RANGE_FORMATTING)
def range_formatting(server: Server, params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit] | None:
    from xero_lsp.ide.formatting import format_range

    module = server.module(params.text_document.uri)
    if module is None:
        return None
    _explain_refusal(server, params.text_document.uri, module)
    source, start, end = server.positions.span(module.source, params.range)
    return text_edits(server, source, format_range(module, start, end))


def _explain_refusal(server: Server, uri: str, module: Module) -> None:
    """Tell the user if a syntax error prevents formatting. Saves and pastes format too, so each error is named once,
    and again only for a second request with no edit in between, which must come from a person."""
    from xero_core.format import syntax_errors

    document = server.documents.find(uri)
    if document is None:
        return
    last = server.formatting_refusals.pop(document, None)
    errors = syntax_errors(module.tree)
    if not errors:
        return
    first, source = errors[0], module.source
    refusal = FormattingRefusal(document.version, (first.message, source.line_text(source.line_of(first.span.start))))
    server.formatting_refusals[document] = refusal
    if last is None or last.mistake != refusal.mistake or last.version == refusal.version:
        reason = f"Not formatted, because of a syntax error at {place_of(first.span)}: {first.message}"
        server.show_message(lsp.MessageType.Warning, reason)
