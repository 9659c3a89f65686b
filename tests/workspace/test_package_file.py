"""Reading `xero.package.toml`, and what a package named `xero` may hold."""

import re
import shutil

import pytest

from tests.support.commands import xero
from xero_core.workspace.files import LIBRARY_PATH

PROJECT = "xero.project.toml"
PACKAGE = "geo/xero.package.toml"


@pytest.fixture(autouse=True)
def files(folder):
    folder.write({PROJECT: 'packages = ["geo"]', PACKAGE: "", "geo/a.xe": "fn f() {}", "main.xe": "geo::a::f();"})


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_correct_file(folder, line_end):
    folder.write({PACKAGE: f'\ufeffversion =\t"0.1.0"{line_end}description = "几何"'})
    assert folder.problems(PROJECT) == folder.problems(PACKAGE) == []


@pytest.mark.parametrize(
    ("content", "code", "is_error"),
    [
        ("\nversion = 0.1.0", "invalid-project", True),
        ("\nversion = 1", "invalid-project", True),
        ("\nverison = '1'", "invalid-project", False),
        ("\ndescription = '几何'".encode("gbk"), "invalid-encoding", True),
    ],
)
def test_a_mistake_is_placed_in_the_package_file(folder, content, code, is_error):
    folder.write({PACKAGE: content})
    assert folder.problems("main.xe") == folder.problems(PACKAGE) == [f"{PACKAGE}:2 {code}"]
    assert bool(folder.program("main.xe").errors) == is_error


def test_an_edit_is_noticed(folder):
    assert folder.problems("main.xe") == []
    folder.open(PACKAGE, "version = 1")
    assert folder.problems("main.xe") == [f"{PACKAGE}:1 invalid-project"]
    folder.close(PACKAGE)
    assert folder.problems("main.xe") == []


def test_a_cached_program_does_not_hide_a_new_mistake(folder):
    assert xero("run", cwd=folder.root).returncode == 0
    folder.write({PACKAGE: "version = 1"})
    assert "`version` must be a string" in xero("run", cwd=folder.root).stderr


@pytest.mark.parametrize("facts", ["", ' = "pure upstream"', None], ids=["without facts", "with wrong facts", "exact"])
def test_a_copy_of_the_bundled_library_can_replace_it(folder, facts):
    shutil.copytree(LIBRARY_PATH, folder.root / "xero")
    for file in (folder.root / "xero").rglob("*.xe") if facts is not None else ():
        text = re.sub(r'(?m)^(native fn .*) = "[^"]*";', rf"\1{facts};", file.read_text(encoding="utf-8"))
        file.write_text(text, encoding="utf-8")
    folder.write({PROJECT: 'packages = ["xero"]', "main.xe": 'xero::io::eprintln(xero::str::repeat("ab", 2));\n'})
    assert xero("run", cwd=folder.root).stderr == "abab\n"
    assert xero("fmt", "--check", "xero", cwd=folder.root).returncode == 0


def test_a_replacement_s_natives_do_what_the_bundled_ones_declare(folder):
    folder.write({"xero/xero.package.toml": "", "xero/time.xe": "native  fn now( ) -> f64;"})
    (now,) = folder.workspace.module(folder.root / "xero/time.xe").declarations()
    assert now.native_facts.reaches_outside


@pytest.mark.parametrize(
    "declaration",
    [
        'native fn today() -> f64 = "outside extension";',
        'native fn now() -> i32 = "outside extension";',
        "native fn today() -> f64;",
        'struct s { native fn now() -> f64 = "outside extension"; }',
    ],
)
def test_a_replacement_has_only_the_bundled_natives(folder, declaration):
    folder.write({"xero/xero.package.toml": "", "xero/time.xe": declaration})
    assert folder.problems("xero/time.xe") == ["xero/time.xe:1 syntax"]
