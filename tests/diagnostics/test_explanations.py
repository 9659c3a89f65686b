"""Each page's examples do what the page says."""

import re
import sys

import pytest

from tests.support.commands import XERO, run_command, write_files, xero
from xero_core.diagnostics.codes import Code, Fault
from xero_core.diagnostics.explanations import explain
from xero_core.workspace import Workspace

FILE = re.compile(
    r"(?:^`(?P<name>[\w.]+)`(?:, saved as (?P<encoding>\S+))?:\n\n)?^```\w+\n(?P<text>.*?)^```", re.M | re.S
)
WITH_TWO_GIGABYTES = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh"]


def write_example(folder, code, heading):
    """The example's `main.xe`, written with its other files."""
    sections = dict(section.split("\n", 1) for section in explain(code).split("\n## "))
    files = {
        file["name"] or "main.xe": file["text"].encode(file["encoding"] or "utf-8")
        for file in FILE.finditer(sections[heading])
    }
    write_files(folder, files)
    return folder / "main.xe"


def codes_of(file):
    workspace = Workspace()
    found = [diagnostic for report in workspace.check(file).values() for diagnostic in report]
    return {diagnostic.code for diagnostic in found or workspace.program(file).errors}


@pytest.mark.parametrize("code", [code for code in Code if code is not Code.UNDEFINED_SYMBOL])
def test_the_wrong_example_has_that_diagnostic_alone(code, tmp_path):
    assert codes_of(write_example(tmp_path, code, "Wrong")) == {code}


def test_the_example_of_a_missing_symbol_fails_only_when_run(tmp_path):
    wrong = write_example(tmp_path / "wrong", Code.UNDEFINED_SYMBOL, "Wrong")
    assert codes_of(wrong) == set()
    outcome = xero("run", wrong)
    assert (outcome.returncode, "error[undefined-symbol]" in outcome.stderr) == (1, True), outcome.stderr
    outcome = xero("run", write_example(tmp_path / "right", Code.UNDEFINED_SYMBOL, "Right"))
    assert (outcome.returncode, outcome.stderr) == (0, "")


@pytest.mark.parametrize("code", sorted({*Code, *Fault}))
def test_the_right_example_is_clean(code, tmp_path):
    assert codes_of(write_example(tmp_path, code, "Right")) == set()


@pytest.mark.parametrize("fault", Fault)
def test_the_wrong_example_faults_and_the_right_one_runs(fault, tmp_path):
    if fault is Fault.OUT_OF_MEMORY and sys.platform != "linux":
        pytest.skip("needs a limit on memory")
    wrong = write_example(tmp_path / "wrong", fault, "Wrong while running" if fault in list(Code) else "Wrong")
    assert codes_of(wrong) == set()
    limit = WITH_TWO_GIGABYTES if fault is Fault.OUT_OF_MEMORY else []
    outcome = run_command([*limit, *XERO, "run", wrong], cwd=wrong.parent)
    assert (outcome.returncode, f"runtime error[{fault}]" in outcome.stderr) == (101, True), outcome.stderr
    outcome = xero("run", write_example(tmp_path / "right", fault, "Right"), cwd=tmp_path / "right")
    assert (outcome.returncode, outcome.stderr) == (0, "")


@pytest.mark.parametrize("code", ["", "no-such-code", "../explanations/syntax"])
def test_an_unknown_code_has_no_page(code):
    assert explain(code) is None
