import os
import subprocess

import pytest

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.windows.processes import XERO_EXE, result_of

UNTIDY, TIDY = "println( 1 );\r\n", "println(1);\r\n"


def xero(*arguments, **settings):
    return result_of([XERO_EXE, *arguments], **settings)


def junction(name, target):
    subprocess.run(["cmd", "/c", "mklink", "/j", name, target], input=b"", capture_output=True)
    if not os.path.isdir(name):
        pytest.skip("junctions cannot be made here")


def test_a_new_project_runs(folder):
    assert xero("new", "你好 世界") == (0, 'Made the project `你好 世界`. Run it with: xero run "你好 世界"\n', "")
    assert b"\r" not in (folder / "你好 世界/main.xe").read_bytes()
    assert xero("run", "你好 世界\\") == (0, "Hello, world!\n", "")


def test_diagnostics_are_utf8_with_line_feeds(folder):
    write_files(folder, {"源/错.xe": 'println("汉", absent);\r\n'})
    status, _, errors = xero("check", "源")
    assert status == 1
    assert "源\\错.xe:1:14" in errors and '"汉"' in errors and "\r" not in errors


def test_a_module_is_named_as_its_file_is_however_that_is_typed(folder):
    write_files(folder, {"main.xe": "enum colour { red; } println(colour::red);"})
    assert xero("run", "MAIN.XE") == xero("MAIN.XE") == (0, "main::colour::red\n", "")


def test_wildcards_are_expanded(folder):
    write_files(folder, {"[源]/甲.xe": UNTIDY, "[源]/乙.xe": UNTIDY, "[源]/notes.txt": UNTIDY})
    assert xero("fmt", "[源]\\*.xe")[0] == xero("check", "[源]\\?.xe")[0] == 0
    texts = {file.name: file.read_bytes().decode() for file in (folder / "[源]").iterdir()}
    assert texts == {"甲.xe": TIDY, "乙.xe": TIDY, "notes.txt": UNTIDY}


def test_an_executable_with_a_dot_in_its_name_can_be_started(folder):
    write_files(folder, {"main.xe": TIDY})
    assert xero("build", "main.xe", "-o", "game-1.2")[0] == 0
    assert result_of([folder / "game-1.2.exe"]) == (0, "1\n", "")


def test_a_closed_pipe_ends_the_command_in_silence(folder):
    write_files(folder, {"long.xe": "println(1);\n" * 5000})
    pipe = subprocess.PIPE
    with subprocess.Popen([XERO_EXE, "parse", "long.xe"], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (141, b"")


def test_fmt_keeps_line_ends_and_a_file_that_is_held_open(folder):
    write_files(folder, {"源/甲.xe": "\ufeff" + UNTIDY, "源/locked.xe": UNTIDY})
    with open("源/locked.xe", "rb"):
        status, _, errors = xero("fmt", str(folder / "源").upper())
    assert status == 1 and errors.startswith("error: cannot write") and "locked.xe" in errors
    assert {file.name: file.read_bytes().decode() for file in (folder / "源").iterdir()} == {
        "甲.xe": "\ufeff" + TIDY,
        "locked.xe": UNTIDY,
    }
    assert xero("fmt", "-", stdin=UNTIDY.encode()) == (0, TIDY, "")


def test_fmt_does_not_follow_a_junction_out_of_its_folder(folder):
    write_files(folder, {"inside/a.xe": UNTIDY, "outside/b.xe": UNTIDY})
    junction("inside\\way", "outside")
    assert xero("fmt", "inside")[0] == 0
    assert [(folder / name).read_bytes().decode() for name in ("inside/a.xe", "outside/b.xe")] == [TIDY, UNTIDY]


@pytest.mark.parametrize("output", ["MAIN.XE", "main.xe.", "main.xe::$DATA"])
def test_build_does_not_write_over_a_source_by_another_spelling(folder, output):
    write_files(folder, {"main.xe": TIDY})
    status, _, errors = xero("build", "main.xe", "-o", output)
    assert (folder / "main.xe").read_bytes().decode() == TIDY
    # With `.exe` added, a name may be a harmless one.
    assert status == 0 or (errors.startswith("error: ") and "internal" not in errors)


@pytest.mark.parametrize("path", ["..\\out", "\\out", "Q:out", ".GIT\\hooks"])
def test_a_project_builds_only_into_its_own_folder(folder, path):
    write_files(folder, {"p/main.xe": TIDY, "p/xero.project.toml": f"[build]\npath = '{path}'\n"})
    status, _, errors = xero("build", "p")
    assert status == 1 and "will not build into" in errors
    assert sorted(file.name for file in folder.rglob("*")) == ["main.xe", "p", "xero.project.toml"]


def test_a_project_is_built_again_over_its_own_outputs(folder):
    write_files(folder, {"工程/main.xe": TIDY, "工程/xero.project.toml": ""})
    assert [xero("build", "工程")[0] for _ in range(2)] == [0, 0]
    (executable,) = folder.rglob("工程.exe")
    assert result_of([executable]) == (0, "1\n", "")
