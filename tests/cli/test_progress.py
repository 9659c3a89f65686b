import queue
import sys

import pytest

from tests.support.commands import write_files
from tests.support.terminal import Terminal
from xero_core.cli import progress

IMPATIENT_XERO = """
from xero_core.cli import main, progress
progress._SECONDS_BEFORE_LINE = 0
main()
"""


def screen_of(output):
    """The lines that are left on a terminal."""
    lines = []
    for written in output.split("\n"):
        line = ""
        for piece in written.split("\r"):
            line = piece + line[len(piece) :]
        lines.append(line.rstrip())
    return lines


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("arguments", "activity", "first_line"),
    [
        (["run", "-O2", "a.xe"], "compiling", "1"),
        (["build", "-O0", "a.xe"], "linking", "built a"),
        (["check", "a.xe", "absent.xe"], "checking", "error: cannot read absent.xe: no such file or directory"),
    ],
)
def test_the_line_is_erased_before_any_output(arguments, activity, first_line):
    write_files(".", {"a.xe": "println(1);"})
    with Terminal(sys.executable, "-c", IMPATIENT_XERO, *arguments) as terminal:
        output = terminal.rest()
    assert f"\r{activity}" in output
    assert screen_of(output) == [first_line, ""]


def test_without_a_terminal_only_a_notice_is_given_and_only_for_long_work(monkeypatch):
    told = queue.Queue()
    monkeypatch.setattr(progress.os, "isatty", lambda _: False)
    monkeypatch.setattr(progress, "tell", told.put)
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_NOTICE", 3600)
    with progress.showing_progress("linking", "be patient"):
        pass
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_NOTICE", 0)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_NOTICES", 0.01)
    with progress.showing_progress("compiling"):
        pass
    assert told.empty()
    with progress.showing_progress("linking", "be patient"):
        assert told.get() == "be patient"
        assert told.get().startswith("still linking")
