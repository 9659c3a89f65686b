"""Keeping up with buffers and with the disk."""

import gc
import random
import weakref

import pytest

from xero_core.sema.check import check_unit
from xero_core.workspace import UnreadableFile, Workspace

PROJECT = "xero.project.toml"
loose_and_in_a_project = pytest.mark.parametrize("project", [{}, {PROJECT: ""}], ids=["loose", "project"])


@loose_and_in_a_project
def test_files_are_created_changed_and_deleted(folder, project):
    folder.write({**project, "main.xe": "a::f(1);"})
    assert folder.problems("main.xe") == ["main.xe:1 undefined-name"]
    for text, problems in [("fn f(n: i32) {}", []), ("fn g(n: i32) {}", ["main.xe:1 undefined-name"])]:
        folder.write({"a.xe": text})
        assert folder.workspace.refresh()
        assert folder.problems("main.xe") == problems
    (folder.root / "a.xe").unlink()
    assert folder.workspace.refresh()
    assert folder.checked("main.xe") == ["main.xe", *project]


def test_refresh_ignores_what_does_not_matter(folder):
    folder.write({"main.xe": "a::f();", "a.xe": "fn f() {}"})
    folder.open("main.xe", "a::f();")
    folder.problems("main.xe")
    folder.write({"main.xe": "hidden by its buffer", "a.xe": "fn f() {}", "unnamed.xe": ""})
    assert not folder.workspace.refresh()


@loose_and_in_a_project
def test_an_unsaved_buffer_is_a_module_until_it_is_closed(folder, project):
    folder.write(project)
    folder.open("main.xe", "a::f();")
    assert folder.problems("main.xe") == ["main.xe:1 undefined-name"]
    folder.open("a.xe", "fn f() {}")
    assert folder.problems("main.xe") == []
    folder.close("a.xe")
    assert folder.problems("main.xe") == ["main.xe:1 undefined-name"]


def test_closing_goes_back_to_the_disk(folder):
    folder.write({"a.xe": "fn f() {}"})
    folder.open("main.xe", "a::f();")
    folder.open("a.xe", "fn f(n: i32) {}")
    assert folder.problems("main.xe") == ["main.xe:1 argument-count"]
    folder.close("a.xe")
    assert folder.problems("main.xe") == []
    assert [source.file.name for source in folder.workspace.open_sources()] == ["main.xe"]


def test_a_project_file_comes_is_edited_and_goes(folder):
    folder.write({"src/main.xe": "a::f();", "a.xe": "fn f() {}"})
    folder.open("src/main.xe", "a::f();")
    undefined = ["src/main.xe:1 undefined-name"]
    assert folder.problems("src/main.xe") == undefined
    folder.write({PROJECT: 'modules = ["src/main.xe", "a.xe"]'})
    assert folder.workspace.refresh()
    assert folder.problems("src/main.xe") == []
    folder.open(PROJECT, 'modules = ["src/main.xe"]')
    assert folder.problems("src/main.xe") == undefined
    folder.close(PROJECT)
    assert folder.problems("src/main.xe") == []
    (folder.root / PROJECT).unlink()
    assert folder.workspace.refresh()
    assert folder.problems("src/main.xe") == undefined


@loose_and_in_a_project
def test_a_new_file_rechecks_only_what_asked_for_it(folder, project):
    folder.write({**project, "main.xe": "fn asks() { a::f(); }\nfn bystander() { println(1); }"})
    folder.problems("main.xe")
    units = folder.module("main.xe").units[:2]
    before = [check_unit(unit) for unit in units]
    folder.write({"a.xe": "fn f() {}"})
    folder.workspace.refresh()
    assert [check_unit(unit) is checked for unit, checked in zip(units, before, strict=True)] == [False, True]


@pytest.mark.parametrize("name", ["sibling.xe", "elsewhere/other.xe"])
def test_a_closed_document_is_let_go(folder, name):
    folder.write({"shared.xe": "struct s { n: i32; }", "elsewhere/shared.xe": "struct s { n: i32; }"})
    folder.open("main.xe", "println(shared::s {}, xero::math::pi);")
    folder.open(name, "struct t { items: array[=t=]; }\nprintln([t {}].len(), shared::s {}, xero::math::abs(1));")
    assert folder.problems("main.xe") == folder.problems(name) == []
    module = weakref.ref(folder.module(name))
    folder.close(name)
    gc.collect()
    assert module() is None


VERSIONS = {
    "main.xe": ["a::f(1);", "fn main() { println(b::n, geo::p::q::m()); }", "use geo::p\nprintln(p::k);", ""],
    "a.xe": ["fn f(n: i32) { println(b::n); }", "fn f() {}", "fn f(n: i64) {}\nf(1);", "fn main() {}"],
    "b.xe": ["const n: i32 = 1;", "const n: i32 = geo::p::k;", "fn n() { a::f(); }"],
    "geo/p.xe": ["const k: i32 = 2;", "const k: bool = true;", "const k: i32 = b::n;"],
    "geo/p/q.xe": ["fn m() -> i32 { return k; }", "fn m() {"],
    "geo/xero.package.toml": [""],
    PROJECT: ["", 'packages = ["geo"]', 'packages = ["geo"]\nmodules = ["main.xe", "b.xe"]', "modules = ["],
}


def outcome(workspace, file):
    try:
        reports = workspace.check(file)
    except UnreadableFile as error:
        return str(error)
    return {name: [(found.code, found.span[1:], found.message) for found in report] for name, report in reports.items()}


@pytest.mark.parametrize("seed", range(8))
def test_any_history_gives_what_a_fresh_workspace_does(folder, seed):
    chance = random.Random(seed)
    for _ in range(60):
        name = chance.choice(list(VERSIONS))
        text = chance.choice(VERSIONS[name])
        match chance.choice(["write", "write", "delete", "open", "close"]):
            case "write":
                folder.write({name: text})
                folder.workspace.refresh()
            case "delete":
                (folder.root / name).unlink(missing_ok=True)
                folder.workspace.refresh()
            case "open":
                folder.open(name, text)
            case "close":
                folder.close(name)
        fresh = Workspace()
        for source in folder.workspace.open_sources():
            fresh.open(source)
        for asked in chance.sample(list(VERSIONS), 2):
            assert outcome(folder.workspace, folder.root / asked) == outcome(fresh, folder.root / asked)


def test_a_related_place_follows_an_edit_of_its_file(folder):
    folder.open("main.xe", "a::f([true]);")
    for blank_lines in (0, 3):
        folder.open("a.xe", "\n" * blank_lines + "fn f(items: array) { println(items[0] + 1); }")
        (error,) = folder.diagnostics("main.xe")
        place = error.related[0].span
        assert (place.source.file.name, place.source.line_of(place.start)) == ("a.xe", blank_lines)
