"""What the cache saves, and that it never gives an outdated or damaged program."""

import builtins
import io
import os
import re
import subprocess
import sys
import traceback
from itertools import product

import pytest

from tests.support.commands import XERO, write_files, xero
from xero_core import disk
from xero_core.backend import launch, llvm, llvm_library, object_cache, pipeline
from xero_core.backend.errors import CompileErrors
from xero_core.workspace import Workspace, universe

LOOSE = {"main.xe": "use xero::math; println(helper::f(), math::abs(-1));", "helper.xe": "fn f() -> i32 { return 1; }"}
PROJECT = {
    "xero.project.toml": 'packages = ["one/tools"]',
    "main.xe": "println(tools::text::f());",
    **{f"{parent}/tools/xero.package.toml": "" for parent in ("one", "two")},
    **{f"{parent}/tools/text.xe": "fn f() -> i32 { return 1; }" for parent in ("one", "two")},
}


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Loads `main.xe`, and tells whether that took a compilation."""
    calls, image = [], pipeline.Compiler.image
    monkeypatch.setattr(pipeline.Compiler, "image", lambda *given: calls.append(given) or image(*given))

    def load(optimize=False, name="main.xe"):
        calls.clear()
        launch.load_file(tmp_path / "work" / name, optimize)
        return bool(calls)

    return load


def entries():
    return sorted(object_cache.folder().iterdir())


@pytest.mark.parametrize("files", [LOOSE, PROJECT], ids=["loose", "project"])
def test_an_unchanged_program_is_not_even_parsed(files, compiles, monkeypatch):
    write_files(".", files)
    assert compiles()
    write_files(".", files)
    monkeypatch.setattr(universe, "parse", None)
    assert not compiles()


@pytest.mark.parametrize(
    ("files", "change"),
    [
        (LOOSE, {"main.xe": "\n" + LOOSE["main.xe"]}),
        (LOOSE, {"helper.xe": "fn f() -> i32 { return 2; }"}),
        (LOOSE, {"xero.project.toml": ""}),
        (PROJECT, {"xero.project.toml": 'packages = ["two/tools"]'}),
        (PROJECT, {"xero.project.toml": 'packages = ["one/tools"]\nprofile = "release"'}),
        (PROJECT, {"one/tools/text.xe": "fn f() -> i32 { return 2; }"}),
        (PROJECT, {"added.xe": "fn f() {}"}),
    ],
)
def test_a_changed_file_is_compiled(files, change, compiles):
    write_files(".", files)
    assert compiles(None)
    write_files(".", change)
    assert [compiles(None), compiles(None)] == [True, False]


@pytest.mark.parametrize(
    ("files", "gone"), [(LOOSE, "helper.xe"), (PROJECT, "one/tools/text.xe"), (PROJECT, "one/tools/xero.package.toml")]
)
def test_a_missing_file_is_an_error_again(files, gone, compiles):
    write_files(".", files)
    compiles()
    os.remove(gone)
    with pytest.raises(CompileErrors):
        compiles()


def test_an_unrelated_file_does_not_count(compiles):
    write_files(".", LOOSE)
    compiles()
    write_files(".", {"other.xe": "broken"})
    assert not compiles()


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege")
def test_a_link_that_leads_elsewhere_counts(compiles):
    write_files(".", PROJECT | {"xero.project.toml": 'packages = ["tools"]'})
    for parent in ("one", "two"):
        os.symlink(f"{parent}/tools", "tools")
        assert [compiles(), compiles()] == [True, False]
        os.remove("tools")


def test_a_file_that_changes_while_it_is_compiled_is_compiled_again(compiles, monkeypatch):
    write_files(".", LOOSE)
    image = pipeline.Compiler.image

    def save_and_compile(*given):
        write_files(".", {"main.xe": "println(2);"})
        return image(*given)

    with monkeypatch.context() as patch:
        patch.setattr(pipeline.Compiler, "image", save_and_compile)
        compiles()
    assert compiles()


@pytest.mark.parametrize("files", [LOOSE, PROJECT], ids=["loose", "project"])
def test_reading_a_program_asks_the_disk_only_what_is_noted(files, tmp_path, monkeypatch):
    """Otherwise a change could go unseen. A file's times are looked at only for a later `refresh`."""
    write_files(".", files)
    askers = set()

    def spying_on(ask):
        def spy(path, *rest, **named):
            if str(tmp_path) in str(path):
                frames = (
                    frame
                    for frame, _ in traceback.walk_stack(sys._getframe())
                    if "xero_core" in frame.f_code.co_filename
                )
                askers.add(next(frames).f_code)
            return ask(path, *rest, **named)

        return spy

    with monkeypatch.context() as patch:
        for module, name in [*product([os], ["stat", "lstat", "scandir", "listdir"]), (io, "open"), (builtins, "open")]:
            patch.setattr(module, name, spying_on(getattr(module, name)))
        assert not Workspace().program(tmp_path / "work" / "main.xe").errors
    assert {code.co_name for code in askers if code.co_filename != disk.__file__} == {"_stat"}


