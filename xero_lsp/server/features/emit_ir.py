from contextlib import suppress

from xero_core.backend.worker.client import WorkerError
from xero_core.backend.worker.protocol import EmitRequest
from xero_core.source import FileId
from xero_core.workspace import UnreadableFile
from xero_lsp.server.handlers import command
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.rpc.connection import RequestFailed
from xero_lsp.server.session.state import Server


@command("xero.emitIr")
async def emit_ir(server: Server, arguments: Arguments) -> dict[str, object]:
    uri = arguments.required_text("uri")
    file = server.documents.use(uri)
    format = arguments.text("format")
    if format not in (None, "llvm", "asm"):
        arguments.refuse("format", '"llvm" or "asm"')
    if server.client.hears_of_changed_files and server.documents.find(uri) is None:
        _watch_program(server, file)
    request = EmitRequest(file, server.documents.texts(), bool(arguments.flag("optimize")), assembly=format == "asm")
    try:
        listing = await server.workers.emit(request)
    except WorkerError as error:
        raise RequestFailed(str(error)) from error
    return {"text": listing.text, "lines": listing.lines}


def _watch_program(server: Server, file: FileId) -> None:
    """Only files that the server has read are watched, and it may have read none for a file that is not open."""
    with suppress(UnreadableFile):
        server.workspace.check(file)
