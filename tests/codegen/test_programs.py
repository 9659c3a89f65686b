"""The programs in `programs/`. Each `#>` comment gives the next line of output."""

import re
from pathlib import Path

import pytest

from tests.support.commands import run_command
from tests.support.executables import VALGRIND, build, run
from xero_core.codegen import Debug

pytestmark = [
    pytest.mark.needs("cc"),
    pytest.mark.parametrize("path", sorted(Path(__file__).with_name("programs").glob("*.xe")), ids=lambda p: p.stem),
]


def assert_prints_as_marked(outcome, source):
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert outcome.stdout.splitlines() == re.findall(r"#> (.*)", source)


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_output(path, optimize, tmp_path):
    source = path.read_text(encoding="utf-8")
    assert_prints_as_marked(run(source, tmp_path, optimize, debug=Debug.FULL), source)


@pytest.mark.needs("valgrind")
def test_memory(path, tmp_path):
    source = path.read_text(encoding="utf-8")
    assert_prints_as_marked(run_command([*VALGRIND, build(source, tmp_path)]), source)
