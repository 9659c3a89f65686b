"""The commands `xero.explain`, `xero.emitIr` and `xero.optimizerNotes`. Those that run a program are in `run.py`."""

from contextlib import suppress

from lsprotocol import types as lsp

from xero_core.backend.listing.results import Note
from xero_core.backend.worker.client import WorkerError
from xero_core.backend.worker.protocol import EmitRequest, NotesRequest
from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.explanations import explain
from xero_core.source import FileId
from xero_core.workspace import UnreadableFile
from xero_lsp.server.handlers import command
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.rpc.connection import RequestFailed
from xero_lsp.server.session.insights.actions import OPTIMIZER_NOTES
from xero_lsp.server.session.insights.labels import note_label
from xero_lsp.server.session.insights.source_snapshot import SourceSnapshot
from xero_lsp.server.session.insights.store import Insight
from xero_lsp.server.session.progress import WorkerProgress
from xero_lsp.server.session.state import Server

_MOST_LISTED = 20


@command("xero.explain")
async def explain_code(_: Server, arguments: Arguments) -> dict[str, str] | None:
    page = explain(arguments.required_text("code"))
    return None if page is None else {"markdown": page}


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
        with WorkerProgress(server, "Generating assembly" if request.assembly else "Generating IR"):
            listing = await server.workers.emit(request)
    except WorkerError as error:
        raise RequestFailed(str(error)) from error
    return {"text": listing.text, "lines": listing.lines}


def _watch_program(server: Server, file: FileId) -> None:
    """Read the program of `file`, since the server watches only the files that it has read."""
    with suppress(UnreadableFile):
        server.workspace.check(file)


@command(OPTIMIZER_NOTES)
async def optimizer_notes(server: Server, arguments: Arguments) -> list[dict[str, object]]:
    module = server.module(arguments.required_text("uri"))
    if module is None:
        return []
    source = module.source
    with bulk_work():
        snapshot = SourceSnapshot.of_program(server.documents, server.workspace.program(source.file), module)
    try:
        with WorkerProgress(server, "Optimising"):
            notes = await server.workers.notes(NotesRequest(source.file, server.documents.texts()))
    except WorkerError as error:
        raise RequestFailed(str(error)) from error
    labels = [note_label(source, note) for note in notes]
    server.insights.store_notes(source.file, Insight(snapshot, {source.file: labels}, {}))
    if not server.client.refreshes_inlay_hints:
        server.show_output(lsp.MessageType.Info, _summary(notes, _MOST_LISTED), _summary(notes, len(notes)))
    return [{"line": note.line, "kind": note.kind.value, "message": note.message} for note in notes]


def _summary(notes: list[Note], most: int) -> str:
    """The notes as a message, for a client that cannot be told to fetch its hints again."""
    lines = [f"line {note.line + 1}: {note.message}" for note in notes[:most]]
    if len(notes) > most:
        lines.append(f"and {len(notes) - most} more")
    return "\n".join(lines) or "the optimiser has no notes on this file's calls and loops"
