"""A run as the server sees it: listed while it lasts, and afterwards shown on its lines."""

from xero_lsp.server.rpc.connection import Stage
from xero_lsp.server.session.runs.results import Recording
from xero_lsp.server.session.runs.run import Outcome, Run
from xero_lsp.server.session.state import Server


async def track(
    server: Server, run_id: str, run: Run, recording: Recording | None, timeout_seconds: float | None
) -> Outcome:
    """Cancelling this stops the program. Raises `WorkerError` if no process starts."""
    server.runs[run_id] = run
    _refresh_lenses(server)
    stderr = ""
    try:
        outcome = await run.execute(server.workers, timeout_seconds, recording.path if recording else None)
        stderr = outcome.stderr
    finally:
        del server.runs[run_id]
        _refresh_lenses(server)
        if recording is not None:
            recording.finish(stderr)
    return outcome


def _refresh_lenses(server: Server) -> None:
    if server.client.refreshes_code_lenses and server.connection.stage is Stage.SERVING:
        server.connection.workspace_code_lens_refresh(None)
