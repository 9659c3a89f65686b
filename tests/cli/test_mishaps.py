"""Full disks, closed streams and scarce memory."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import XERO, run_command, write_files, xero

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


def test_llvm_running_out_of_memory():
    program = """
import ctypes
from xero_core.backend import llvm
operator_new = llvm.binding.ffi.lib._lib._Znwm
with llvm.Compilation("", llvm.PORTABLE_CPU, optimize=False):
    operator_new(ctypes.c_size_t(1 << 60))
"""
    outcome = run_command([sys.executable, "-c", program])
    assert (outcome.returncode, outcome.stderr) == (1, "error: the compiler ran out of memory\n")


def test_help_that_cannot_be_written_unbuffered():
    outcome = run_command(["sh", "-c", 'exec "$@" --help > /dev/full', "sh", *XERO], env={"PYTHONUNBUFFERED": "1"})
    assert outcome.returncode == 1 and "no space left on device" in outcome.stderr


def test_a_path_that_the_locale_cannot_spell():
    write_files(".", {"xero.project.toml": 'modules = ["源/main.xe"]', "源/main.xe": "println(1);"})
    outcome = xero("check", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert outcome.returncode == 1 and "set PYTHONUTF8=1" in outcome.stderr


def test_the_tokens_of_a_file_past_a_limit_are_not_listed():
    write_files(".", {"a.xe": "(" * 200_000})
    outcome = xero("parse", "--tokens", "a.xe")
    assert (outcome.returncode, outcome.stdout) == (1, "") and "limit-exceeded" in outcome.stderr
