"""No command loses a file of the user's, or writes outside the folder that it was given."""

import os
import shutil
from argparse import ArgumentParser
from pathlib import Path

import pytest

from tests.support.commands import run_command, write_files, xero
from xero_core.cli import fmt

builds = pytest.mark.needs("cc")

PROJECT = {"xero.project.toml": "", "main.xe": "println(1);"}
MESSY, TIDY = "println( 1 );", "println(1);\n"


def everything(top="."):
    """Each entry under the folder, with a file's content or a link's target."""
    return {
        path: os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()
        for path in Path(top).rglob("*")
    }


def assert_refused(*arguments, saying, status=1):
    before = everything()
    outcome = xero(*arguments)
    assert (outcome.returncode, everything()) == (status, before)
    assert saying in outcome.stderr


@pytest.mark.parametrize(
    "content",
    [
        b"precious",
        b"",
        b"\x7fELF of another compiler, which sets XERO_LINE_BUFFERED",
        b"Notes on XERO_LINE_BUFFERED and on error: cannot write to standard output",
    ],
)
def test_a_file_that_no_build_made_is_kept(content):
    write_files(".", {"notes.xe": "println(1);", "notes": content})
    assert_refused("build", "notes.xe", saying="`notes`, which no build made; move it away, or name the executable")


@pytest.mark.parametrize("output", ["app", "obj/app.o", "ir/app.ll"])
@pytest.mark.parametrize("make", [shutil.copy, os.link, os.symlink])
def test_a_file_in_the_place_of_any_output_of_a_project_is_kept(output, make):
    write_files(".", {"mine": "precious"})
    write_files("app", PROJECT)
    path = Path("app/build/debug", output)
    path.parent.mkdir(parents=True)
    make(Path("mine").absolute(), path)
    assert_refused("build", "app", saying="which no build made")


@pytest.mark.parametrize("make", [os.mkfifo, lambda name: os.symlink("absent", name)])
def test_a_pipe_or_a_link_to_nothing_is_kept(make):
    write_files(".", {"a.xe": "println(1);"})
    make("a")
    assert_refused("build", "a.xe", saying="which no build made")


@builds
def test_a_file_that_has_taken_the_place_of_an_output_is_replaced_only_by_name():
    write_files(".", {"a.xe": "println(1);"})
    assert xero("build", "a.xe").returncode == 0
    write_files(".", {"a": "precious"})
    assert_refused("build", "a.xe", saying="which no build made")
    assert xero("build", "a.xe", "-o", "a").returncode == 0
    assert run_command(["./a"]).stdout == "1\n"


@builds
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("first", ["fn main() {}", "while (true) {}"])
def test_earlier_outputs_are_replaced_after_a_move_and_without_the_cache(first, level, tmp_path):
    write_files("old", {"xero.project.toml": 'name = "app"', "main.xe": first})
    assert xero("build", level, "old").returncode == 0
    shutil.copytree("old", "new")
    os.link("new/build/debug/app", "kept")
    write_files("new", {"main.xe": "println(2);"})
    assert xero("build", "new", env={"XDG_CACHE_HOME": str(tmp_path / "empty")}).returncode == 0
    assert run_command(["new/build/debug/app"]).stdout == "2\n"
    assert Path("kept").read_bytes() == Path("old/build/debug/app").read_bytes()


@pytest.mark.parametrize("output", ["text", "twin", "helper.o"])
def test_not_even_a_named_output_replaces_what_the_build_reads(output):
    write_files(".", {"a.xe": "b::f();", "text": "fn f() {}", "helper.o": "code"})
    os.symlink("text", "b.xe")
    os.link("a.xe", "twin")
    assert_refused("build", "a.xe", "--link", "helper.o", "-o", output, saying="source file", status=2)


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("..", None),
        ("absent/../../mine", None),
        ("../app2", None),
        ("{top}/mine", None),
        ("build", "build"),
        ("build", "build/debug"),
        ("build", "build/debug/obj"),
        ("build", "build/debug/ir"),
        ("out/..", "out"),
        ("loop/../out", "out"),
        ("..\\mine", None),
        ("C:\\mine", None),
        ("C:mine", None),
        ("\\mine", None),
        (".. /mine", None),
        (".git", None),
    ],
)
def test_a_project_builds_only_into_its_own_folder(path, link, tmp_path):
    write_files("app", PROJECT | {"xero.project.toml": f"build.path = '{path.format(top=tmp_path)}'"})
    os.mkdir("mine")
    os.symlink("loop", "app/loop")
    if link:
        Path("app", link).parent.mkdir(parents=True, exist_ok=True)
        os.symlink(tmp_path / "mine", Path("app", link))
    assert_refused("build", "app", saying="set `build.path` to a folder of the project")


