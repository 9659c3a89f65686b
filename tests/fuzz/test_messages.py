"""The quick, seeded version of `python -m tests.fuzz` for the adapter and the server, and what that has found."""

import sys
from pathlib import Path

import pytest

from tests.support.commands import run_command
from tests.support.dap_client import Debugger, Failed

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
