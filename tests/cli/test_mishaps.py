"""Full disks, closed streams and scarce memory."""

import os
import resource
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import XERO, write_files, xero

WRITERS = ["--help", "check --format json a.xe", "fmt -", "fmt --check a.xe", "ir a.xe", "parse a.xe", "run a.xe"]


@pytest.fixture(autouse=True)
def _a_program(_work_in_an_empty_folder):
    write_files(".", {"a.xe": "println( 1 );\n"})


def in_shell(command):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    outcome = subprocess.run(["sh", "-c", f'exec "$@" {command}', "sh", *XERO], env=environment, capture_output=True)
    return outcome.returncode, outcome.stdout.decode(), outcome.stderr.decode().lower()


def with_limit(kind, size, *arguments):
    def limit():
        resource.setrlimit(kind, (size, size))

    outcome = subprocess.run([*XERO, *arguments], preexec_fn=limit, capture_output=True, text=True)
    return outcome.returncode, outcome.stderr


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_standard_output_is_named(command):
    message = "error: cannot write to standard output: no space left on device\n"
    assert in_shell(f"{command} < a.xe > /dev/full") == (1, "", message)


@pytest.mark.parametrize("redirection", ["2> /dev/full", "2>&-"])
def test_without_standard_error_the_output_and_status_stand(redirection):
    write_files(".", {"wrong.xe": "x := ;"})
    assert in_shell(f"fmt - < wrong.xe {redirection}") == (1, "x := ;", "")
    assert in_shell(f"explain nothing {redirection}") == (2, "", "")


def test_closed_streams_are_empty():
    assert in_shell("fmt - <&- >&-") == (0, "", "")


def test_a_project_that_cannot_be_written_can_be_made_later():
    assert with_limit(resource.RLIMIT_FSIZE, 10, "new", "app") == (1, "error: cannot write `app`: file too large\n")
    assert xero("new", "app").returncode == 0


@pytest.mark.needs("cc")
def test_a_build_that_cannot_be_written_keeps_the_older_outputs():
    def outputs():
        return {path: path.read_bytes() for path in Path("build").rglob("*") if path.is_file()}

    write_files(".", {"xero.project.toml": ""})
    assert xero("build").returncode == 0
    older = outputs()
    status, message = with_limit(resource.RLIMIT_FSIZE, 100, "build")
    assert (status, outputs()) == (1, older)
    assert message.startswith("error: cannot write") and message.endswith("file too large\n")


@pytest.mark.parametrize("command", ["check", "fmt", "parse", "run"])
def test_too_little_memory_for_the_source(command):
    text = "println( 1 );\n" * 500_000
    write_files(".", {"a.xe": text})
    assert with_limit(resource.RLIMIT_AS, 100 << 20, command, "a.xe") == (1, "error: the compiler ran out of memory\n")
    assert Path("a.xe").read_text() == text


def test_too_little_memory_to_load_llvm():
    assert with_limit(resource.RLIMIT_AS, 100 << 20, "ir", "a.xe") == (1, "error: the compiler ran out of memory\n")
