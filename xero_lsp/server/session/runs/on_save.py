"""Running a saved document's program for its results alone: with no input, no message and a time limit."""

import logging
from uuid import uuid4

from xero_core.backend.worker.client import WorkerError
from xero_core.backend.worker.protocol import RunRequest
from xero_core.source import FileId
from xero_lsp.server.session.runs.results import RunResults
from xero_lsp.server.session.runs.run import Run
from xero_lsp.server.session.runs.tracking import track
from xero_lsp.server.session.state import Server

_TIMEOUT_SECONDS = 10

_logger = logging.getLogger(__name__)


async def run_on_save(server: Server, file: FileId) -> None:
    results = RunResults.of(server, file)
    if results is None:
        return
    family = f"on save of {results.entry_file}\n"
    for run_id, earlier in server.runs.items():
        if run_id.startswith(family):
            earlier.stop()
    run = Run(RunRequest(file, server.documents.texts()), live=None)
    run.close_input()
    try:
        await track(server, f"{family}{uuid4()}", run, results, _TIMEOUT_SECONDS)
    except WorkerError as error:
        _logger.warning("cannot run %s on saving: %s", file, error)
