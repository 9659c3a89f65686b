from xero_core.backend.worker_client import WorkerError
from xero_core.backend.worker_protocol import EmitRequest
from xero_lsp.server.arguments import Arguments
from xero_lsp.server.connection import RequestFailed
from xero_lsp.server.handlers import command
from xero_lsp.server.state import Server


@command("xero.emitIr")
async def emit_ir(server: Server, arguments: Arguments) -> dict[str, object]:
    file = server.documents.use(arguments.required_text("uri"))
    format = arguments.text("format")
    if format not in (None, "llvm", "asm"):
        arguments.refuse("format", '"llvm" or "asm"')
    request = EmitRequest(file, server.documents.texts(), bool(arguments.flag("optimize")), assembly=format == "asm")
    try:
        listing = await server.workers.emit(request)
    except WorkerError as error:
        raise RequestFailed(str(error)) from error
    return {"text": listing.text, "lines": listing.lines}
