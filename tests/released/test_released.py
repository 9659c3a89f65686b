"""What was written against a release still gives the result that it gave then. See docs/compatibility.md."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest

import xero_core
from tests.support.commands import run_command, xero

HERE = Path(__file__).parent
COMMANDS = tomllib.loads((HERE / "results.toml").read_text(encoding="utf-8"))["commands"]


@pytest.fixture(autouse=True)
def _work_in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "files", tmp_path / "files"))


@pytest.mark.quick_code
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command["arguments"])
def test_a_command(command):
    done = xero(*command["arguments"].split(), stdin=command.get("stdin", ""))
    assert (done.returncode, done.stdout, done.stderr) == (command["status"], command["stdout"], command["stderr"])


@pytest.mark.needs("cc")
def test_a_project_builds_the_same_files():
    assert xero("survey/xero.project.toml").returncode == 0
    output = Path("survey/output/fast")
    built = {path.relative_to(output).as_posix() for path in output.rglob("*") if path.is_file()}
    assert built == {"fields", "ir/fields.ll", "obj/fields.o"}
    [expected] = [command for command in COMMANDS if command["arguments"] == "run survey"]
    done = run_command([os.fspath(output / "fields")])
    assert (done.returncode, done.stdout) == (expected["status"], expected["stdout"])


def test_the_python_api():
    place = {"file": "mistake.xe", "line": 2, "column": 14, "endLine": 2, "endColumn": 21}
    error = {**place, "severity": "error", "code": "undefined-name", "message": "cannot find name `nothing`"}
    assert xero_core.check_file("mistake.xe") == [error]
    [found] = xero_core.check_text("fn main() { _a := 1; }", portable=True)
    assert [found[key] for key in ("file", "column", "severity", "code")] == ["main.xe", 13, "warning", "not-portable"]
