"""The quick, seeded version of `python -m tests.fuzz` for the adapter and the server, and what that has found."""

import sys
from pathlib import Path

import pytest

from tests.support.commands import run_command
from tests.support.dap_client import Debugger, Failed
from tests.support.lsp_client import LspClient, ResponseError

HALF_OF_A_PAIR = "\ud800"


@pytest.mark.parametrize(("part", "count"), [("adapter", 100), ("server", 15)])
def test_damaged_conversations(part, count):
    """In a process of its own, since each takes over the one that it is in."""
    done = run_command([sys.executable, "-m", "tests.fuzz.targets", part, str(count)], cwd=Path(__file__).parents[2])
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.posix
def test_the_adapter_refuses_a_path_that_the_system_would_not_take():
    with Debugger() as debugger, pytest.raises(Failed, match="is no path"):
        debugger.ask("setBreakpoints", source={"path": HALF_OF_A_PAIR}, lines=[1])


@pytest.mark.posix
def test_the_server_logs_no_traceback_for_what_the_system_would_not_take(tmp_path):
    uri = f"{tmp_path.as_uri()}/{HALF_OF_A_PAIR}.xe"
    with LspClient() as client:
        client.initialize()
        assert client.open(uri, "println(1);") == []
        assert client.command("xero.run", uri=uri)["stdout"] == "1\n"
        with pytest.raises(ResponseError, match="surrogate"):
            client.command("xero.run", uri=uri, args=[HALF_OF_A_PAIR])
        client.notify("xero/runInput", {"runId": 1})
        client.settle()
        assert "`runId` of `xero/runInput` must be a string" in client.log and "Traceback" not in client.log
