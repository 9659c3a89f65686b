"""Opening, changing, saving and closing documents."""

from lsprotocol import types as lsp

from xero_lsp.server.handlers import handles
from xero_lsp.server.session.documents import edited
from xero_lsp.server.session.runs.on_save import run_on_save
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.testing.warming import warm_up_for


@handles(lsp.TEXT_DOCUMENT_DID_OPEN)
def did_open(server: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    document = server.documents.open(opened.uri, opened.version, opened.text)
    server.diagnostics.owe_push(document, unless_superseded=False)
    server.in_background(warm_up_for(server, document))
    server.notice_disk_changes()


@handles(lsp.TEXT_DOCUMENT_DID_CHANGE)
def did_change(server: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    document = server.documents.find(params.text_document.uri)
    if document is None:
        return
    source = edited(document.source, params.content_changes, server.positions)
    server.documents.update(document, params.text_document.version, source)
    server.diagnostics.owe_push(document, unless_superseded=True)
    server.in_background(warm_up_for(server, document))


@handles(lsp.TEXT_DOCUMENT_DID_SAVE)
def did_save(server: Server, params: lsp.DidSaveTextDocumentParams) -> None:
    server.notice_disk_changes()
    if server.settings.run_on_save:
        server.in_background(run_on_save(server, server.documents.use(params.text_document.uri)))


@handles(lsp.TEXT_DOCUMENT_DID_CLOSE)
def did_close(server: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    document = server.documents.find(params.text_document.uri)
    if document is None:
        return
    server.documents.close(document)
    server.diagnostics.mark_stale()
    server.notice_disk_changes()
