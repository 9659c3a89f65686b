"""Rename, references and moves reach the projects under the workspace folders, and the open ones."""

import os

import pytest

from tests.support.commands import write_files
from tests.support.edited_files import diagnostics_on_disk, save_edits
from tests.support.fixtures import Fixture
from xero_core.source import Source
from xero_core.workspace import project_search
from xero_lsp.ide.references import references_at
from xero_lsp.ide.rename import Refusal, follow_moves, rename


def project(name, main, *packages):
    return f"#- {name}/xero.project.toml\npackages = {list(packages)}\n#- {name}/main.xe\n{main}\n"


def package(name, text):
    return f"#- {name}/xero.package.toml\n#- {name}/s.xe\n{text}\n"


GEO = package("geo", "fn «$0f»(n: i32) {}")
CALL = "geo::s::«f»(1);"


def under_root(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    fixture.workspace.search.set_folders([tmp_path])
    return fixture


def renamed(fixture, new_name="new"):
    return rename(fixture.workspace, fixture.module, fixture.offset, new_name)


def assert_reaches_marks(fixture):
    marked = sorted(mark[:3] for mark in fixture.marks)
    assert sorted((source.file, *edit[:2]) for source, own in renamed(fixture).items() for edit in own) == marked


@pytest.mark.parametrize(
    "text",
    [
        GEO + project("a", CALL, "../geo") + project("deep/er/b", CALL, "../../../geo"),
        package("geo", "fn «f»(n: i32) {}")
        + project("a", "geo::s::«$0f»(1);", "../geo")
        + project("b", CALL, "../geo"),
        package("geo", "fn f(«$0n»: i32) {}") + project("a", "geo::s::f(«n» = 1);", "../geo"),
        # Another package of the same name is another package.
        GEO + package("b/geo", "fn f(n: i32) {}") + project("b", "geo::s::f(1);", "geo"),
        GEO + package("top", f"fn g() {{ {CALL} }}") + project("a", "top::s::g();", "../geo", "../top"),
        "#- lib/m.xe\nfn «$0f»() {}\n#- lib/script.xe\nm::«f»();\n#- a/main.xe\nm::«f»();\n"
        "#- a/xero.project.toml\nmodules = ['main.xe', '../lib/m.xe']",
        "#- main.xe\nm::«f»();\n#- m.xe\nfn «$0f»() {}\n#- script.xe\nm::«f»();\n"
        "#- xero.project.toml\nmodules = ['main.xe', 'm.xe']",
    ],
)
def test_rename_and_references(text, tmp_path):
    fixture = under_root(text, tmp_path)
    assert_reaches_marks(fixture)
    found = references_at(fixture.workspace, fixture.module, fixture.offset, with_declaration=True)
    assert {(span.source.file, span.start, span.end) for span in found} == {mark[:3] for mark in fixture.marks}


def test_traits_tie_methods_from_project_to_project(tmp_path):
    text = (
        package("geo", "trait t { fn «$0m»(); }")
        + package("other", "trait u { fn «m»(); }")
        + project("a", "struct x { fn «m»() {} }", "../geo", "../other")
        + project("b", "struct y { fn «m»() {} } v: other::s::u = y {}; v.«m»();", "../other")
        + project("c", "struct z { fn m() {} }")
    )
    assert_reaches_marks(under_root(text, tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        package("geo", "fn $0f(n: i32) {}") + project("b", "use geo::s::f; fn new(n: i32) {} f(1);", "../geo"),
        # The edit of the shared generic function would not suit the other project's struct.
        package("geo", "fn f(a: array) { println(a[0].x); }")
        + project("a", "struct p { $0x: i32; } geo::s::f([p {}]);", "../geo")
        + project("b", "struct q { x: i32; } geo::s::f([q {}]);", "../geo"),
    ],
)
def test_a_change_in_an_unopened_project_is_refused(text, tmp_path):
    with pytest.raises(Refusal, match="in the project `b`"):
        renamed(under_root(text, tmp_path))


@pytest.mark.parametrize(("old", "new"), [("geo/s.xe", "geo/t.xe"), ("geo", "map"), ("a", "apps/a")])
def test_moves(old, new, tmp_path):
    fixture = under_root(GEO + project("a", CALL, "../geo") + project("b", CALL, "../geo"), tmp_path)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new})
    save_edits(edits)
    os.renames(tmp_path / old, tmp_path / new)
    mains = list(tmp_path.rglob("main.xe"))
    assert len(mains) == 2 and not warnings
    assert not [found for main in mains for found in diagnostics_on_disk(main) if found.is_error]


