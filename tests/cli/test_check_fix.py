"""`xero check --fix`, through the entry that the installed command has."""

import os
import sys
from pathlib import Path

import pytest

from tests.support.commands import run_command, write_files, xero

UNUSED = "use xero::math;\n"
FUNCTION = "fn f() {}\n"


def fix(*arguments):
    return run_command([sys.executable, "-P", "-m", "xero_lsp.command", "check", "--fix", *arguments])


def test_it_fixes_the_named_file_alone_and_reports_what_is_left():
    write_files(".", {"a 中.xe": "\ufeffuse xero::os;\r\n# 好\r\nb::f()\r\n", "b.xe": UNUSED + FUNCTION})
    outcome = fix("a 中.xe")
    assert Path("a 中.xe").read_bytes().decode() == "\ufeff# 好\r\nb::f();\r\n"
    assert Path("b.xe").read_text() == UNUSED + FUNCTION
    assert outcome.returncode == 0 and outcome.stderr.startswith("fixed `a 中.xe`\nwarning[unused-name]")
    assert sorted(os.listdir()) == ["a 中.xe", "b.xe"]


def test_a_project_is_fixed_within_its_folder_and_never_in_the_library():
    kept = ["outside.xe", "app/unlisted.xe", "app/xero/io.xe"]
    project = 'modules = ["main.xe", "src/util.xe", "../outside.xe"]\npackages = ["geo", "xero"]'
    write_files(".", dict.fromkeys([*kept, "app/src/util.xe", "app/geo/plane.xe"], UNUSED + FUNCTION))
    write_files("app", {"xero.project.toml": project, "main.xe": "println(nothing);", "xero/math.xe": ""})
    write_files("app", {"geo/xero.package.toml": "", "xero/xero.package.toml": ""})
    assert fix("app", "app/xero/io.xe", "missing.xe").returncode == 1
    assert [Path(name).read_text() for name in kept] == [UNUSED + FUNCTION] * 3
    assert Path("app/src/util.xe").read_text() == Path("app/geo/plane.xe").read_text() == FUNCTION


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_out_of_the_folder_is_followed_only_if_it_is_named():
    write_files(".", {"real.xe": UNUSED, "app/bad.xe": b"\xff"})
    Path("app/link.xe").symlink_to("../real.xe")
    assert fix("app").returncode == 1 and Path("real.xe").read_text() == UNUSED
    assert fix("app/link.xe").returncode == 0 and Path("real.xe").read_text() == ""
    assert Path("app/link.xe").is_symlink()


@pytest.mark.parametrize("arguments", [["--fix"], ["--fix", "--watch"]])
def test_the_compiler_alone_does_not_fix_and_nothing_fixes_while_watching(arguments):
    outcome = xero("check", *arguments)
    assert outcome.returncode == 2 and "--fix" in outcome.stderr
