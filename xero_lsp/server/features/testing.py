"""Listing tests, and running them with or without coverage."""

from uuid import uuid4

from lsprotocol import types as lsp

from xero_core.backend.testing.verdicts import Case, Report, Verdict
from xero_core.backend.worker.client import WorkerError
from xero_core.backend.worker.protocol import SuiteRequest
from xero_core.bulk_work import bulk_work
from xero_lsp.server.handlers import command, handles
from xero_lsp.server.rpc.arguments import Arguments
from xero_lsp.server.rpc.connection import RequestFailed
from xero_lsp.server.session.progress import WorkerProgress
from xero_lsp.server.session.runs.tracking import chosen_run_id, refresh_lenses
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.testing.listing import memberships_of
from xero_lsp.server.session.testing.offers import COVERAGE, TEST
from xero_lsp.server.session.testing.records import coverage_records, progress_record, verdict_record
from xero_lsp.server.session.testing.results import SuiteResults
from xero_lsp.server.session.testing.selection import modules_of, selection_of
from xero_lsp.server.session.testing.suite import Suite
from xero_lsp.server.session.testing.summary import summary, transcript

_LIST = "xero/tests"
_PROGRESS = "xero/testProgress"


@handles(_LIST)
async def list_tests(server: Server, params: object) -> list[dict[str, object]]:
    uri = Arguments(_LIST, {} if params is None else params).text("uri")
    if uri is None:
        return await server.catalogue.of_workspace()
    return server.catalogue.of_uri(uri)


@command(TEST)
async def run_tests(server: Server, arguments: Arguments) -> list[dict[str, object]]:
    report = await _run(server, arguments, counts_lines=False)
    return [verdict_record(server.documents, verdict) for verdict in report.verdicts]


@command(COVERAGE)
async def measure_coverage(server: Server, arguments: Arguments) -> dict[str, object]:
    report = await _run(server, arguments, counts_lines=True)
    return {
        "tests": [verdict_record(server.documents, verdict) for verdict in report.verdicts],
        "coverage": coverage_records(server.documents, report),
    }


async def _run(server: Server, arguments: Arguments, counts_lines: bool) -> Report:
    run_id = chosen_run_id(server, arguments)
    # The worker will read the disk as it is now.
    server.notice_disk_changes()
    with bulk_work():
        memberships = memberships_of(server.workspace)
        files, only = selection_of(arguments, server.documents, memberships)
        modules = [module for file in files for module in modules_of(file, memberships)]
    optimize = arguments.flag("optimize")
    request = SuiteRequest(files, server.documents.texts(), only or None, optimize, counts_lines=counts_lines)
    if seconds := arguments.positive_number("timeoutSeconds"):
        request = request._replace(timeout_seconds=seconds)

    def on_event(event: Case | Verdict) -> None:
        if run_id is not None and key in server.suites:
            server.connection.notify(_PROGRESS, {"runId": run_id, **progress_record(server.documents, event)})

    key = run_id or str(uuid4())
    suite = Suite(request, [*files, *modules], on_event)
    await _track(server, key, suite, SuiteResults(server, modules, memberships))
    if run_id is None:
        report = suite.report
        kind = lsp.MessageType.Error if any(each.failure for each in report.verdicts) else lsp.MessageType.Info
        server.show_output(kind, summary(report, suite.is_stopped), transcript(report, suite.is_stopped))
    return suite.report


async def _track(server: Server, run_id: str, suite: Suite, results: SuiteResults) -> None:
    """Executes `suite`, which is listed while it lasts, and afterwards shown on its lines, however it ends."""
    server.suites[run_id] = suite
    refresh_lenses(server)
    try:
        with WorkerProgress(server, "Compiling", is_measured=True) as progress:
            await suite.execute(server.workers, progress.advance)
    except WorkerError as error:
        raise RequestFailed(str(error)) from error
    finally:
        del server.suites[run_id]
        refresh_lenses(server)
        results.show(suite.report)
