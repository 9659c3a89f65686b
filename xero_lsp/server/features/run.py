"""Running a document, typing into its program, and stopping it or its tests."""

from uuid import uuid4

from lsprotocol import types as lsp

from xero_core.backend.worker.client import WorkerError
from xero_core.backend.worker.protocol import RunRequest
from xero_core.diagnostics.rendering import display_name
from xero_lsp.server.convert import uris
from xero_lsp.server.handlers import command, handles
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.rpc.connection import RequestFailed
from xero_lsp.server.session.runs.faults import failure_fields
from xero_lsp.server.session.runs.live import RUN_INPUT, LiveOutput
from xero_lsp.server.session.runs.offers import RUN, RUN_WITH_LINE_COUNTS, STOP
from xero_lsp.server.session.runs.results import RunResults
from xero_lsp.server.session.runs.run import Run
from xero_lsp.server.session.runs.summary import summary, transcript
from xero_lsp.server.session.runs.tracking import chosen_run_id, track
from xero_lsp.server.session.state import Server


@command(RUN)
async def run_document(server: Server, arguments: Arguments) -> dict[str, object]:
    return await _run(server, arguments, _request(server, arguments))


@command(RUN_WITH_LINE_COUNTS)
async def run_with_line_counts(server: Server, arguments: Arguments) -> dict[str, object]:
    return await _run(server, arguments, _request(server, arguments)._replace(counts_lines=True))


async def _run(server: Server, arguments: Arguments, request: RunRequest) -> dict[str, object]:
    stdin = arguments.text("stdin")
    timeout_seconds = arguments.positive_number("timeoutSeconds")
    run_id = chosen_run_id(server, arguments) or str(uuid4())

    live = LiveOutput(server.connection, run_id) if server.client.live_runs else None
    run = Run(request, live)
    if live is not None:
        live.announce(arguments.required_text("uri"))
    if stdin is not None or live is None:
        run.write_input(stdin or "")
        run.close_input()
    try:
        outcome = await track(server, run_id, run, RunResults.of(server, run.file), timeout_seconds)
    except WorkerError as error:
        raise RequestFailed(str(error)) from error

    if live is None:
        kind = lsp.MessageType.Error if outcome.exit_code else lsp.MessageType.Info
        name = display_name(uris.file_of(arguments.required_text("uri")))
        server.show_output(kind, summary(name, outcome), transcript(name, outcome))
    return {
        "exitCode": outcome.exit_code,
        "stdout": outcome.stdout,
        "stderr": outcome.stderr,
        "truncated": outcome.is_truncated,
        **failure_fields(server, run.record),
    }


@command(STOP)
async def stop(server: Server, arguments: Arguments) -> None:
    documents = server.documents
    identity = documents.identity_of(documents.use(arguments.required_text("uri")))
    only_id = arguments.text("runId")
    for run_id, run in server.runs.items():
        if documents.identity_of(run.file) == identity and only_id in (None, run_id):
            run.stop()
    for run_id, suite in server.suites.items():
        if run_id == only_id or (only_id is None and identity in map(documents.identity_of, suite.files)):
            suite.stop()


@handles(RUN_INPUT)
def run_input(server: Server, params: object) -> None:
    arguments = Arguments(RUN_INPUT, params)
    run = server.runs.get(arguments.required_text("runId"))
    if run is None:
        return
    run.write_input(arguments.text("text") or "")
    if arguments.flag("end"):
        run.close_input()


def _request(server: Server, arguments: Arguments) -> RunRequest:
    file = server.documents.use(arguments.required_text("uri"))
    program_arguments = arguments.texts("args")
    if not all(map(uris.system_takes, program_arguments)):
        arguments.refuse("args", "free of NUL characters and of halves of surrogate pairs")
    return RunRequest(file, server.documents.texts(), program_arguments, arguments.flag("optimize"))
