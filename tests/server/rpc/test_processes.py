import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.commands import run_command
from tests.support.lsp_client import LspClient, ResponseError

URI = "untitled:endless"
LIVE = {"experimental": {"xeroLiveRun": True}}

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"), pytest.mark.early_workers]


def children_of(process_id):
    lists = Path(f"/proc/{process_id}/task").glob("*/children")
    return {int(child) for each in lists for child in each.read_text().split()}


def is_running(process_id):
    try:
        return "State:\tZ" not in Path(f"/proc/{process_id}/status").read_text()
    except OSError:
        return False


def wait_until_ended(process_ids):
    deadline = time.monotonic() + 30
    while any(map(is_running, process_ids)):
        assert time.monotonic() < deadline, f"some of {process_ids} live on"
        time.sleep(0.02)


def early_runners(server_id):
    """Those that the server starts by itself, shortly after `initialize`."""
    deadline = time.monotonic() + 30
    while not (found := [id for id in children_of(server_id) if "\0runner" in Path(f"/proc/{id}/cmdline").read_text()]):
        assert time.monotonic() < deadline, "no runner was started"
        time.sleep(0.02)
    return found


def start_endless_run(client, **params):
    """Gives the request's id and the worker's, once the program is in its loop."""
    client.initialize(LIVE, **params)
    client.open(URI, 'println("started"); while (true) {}')
    [worker] = early_runners(client.process.pid)
    run = client.start_command("xero.run", uri=URI)
    client.send({"id": client.expect("xero/runOutput")["id"], "result": None})
    return run, worker


@pytest.mark.parametrize(
    "end",
    [
        pytest.param(lambda client: client.notify("exit"), id="exit"),
        pytest.param(lambda client: client.process.stdin.close(), id="end of input"),
        pytest.param(lambda client: client.process.kill(), id="killed"),
    ],
)
def test_no_worker_outlives_the_server(fresh, end):
    start_endless_run(fresh)
    workers = children_of(fresh.process.pid)
    end(fresh)
    wait_until_ended([fresh.process.pid, *workers])


@pytest.mark.parametrize("is_named_by_flag", [False, True])
def test_the_server_ends_with_the_editor(is_named_by_flag):
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with editor, LspClient(*([f"--clientProcessId={editor.pid}"] if is_named_by_flag else [])) as client:
        start_endless_run(client, processId=None if is_named_by_flag else editor.pid)
        workers = children_of(client.process.pid)
        editor.communicate(b"\n")
        wait_until_ended([client.process.pid, *workers])


def test_cancelling_a_run_ends_its_worker(fresh):
    run, worker = start_endless_run(fresh)
    fresh.notify("$/cancelRequest", {"id": run})
    with pytest.raises(ResponseError):
        fresh.result(run)
    wait_until_ended([worker])


def test_shutdown_answers_a_run_and_ends_it(fresh):
    run, worker = start_endless_run(fresh)
    fresh.request("shutdown")
    with pytest.raises(ResponseError):
        fresh.result(run)
    wait_until_ended([worker])


def test_a_crash_is_reported_and_the_next_run_works(fresh):
    run, worker = start_endless_run(fresh)
    fresh.answers["xero/runOutput"] = None
    os.kill(worker, signal.SIGKILL)
    assert fresh.result(run)["exitCode"] == 128 + signal.SIGKILL
    fresh.change(URI, "println(1);")
    assert fresh.command("xero.run", uri=URI)["stdout"] == "1\n"
    assert "llvmlite" not in Path(f"/proc/{fresh.process.pid}/maps").read_text()


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ('ulimit -v 45000 && exec "$@"', 1, "error: the language server ran out of memory"),
        ('exec "$@" <&-', 2, "standard input and output must be open"),
        ('exec "$@" >&-', 2, "standard input and output must be open"),
    ],
)
def test_a_server_that_cannot_start_says_why(script, status, message):
    outcome = run_command(["sh", "-c", script, "sh", sys.executable, "-m", "xero_lsp"])
    assert outcome.returncode == status and message in outcome.stderr