def test_with_no_folders_only_open_projects_count(tmp_path):
    fixture = Fixture(GEO + project("a", CALL, "../geo") + project("b", "geo::s::f(1);", "../geo"), tmp_path)
    main = tmp_path / "a/main.xe"
    fixture.workspace.open(Source(main, fixture.texts[main]))
    assert_reaches_marks(fixture)


@pytest.mark.parametrize("folder", [".hidden", "build", "node_modules", "a/out", "cache", "venv"])
def test_hidden_and_build_folders_are_skipped(folder, tmp_path):
    marks = "#- cache/CACHEDIR.TAG\n#- venv/pyvenv.cfg\n#- a/xero.project.toml\nbuild.path = 'out'\n"
    copy = project(f"{folder}/copy", "geo::s::f(1);", (tmp_path / "geo").as_posix())
    assert_reaches_marks(under_root(GEO + marks + copy, tmp_path))


def test_links_are_followed_but_not_in_circles(tmp_path):
    outside = project("outside", CALL, "../root/geo") + "#- root/loose/main.xe\nm::«f»(1);"
    fixture = Fixture(GEO.replace("#- geo", "#- root/geo") + outside, tmp_path)
    for link, target in {"in": "../outside", "geo/up": "..", "self": ".", "loose/m.xe": "../geo/s.xe"}.items():
        (tmp_path / "root" / link).symlink_to(target)
    (tmp_path / "root/loop").symlink_to("loop")
    fixture.workspace.search.set_folders([tmp_path / "root"])
    assert_reaches_marks(fixture)


def test_projects_that_come_and_go(tmp_path):
    fixture = under_root(GEO + project("apps/a", CALL, "../../geo"), tmp_path)
    for folder, _, _ in os.walk(tmp_path):
        os.utime(folder, (1, 1))
    assert {source.file.parent.name for source in renamed(fixture)} == {"geo", "a"}
    write_files(tmp_path, {"apps/b/xero.project.toml": "packages = ['../../geo']", "apps/b/main.xe": "geo::s::f(1);"})
    (tmp_path / "apps/a/xero.project.toml").unlink()
    assert {source.file.parent.name for source in renamed(fixture)} == {"geo", "b"}


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("DEEPEST_FOLDER", "more than 1 folders deep"), ("MOST_FOLDERS", "1 folders"), ("MOST_PROJECTS", "1 projects")],
)
def test_a_search_that_is_cut_short(limit, reason, tmp_path, monkeypatch):
    monkeypatch.setattr(project_search, limit, 1)
    fixture = under_root(GEO + project("a", CALL, "../geo") + project("x/b", CALL, "../../geo"), tmp_path)
    with pytest.raises(Refusal, match=reason):
        renamed(fixture)
    [warning] = follow_moves(fixture.workspace, {fixture.path: fixture.path.with_name("t.xe")}).warnings
    assert reason in warning


@pytest.mark.parametrize(
    "text",
    [
        "fn f() { «$0n» := 1; println(«n»); }",
        "fn f() { fn «$0g»() {} «g»(); }",
        "fn f() { fn g(«$0n»: i32) {} g(«n» = 1); }",
        "fn f[=«$0T»=](v: «T») {}",
        "use xero::math as «$0m»; const c = «m»::pi;",
        "«$0n» := 1; println(«n»);",
        # No other file can use one that has statements.
        "fn «$0f»() {} «f»();",
    ],
)
def test_what_stays_in_its_file_needs_no_whole_search(text, tmp_path, monkeypatch):
    monkeypatch.setattr(project_search, "MOST_FOLDERS", 1)
    assert_reaches_marks(under_root(f"{text}\n#- sub/other.xe\n", tmp_path))
