"""What all the subcommands share: help, wrong calls, missing files, interruptions and what they import."""

import os
import signal
import subprocess

import pytest

from tests.support.commands import XERO, write_files, xero
from xero_core.version import VERSION

COMMANDS = ["run", "build", "check", "ir", "fmt", "parse", "explain", "new"]


def test_version(pytestconfig):
    outcome, form = xero("--version"), " (compiled)" if pytestconfig.getoption("--compiled") else ""
    assert (outcome.returncode, outcome.stdout) == (0, f"xero {VERSION}{form}\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    assert f"\n  {command} " in xero("--help").stdout
    assert xero(command, "--help").stdout.startswith(f"usage: xero {command} ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "a command is required"),
        (["chek", "a.xe"], "did you mean `check`?"),
        (["-O2", "run"], "the command comes first"),
        (["--colour"], "--colour"),
        (["xero.project.toml", "b.xe"], "b.xe"),
        (["-O2", "a.xe"], "-O2"),
        (["run", "-O3", "a.xe"], "-O3"),
        (["check", "--format", "xml"], "xml"),
        (["parse"], "FILE"),
        (["xero.project.toml", "--ast"], "diag.print_ast"),
    ],
)
def test_a_wrong_call(arguments, message):
    outcome = xero(*arguments)
    assert (outcome.returncode, outcome.stdout) == (2, "")
    assert message in outcome.stderr


@pytest.mark.parametrize("command", [["run"], ["build"], ["check"], ["ir"], ["parse"], []])
def test_a_missing_file(command):
    outcome = xero(*command, "missing.xe")
    assert (outcome.returncode, outcome.stderr) == (1, "error: cannot read missing.xe: no such file or directory\n")


def test_a_current_folder_that_is_gone(tmp_path):
    tmp_path.rmdir()
    assert xero("check").stderr == "error: the current folder no longer exists\n"


def test_a_folder_that_is_no_project():
    outcome = xero("run")
    assert outcome.returncode == 1
    assert "the current folder has no `xero.project.toml`" in outcome.stderr


@pytest.mark.parametrize("arguments", [["explain", "syntax"], ["--help"]])
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with open(writer) as pipe:
        outcome = subprocess.run([*XERO, *arguments], stdout=pipe, stderr=subprocess.PIPE, env=buffered)
    assert (outcome.returncode, outcome.stderr) == (141, b"")


def test_ctrl_c_while_compiling():
    os.mkfifo("a.xe")
    with (
        subprocess.Popen(
            [*XERO, "parse", "a.xe"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        open("a.xe", "w"),  # Opens once the command is reading.
    ):
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"error: interrupted\n", -signal.SIGINT)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--version"], {"xero_core.workspace", "xero_core.diagnostics"}),
        (["check", "a.xe"], {"llvmlite", "parsimonious", "pygls", "xero_core.codegen"}),
        (["run", "a.xe"], {"asyncio", "parsimonious", "pygls"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unwanted):
    write_files(".", {"a.xe": "println(1);"})
    report = xero(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "xero_core.cli.console" in imported
    assert imported & unwanted == set()
