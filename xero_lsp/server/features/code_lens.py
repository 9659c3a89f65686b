from lsprotocol import types as lsp

from xero_lsp.ide.entry_point import entry_point
from xero_lsp.server.handlers import handles
from xero_lsp.server.session.runs.offers import run_commands
from xero_lsp.server.session.state import Server


@handles(lsp.TEXT_DOCUMENT_CODE_LENS)
def code_lens(server: Server, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    uri = params.text_document.uri
    module = server.module(uri)
    span = entry_point(module) if module else None
    if module is None or span is None:
        return []
    commands = run_commands(server, uri, module, with_stop=server.client.refreshes_code_lenses)
    return [lsp.CodeLens(server.positions.range(span), command) for command in commands]
