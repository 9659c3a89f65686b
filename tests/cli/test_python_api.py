import json
import sys

import pytest

import xero_core
from tests.support.commands import run_command, write_files, xero


def test_checking_a_file_gives_what_the_command_prints():
    write_files(".", {"a.xe": "b::f();", "b.xe": "fn f() { nothing(); }"})
    found = xero_core.check_file("a.xe")
    assert [(each["file"], each["code"]) for each in found] == [("b.xe", "undefined-name")]
    assert found == json.loads(xero("check", "--format", "json", "a.xe").stdout)


def test_checking_text():
    assert xero_core.check_text("\ufeffprintln(xero::math::abs(1));") == []
    assert [each["code"] for each in xero_core.check_text("println(1);", portable=True)] == ["not-portable"]


def test_a_missing_file():
    with pytest.raises(FileNotFoundError):
        xero_core.check_file("missing.xe")


def test_importing_the_package_imports_nothing_else():
    script = "import os, sys; before = set(sys.modules); import xero_core; print(*set(sys.modules) - before)"
    assert run_command([sys.executable, "-c", script]).stdout == "xero_core\n"
