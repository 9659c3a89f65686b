"""Every program in `tests/programs` in a process that stays, and samples as commands and as executables."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.programs import run as programs
from tests.support.conformance import CASES, RUNNABLE, case_name
from tests.windows.processes import XERO_EXE


class Batch:
    """Stands in for `programs.call`. The process is started again if a program has ended it."""

    def __init__(self):
        self._process = None

    def call(self, command, folder, stdin=b""):
        if self._process is None or self._process.poll() is not None:
            script = Path(__file__).with_name("batch.py")
            self._process = subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        watchdog = threading.Timer(programs.TIMEOUT_SECONDS, self.close)
        watchdog.start()
        try:
            pickle.dump((command, str(folder), stdin), self._process.stdin)
            self._process.stdin.flush()
            return subprocess.CompletedProcess(command, *pickle.load(self._process.stdout))
        except EOFError:
            pytest.fail(f"the process ended with status {self._process.wait():#x}")
        finally:
            watchdog.cancel()

    def close(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()


@pytest.fixture(scope="session")
def batch():
    batch = Batch()
    yield batch
    batch.close()


@pytest.mark.parametrize(
    ("mode", "case"),
    [
        pytest.param(mode, case, id=f"{mode}-{case_name(case)}")
        for mode, cases in (("O0", CASES), ("O2", RUNNABLE))
        for case in cases
    ],
)
def test_in_a_batch(batch, mode, case, monkeypatch):
    monkeypatch.setattr(programs, "call", batch.call)
    assert programs.judge([], mode, case) is None


@pytest.mark.parametrize("case", CASES[::30], ids=case_name)
def test_as_a_command(case):
    assert programs.judge([XERO_EXE], "O0", case) is None


@pytest.mark.parametrize("case", RUNNABLE[5::25], ids=case_name)
def test_as_an_executable(case):
    assert programs.judge([XERO_EXE], "build", case) is None
