"""Each example has just the diagnostics that it marks, and prints what its page shows."""

import re
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, examples_on
from tests.support.commands import write_files, xero
from xero_core import check_file

# The examples of diagnostics.md are those of the explanations, which tests/diagnostics tries.
EXAMPLES = [example for page in PAGES if page.name != "diagnostics.md" for example in examples_on(page)]
RUNNABLE = [example for example in EXAMPLES if example.output is not None or example.marks("fault")]
FAULT = re.compile(r"^(\S+):(\d+):\d+: runtime error\[([a-z-]+)\]", re.M)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.place)
def test_diagnostics(example, tmp_path):
    write_files(tmp_path, example.files)
    found = check_file(tmp_path / "main.xe")
    places = {(Path(one["file"]).name, one["line"], one["severity"], one["code"]) for one in found}
    assert places == example.marks("error", "warning"), found


@pytest.mark.parametrize("example", RUNNABLE, ids=lambda example: example.place)
def test_output(example, tmp_path):
    write_files(tmp_path, example.files)
    outcome = xero("run", "-O0", "main.xe", cwd=tmp_path, stdin=example.files.get("input.txt", ""))
    faults = {(name, int(line), "fault", code) for name, line, code in FAULT.findall(outcome.stderr)}
    assert (outcome.returncode, faults) == (101 if faults else 0, example.marks("fault")), outcome.stderr
    assert outcome.stdout == (example.output or "")
