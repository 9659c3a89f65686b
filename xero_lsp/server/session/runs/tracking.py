"""A run as the server sees it: listed while it lasts, and afterwards shown on its lines."""

from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.rpc.connection import Stage
from xero_lsp.server.session.progress import WorkerProgress
from xero_lsp.server.session.runs.results import RunResults
from xero_lsp.server.session.runs.run import Outcome, Run
from xero_lsp.server.session.state import Server


async def track(
    server: Server, run_id: str, run: Run, results: RunResults | None, timeout_seconds: float | None
) -> Outcome:
    """Executes `run`. Cancelling this stops the program. Raises `WorkerError` if no process starts."""
    server.runs[run_id] = run
    refresh_lenses(server)
    try:
        with WorkerProgress(server, "Compiling", is_measured=True) as progress:
            return await run.execute(server.workers, timeout_seconds, progress.advance)
    finally:
        del server.runs[run_id]
        refresh_lenses(server)
        if results is not None:
            results.show(run.record)


def chosen_run_id(server: Server, arguments: Arguments) -> str | None:
    """The id that the client has chosen for a run of a program or of tests, if any."""
    run_id = arguments.text("runId") or None
    if run_id in server.runs or run_id in server.suites:
        arguments.refuse("runId", "different from that of each run in progress")
    return run_id


def refresh_lenses(server: Server) -> None:
    if server.client.refreshes_code_lenses and server.connection.stage is Stage.SERVING:
        server.connection.workspace_code_lens_refresh(None)