def test_a_project_that_cannot_be_built_is_still_checked_and_run():
    write_files("app", PROJECT | {"xero.project.toml": 'build.path = "../out"'})
    assert_refused("build", "app", "-o", "program", saying="outside the project's folder")
    checked = xero("check", "app")
    assert (checked.returncode, checked.stderr, xero("run", "app").stdout) == (0, "", "1\n")


@pytest.mark.parametrize("settings", ["name = '../../../a'", "name = '..\\a'", "profile = '..'\n[profiles.'..']"])
def test_a_name_or_profile_is_no_path(settings):
    write_files("app", PROJECT | {"xero.project.toml": settings})
    assert_refused("build", "app", saying="must be a plain")


@builds
@pytest.mark.parametrize("path", ["inner", "../app/out", "{top}/app/out"])
def test_any_way_to_a_folder_of_the_project_will_do(path, tmp_path):
    write_files("app", PROJECT | {"xero.project.toml": f"build.path = '{path.format(top=tmp_path)}'"})
    os.symlink("out", "app/inner")
    os.symlink("app", "link")
    assert xero("build", "link").returncode == 0
    assert run_command(["app/out/debug/app"]).stdout == "1\n"


@pytest.mark.parametrize("argument", ["app", "app/xero.project.toml", "way"])
def test_formatting_a_folder_changes_nothing_outside_it(argument):
    write_files("app2", {"a.xe": MESSY, "b.xe": MESSY, "xero.package.toml": ""})
    settings = 'modules = ["main.xe", "../app2/a.xe"]\npackages = ["../app2"]'
    write_files("app", {"main.xe": MESSY, ".hidden/c.xe": MESSY, "xero.project.toml": settings})
    os.symlink("../app2/a.xe", "app/linked.xe")
    os.symlink("../app2", "app/folder")
    os.symlink(".hidden/c.xe", "app/inner.xe")
    os.link("app2/b.xe", "app/twin.xe")
    os.symlink("app", "way")
    outside = everything("app2")
    outcome = xero("fmt", argument)
    assert (outcome.returncode, everything("app2")) == (0, outside)
    assert "linked.xe`, a link that leads out of" in outcome.stderr
    assert {Path("app", name).read_text() for name in ("main.xe", "inner.xe", "twin.xe")} == {TIDY}


def test_what_is_saved_during_formatting_is_kept(monkeypatch, capsys):
    def format_while_the_user_saves(tree):
        write_files(".", {"a.xe": "println(2);"})
        return TIDY

    write_files(".", {"a.xe": MESSY})
    monkeypatch.setattr(fmt, "formatted_text", format_while_the_user_saves)
    assert fmt.main(ArgumentParser(), ["a.xe"]) == 1
    assert Path("a.xe").read_text() == "println(2);"
    assert "changed while it was being formatted" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["absent/..", "absent/../app"])
def test_a_new_project_replaces_no_file_by_a_roundabout_path(name):
    write_files(".", {"main.xe": "precious", "app/main.xe": "precious"})
    assert_refused("new", name, saying="already exists")


@pytest.mark.skipif(os.name == "nt", reason="there the executable has a suffix")
@pytest.mark.parametrize("name", ["ir", "obj"])
def test_a_project_that_is_named_like_a_folder_of_its_build(name, tmp_path):
    write_files(tmp_path, {"xero.project.toml": f'name = "{name}"', "main.xe": "println(1);"})
    outcome = xero("build", cwd=tmp_path)
    assert outcome.returncode == 1 and "set another `name`" in outcome.stderr
    assert not (tmp_path / "build").exists()
