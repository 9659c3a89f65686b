import json
from pathlib import Path

import pytest

from tests.support.commands import write_files, xero


@pytest.mark.parametrize("name", ["hello", 'in/my "项目"'])
def test_a_new_project_is_clean_and_runs(name):
    assert xero("new", name).returncode == 0
    assert xero("check", name).stderr == ""
    # Upstream has no tests, and takes all the rest.
    first_test_line = Path(name, "main.xe").read_text().partition("test ")[0].count("\n") + 1
    warnings = json.loads(xero("check", "--portable", "--format", "json", name).stdout)
    assert min(warning["line"] for warning in warnings) == first_test_line
    assert xero("test", name).stdout == "1 passed, 0 failed\n"
    assert xero("run", name).stdout == "Hello, world!\n"


@pytest.mark.parametrize("name", ["taken", "taken/main.xe"])
def test_nothing_is_overwritten(name):
    write_files(".", {"taken/main.xe": "mine"})
    outcome = xero("new", name)
    assert outcome.returncode == 1
    assert "already exists" in outcome.stderr
    assert [path.read_text() for path in Path("taken").iterdir()] == ["mine"]
