"""Project files in the editor, and files that a project does not list."""

import pytest

from tests.support.commands import write_files
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_lsp.ide.manifests.explanations import explanation_at
from xero_lsp.ide.manifests.listing import listing_fix
from xero_lsp.ide.manifests.offers import offers_at
from xero_lsp.ide.shared.edit.edits import apply_edits

PROJECT = "xero.project.toml"
FILES = {"main.xe": "", "源/util.xe": "fn f() {}", "libs/geo/xero.package.toml": "", "libs/geo/plane.xe": "fn f() {}"}


def at_cursor(folder, text, name=PROJECT):
    return Source(folder / name, text.replace("$0", "")), text.index("$0")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("[build]\r\nemit_ir = true\r\n$0", ["path = ", "link = "]),
        ("build.li$0nk = []", ["path", "emit_ir", "link"]),
        ("lint = { $0 }", ["portable = "]),
        ("[lint]\n[$0]", ["profiles", "build", "diag"]),
        (
            "\ufeffname = 'a'\nmodules = []\npr$0\n[diag]",
            ["packages = ", "profile = ", "[profiles.fast]", "[build]", "[lint]"],
        ),
        ("[profiles.fast]\n$0", ["opt_level = "]),
        ("[profiles.fast]\nopt_level = 'o$0'", ['"o0"', '"o1"', '"o2"', '"o3"', '"os"', '"oz"']),
        ('profile = "$0\n[profiles.fast]', ['"fast"', '"debug"', '"release"']),
        ("[lint]\nportable = $0", ["true", "false"]),
        ('modules = [\n  "./main.xe",\n  "$0"\n]', ['"源/util.xe"']),
        ("packages = [$0]", ['"libs/geo"']),
        ("modules = $0", []),
        ("# na$0", []),
        ("[other]\n$0", []),
    ],
)
def test_completion(tmp_path, text, written):
    write_files(tmp_path, FILES)
    _, offers = offers_at(*at_cursor(tmp_path, text)) or (None, [])
    assert [offer.text for offer in offers] == written


@pytest.mark.parametrize(
    ("name", "text", "start"),
    [
        (PROJECT, "[build]\nli$0nk = []", "`build.link`: The C libraries"),
        (PROJECT, "[bui$0ld]", "`build`: "),
        (PROJECT, 'modules = ["a$0.xe"]', "`modules`: "),
        (PROJECT, '[profiles.x]\nopt_level = "o$0s"', "`os`: Acts as `o2`"),
        (PROJECT, "ver$0sion = 1", None),
        (PROJECT, "# na$0me", None),
        ("xero.package.toml", "ver$0sion = 1", "`version`: "),
    ],
)
def test_hover(tmp_path, name, text, start):
    found = explanation_at(*at_cursor(tmp_path, text, name))
    assert found[1].startswith(start) if start else found is None


def test_any_place_in_any_beginning_is_answered(tmp_path):
    text = '= 1\nname = "a" # b\n[[x]]\nmodules = [[\'a\'], {b = 1}]\n[profiles."a b"]\nopt_level = """o\n"""'
    for end in range(len(text) + 1):
        source = Source(tmp_path / PROJECT, text[:end])
        for offset in {end, end // 2}:
            for found in filter(None, (offers_at(source, offset), explanation_at(source, offset))):
                assert found[0].start <= offset <= found[0].end


def errors_of(file):
    workspace = Workspace()
    return workspace, [one for found in workspace.check(file).values() for one in found if one.is_error]


@pytest.mark.parametrize(
    ("code", "before", "after"),
    [
        ("util::f();", "", 'modules = ["main.xe", "源/util.xe"]\n'),
        ("use util;", "# a\r\n[lint]\r\n", '# a\r\nmodules = ["main.xe", "源/util.xe"]\r\n[lint]\r\n'),
        ("util::f();", 'modules = ["main.xe"] # ]', 'modules = ["main.xe", "源/util.xe"] # ]'),
        ("util::f();", 'modules = [\n\t"main.xe", # a\n]', 'modules = [\n\t"main.xe", # a\n\t"源/util.xe",\n]'),
        ("util::f();", 'modules = [\r\n "main.xe" # a\r\n]', 'modules = [\r\n "main.xe", # a\r\n "源/util.xe"\r\n]'),
        ("use geo::plane;", "packages = []", 'packages = ["libs/geo"]'),
        ("geo::plane::f();", "# a", '# a\npackages = ["libs/geo"]\n'),
        ("use sub::more;", 'modules = ["main.xe"]', 'modules = ["main.xe", "sub/more.xe"]'),
        ("sub::more::f();", 'modules = ["main.xe", "sub/more.xe"]', 'modules = ["main.xe", "sub/more.xe"]'),
    ],
)
def test_a_file_that_is_not_listed_is_named_and_the_fix_lists_it(tmp_path, code, before, after):
    write_files(tmp_path, FILES | {"main.xe": code, PROJECT: before, "sub/more.xe": "fn f() {}"})
    workspace, [error] = errors_of(tmp_path / "main.xe")
    assert "is not among the project's" in error.help or before == after
    assert workspace.program(tmp_path / "main.xe").errors == workspace.suites([tmp_path / PROJECT])[0].errors == [error]
    _, edits = listing_fix(workspace.module(tmp_path / "main.xe"), error)
    write_files(tmp_path, {source.file: apply_edits(source, own).text for source, own in edits.items()})
    assert (tmp_path / PROJECT).read_bytes().decode() == after
    assert errors_of(tmp_path / "main.xe")[1] == []


def test_a_file_that_its_project_leaves_out_is_told_so(tmp_path):
    write_files(tmp_path, {"main.xe": "fn f() {}", PROJECT: "", "sub/new.xe": "fn g() { main::f(); }"})
    workspace, [error] = errors_of(tmp_path / "sub/new.xe")
    title, _ = listing_fix(workspace.module(tmp_path / "sub/new.xe"), error)
    assert "but this file is not" in error.help and title == "Add `sub/new.xe` to the project's `modules`"


def test_without_a_project_the_subfolder_is_named(tmp_path):
    write_files(tmp_path, FILES | {"main.xe": "util::f(); plane::f(); nowhere::f();"})
    workspace, errors = errors_of(tmp_path / "main.xe")
    assert ["`源/util.xe` is out of reach" in one.help for one in errors] == [True, False, False]
    assert listing_fix(workspace.module(tmp_path / "main.xe"), errors[0]) is None