def test_a_run_from_the_cache_imports_no_compiler(monkeypatch):
    write_files(".", PROJECT)
    xero("run")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    outcome = xero("run")
    assert outcome.stdout == "1\n" and "xero_core.backend.jit" in outcome.stderr
    assert not re.findall(
        r"xero_core\.(?:workspace|syntax|sema|mir|codegen)|argparse|dataclasses|llvmlite\.binding", outcome.stderr
    )


def test_the_level_the_path_and_the_current_folder_count(compiles, monkeypatch):
    write_files(".", {"main.xe": "println(1);", "same.xe": "println(1);"})
    assert [compiles(level) for level in (False, True, None, False, True, None)] == [True] * 3 + [False] * 3
    assert compiles(name="same.xe")
    monkeypatch.chdir("..")
    assert compiles()


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (llvm_library, "host_cpu", lambda: llvm.PORTABLE_CPU),
        (llvm_library, "VERSION", 99),
        (object_cache, "compiler_stamp", lambda: "another"),
    ],
)
def test_the_cpu_and_the_compiler_count(module, name, value, compiles, monkeypatch):
    write_files(".", LOOSE)
    compiles()
    monkeypatch.setattr(module, name, value)
    assert compiles()


def test_the_stamp_follows_the_version_and_the_compilers_files(monkeypatch, tmp_path):
    stamp = object_cache.compiler_stamp.__wrapped__
    monkeypatch.setattr(object_cache, "__file__", str(tmp_path / "work" / "backend" / "launch.py"))
    write_files(".", {"lib/a.xe": "", "__pycache__/a.pyc": ""})
    first = stamp()
    write_files(".", {"__pycache__/b.pyc": ""})
    assert stamp() == first
    write_files(".", {"lib/a.xe": "changed"})
    second = stamp()
    monkeypatch.setattr(object_cache, "VERSION", "99")
    assert len({first, second, stamp()}) == 3


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[: len(data) // 2], lambda data: data[:-99] + b"\xff" + data[-98:]]
)
def test_a_damaged_entry_is_replaced(damage, compiles):
    write_files(".", LOOSE)
    compiles()
    assert len(entries()) > 2
    for entry in entries():
        entry.write_bytes(damage(entry.read_bytes()))
        assert [compiles(), compiles()] == [True, False]


def test_an_entry_under_another_name_is_ignored():
    object_cache.write("one", b"content")
    entries()[0].rename(object_cache.folder() / "other")
    assert object_cache.read("other") is None


@pytest.mark.parametrize(("limit", "value"), [("MOST_BYTES", 3500), ("MOST_ENTRIES", 3)])
def test_the_least_recently_used_go_first(limit, value, monkeypatch):
    monkeypatch.setattr(object_cache, limit, value)
    monkeypatch.setattr(object_cache, "WRITES_BETWEEN_TRIMS", 1)
    for age, key in enumerate("abc"):
        object_cache.write(key, bytes(1000))
        os.utime(object_cache.folder() / key, (age, age))
    assert object_cache.read("a") == bytes(1000)
    object_cache.write("d", bytes(1000))
    assert [entry.name for entry in entries()] == ["a", "c", "d"]


@pytest.mark.parametrize("obstacle", ["file", "read-only"])
def test_a_folder_that_cannot_be_written_does_no_harm(obstacle, tmp_path):
    write_files(".", LOOSE)
    if obstacle == "file":
        (tmp_path / "cache").write_text("")
    else:
        (tmp_path / "cache").mkdir(mode=0o500)
    outcome = xero("run", "main.xe")
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "1 1\n", "")


def test_runs_at_once_and_a_fault_from_the_cache():
    write_files(".", {"main.xe": "a: array = [1];\nprintln(a[0]);\nprintln(a[1]);"})
    command = [*XERO, "run", "main.xe"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in range(4)]
    outputs = {run.communicate(timeout=120) for run in runs}
    cached = xero("run", "main.xe")
    assert outputs == {(cached.stdout, cached.stderr)}
    assert cached.stdout == "1\n" and cached.stderr.startswith("main.xe:3:9: runtime error[index-out-of-range]")
    assert not [entry for entry in entries() if entry.suffix], "a draft was left behind"
