import json
import os
import subprocess

import pytest

from tests.support.commands import XERO, write_files, xero

WRONG = "println(nothing);\n"
WARNED = "fn main() {\n    unused: i32 = 1;\n}\n"


def found(*arguments):
    return [(each["file"], each["code"]) for each in json.loads(xero("check", "--format", "json", *arguments).stdout)]


def test_a_clean_file_is_passed_in_silence():
    write_files(".", {"a.xe": "println(1);"})
    outcome = xero("check", "a.xe")
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "", "")
    assert found("a.xe") == []


@pytest.mark.parametrize(("text", "status", "title"), [(WRONG, 1, "error["), (WARNED, 0, "warning[")])
def test_text_goes_to_standard_error(text, status, title):
    write_files(".", {"a.xe": text})
    outcome = xero("check", "a.xe")
    assert (outcome.returncode, outcome.stdout) == (status, "")
    assert outcome.stderr.startswith(title)


@pytest.mark.parametrize(("text", "status"), [(WRONG, 1), (WARNED, 1), ("println(1);", 0)])
def test_deny_warnings_fails_on_any_diagnostic(text, status):
    write_files(".", {"a.xe": text})
    outcome = xero("check", "--deny-warnings", "a.xe")
    assert (outcome.returncode, outcome.stderr) == (status, xero("check", "a.xe").stderr)


def test_json_counts_code_points_from_1():
    write_files(".", {"a.xe": '\ufeff# one\r\nprintln("😀", nothing);'})
    outcome = xero("check", "a.xe", "--format=json")
    [record] = json.loads(outcome.stdout)
    assert "`nothing`" in record.pop("message")
    place = {"file": "a.xe", "line": 2, "column": 14, "endLine": 2, "endColumn": 21}
    assert record == place | {"severity": "error", "code": "undefined-name"}
    assert (outcome.returncode, outcome.stderr) == (1, "")


def test_a_folder_means_every_file_under_it_once():
    files = {"a.xe": "b::f();", "b.xe": "fn f() { nothing(); }", "deep/er/c.xe": WRONG, ".hidden/d.xe": WRONG}
    write_files(".", files | {"notes.txt": WRONG, "app/xero.project.toml": "colour = 1"})
    expected = [
        ("app/xero.project.toml", "invalid-project"),
        ("b.xe", "undefined-name"),
        ("deep/er/c.xe", "undefined-name"),
    ]
    assert sorted(found()) == expected


def test_a_projects_folder_means_the_project():
    write_files("app", {"xero.project.toml": 'modules = ["a.xe"]', "a.xe": WARNED, "unlisted.xe": WRONG})
    assert found("app") == [("app/a.xe", "unused-name")]


def test_flags_may_stand_between_paths_and_a_path_may_start_with_a_dash():
    write_files(".", dict.fromkeys(["a.xe", "b.xe", "-c.xe"], "println(1);"))
    assert found("a.xe", "--portable", "b.xe", "--", "-c.xe") == [
        (name, "not-portable") for name in ("a.xe", "b.xe", "-c.xe")
    ]


def test_a_missing_file_does_not_hide_the_others():
    write_files(".", {"a.xe": WARNED, "latin.xe": b"# caf\xe9"})
    outcome = xero("check", "--format", "json", "missing.xe", "a.xe")
    assert (outcome.returncode, outcome.stderr) == (1, "error: cannot read missing.xe: no such file or directory\n")
    assert [each["code"] for each in json.loads(outcome.stdout)] == ["unused-name"]
    assert found("latin.xe") == [("latin.xe", "invalid-encoding")]


@pytest.mark.posix
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured):
    write_files(".", {"a.xe": WRONG})
    screen, terminal = os.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as errors:
        subprocess.run(
            [*XERO, "check", "a.xe"], stderr=errors, env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
        )
        assert shown.read(5).startswith(b"\x1b[" if coloured else b"error")
