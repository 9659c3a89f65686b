from lsprotocol import types as lsp

from xero_lsp.ide.entry_point import entry_point
from xero_lsp.server.features.run import RUN, STOP
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server


@handles(lsp.TEXT_DOCUMENT_CODE_LENS)
def code_lens(server: Server, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    uri = params.text_document.uri
    module = server.module(uri)
    span = entry_point(module) if module else None
    if span is None:
        return []
    commands = [lsp.Command(title="Run", command=RUN, arguments=[{"uri": uri}])]
    if server.client.refreshes_code_lenses and any(run.file == span.source.file for run in server.runs.values()):
        commands.append(lsp.Command(title="Stop", command=STOP, arguments=[{"uri": uri}]))
    return [lsp.CodeLens(server.positions.range(span), command) for command in commands]
