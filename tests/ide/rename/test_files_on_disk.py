"""Rename and moves among links, hard links, files that cannot be read, and many files."""

import os
import sys

import pytest

from tests.support.edited_files import diagnostics_on_disk, save_edits
from tests.support.fixtures import Fixture
from xero_core import disk
from xero_core.workspace import files
from xero_lsp.ide.rename import Refusal, follow_moves, rename

FUNCTION = "fn f() {}\n"
GEO = f"#- geo/xero.package.toml\n#- geo/s.xe\n{FUNCTION}"


def app(main, settings):
    return f"#- app/main.xe\n{main}\n#- app/xero.project.toml\n{settings}\n"


def under_root(text, tmp_path, links=()):
    fixture = Fixture(text, tmp_path)
    for link, target in dict(links).items():
        (tmp_path / link).symlink_to(target, target_is_directory=not target.endswith(".xe"))
    fixture.workspace.search.set_folders([tmp_path])
    return fixture


def marks_of(edits):
    return sorted((source.file, *edit) for source, own in edits.items() for edit in own)


def renamed(fixture):
    return rename(fixture.workspace, fixture.module, fixture.offset, "fresh")


SHAPE = {"app/shape": "../geo"}
SOURCES = {"app/src": "../lib"}
INNER = {"geo/sub": "../lib"}
LIB = f"#- lib/u.xe\n{FUNCTION}"
NEIGHBOUR = "#- lib/v.xe\nfn g() { u::f(); s::f(); }\n"


def listing(change):
    return app("u::f();", f"modules = ['main.xe', {change}]") + LIB


@pytest.mark.parametrize(
    ("old", "new", "links", "text"),
    [
        ("app/shape", "app/form", SHAPE, app("«form¦shape»::s::f();", "packages = [«\"form\"¦'shape'»]") + GEO),
        ("app/shape", "lib/shape", SHAPE, app("shape::s::f();", "packages = [«\"../lib/shape\"¦'shape'»]") + GEO + LIB),
        ("geo/s.xe", "geo/t.xe", SHAPE, app("shape::«t¦s»::f();", "packages = ['shape']") + GEO),
        ("app/shape/s.xe", "app/shape/t.xe", SHAPE, app("shape::«t¦s»::f();", "packages = ['shape']") + GEO),
        (
            "app/shape",
            "app/form",
            SHAPE,
            app("«form¦shape»::s::f(); geo::s::f();", "packages = [«\"form\"¦'shape'», '../geo']") + GEO,
        ),
        ("app/all", "app/deps", {"app/all": ".."}, app("geo::s::f();", "packages = [«\"deps/geo\"¦'all/geo'»]") + GEO),
        ("app/src", "app/code", SOURCES, listing("«\"code/u.xe\"¦'src/u.xe'»")),
        ("lib/u.xe", "lib/x/u.xe", SOURCES, listing("«\"src/x/u.xe\"¦'src/u.xe'»")),
        # The link will lead nowhere, so the list goes round it.
        ("lib", "lib2", SOURCES, listing("«\"../lib2/u.xe\"¦'src/u.xe'»")),
        ("app/src", "app/x/src", SOURCES, listing("«\"../lib/u.xe\"¦'src/u.xe'»")),
        ("app", "app2", SOURCES, listing("'src/u.xe'")),
        (
            "geo/sub",
            "geo/part",
            INNER,
            app("geo::«part¦sub»::v::g();", "packages = ['../geo']") + GEO + LIB + NEIGHBOUR,
        ),
        ("lib/u.xe", "lib/w.xe", INNER, app("geo::sub::«w¦u»::f();", "packages = ['../geo']") + GEO + LIB),
        ("geo/s.xe", "geo/sub/s.xe", INNER, app("«geo::sub::s¦geo::s»::f();", "packages = ['../geo']") + GEO + LIB),
    ],
)
def test_moves_of_and_behind_links(old, new, links, text, tmp_path):
    fixture = under_root(text, tmp_path, links)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new})
    assert (marks_of(edits), warnings) == (sorted(fixture.marks), [])
    save_edits(edits)
    (tmp_path / new).parent.mkdir(exist_ok=True)
    (tmp_path / old).rename(tmp_path / new)
    [main] = tmp_path.glob("app*/main.xe")
    assert diagnostics_on_disk(main) == []


@pytest.mark.parametrize(
    ("old", "links"),
    [("geo", SHAPE), ("middle", {"app/shape": "../middle", "middle": "geo"})],
)
def test_a_link_that_would_lead_nowhere_is_told_and_keeps_its_name(old, links, tmp_path):
    fixture = under_root(app("shape::s::f();", "packages = ['shape']") + GEO, tmp_path, links)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / "other"})
    assert edits == {} and "there is no folder `shape`" in "\n".join(warnings)


def test_a_loop_of_links(tmp_path):
    fixture = under_root(
        app("«v¦u»::f();", "packages = ['loop']") + f"#- app/u.xe\n{FUNCTION}", tmp_path, {"app/loop": "loop"}
    )
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / "app/u.xe": tmp_path / "app/v.xe"})
    assert (marks_of(edits), warnings) == (fixture.marks, [])


USED = app("«v¦u»::f();", "") + "#- app/u.xe\nfn $0f() {}\n#- other/xero.project.toml\n"
CALLER = "# 你好\nfn g() { u::f(); }\n"


def move_warnings(fixture):
    edits, warnings = follow_moves(fixture.workspace, {fixture.path: fixture.path.with_name("v.xe")})
    assert marks_of(edits) == fixture.marks
    return warnings


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-be", "too large", "no permission"])
def test_a_module_that_cannot_be_read(encoding, tmp_path, monkeypatch):
    fixture = under_root(USED, tmp_path)
    bad = tmp_path / "app/bad.xe"
    if encoding == "too large":
        bad.write_bytes(b" " * files.SIZE_LIMIT + CALLER.encode())
    elif encoding == "no permission":
        bad.touch()

        def refusing(path, *arguments):
            if path == str(bad):
                raise PermissionError(13, "Permission denied")
            return open(path, *arguments)

        monkeypatch.setattr(disk, "open", refusing, raising=False)
    else:
        bad.write_bytes(CALLER.encode(encoding))
    with pytest.raises(Refusal, match=r"cannot read .*bad\.xe"):
        renamed(fixture)
    [warning] = move_warnings(fixture)
    assert "bad.xe" in warning


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
@pytest.mark.parametrize(("file", "text"), [("other/bad.xe", CALLER), ("app/bad.xe", "# 你好\nfn fun() {}\n")])
def test_an_unreadable_module_that_cannot_be_affected(file, text, encoding, tmp_path):
    fixture = under_root(USED, tmp_path)
    (tmp_path / file).write_bytes(text.encode(encoding))
    assert len(renamed(fixture)) == 2
    assert move_warnings(fixture) == []


def test_a_chinese_name_may_be_in_any_unreadable_module(tmp_path):
    fixture = under_root("fn $0面积() {}", tmp_path)
    (tmp_path / "bad.xe").write_bytes("main::面积();".encode("gbk"))
    with pytest.raises(Refusal, match=r"bad\.xe"):
        renamed(fixture)


@pytest.mark.parametrize("shared", ["u.xe", "main.xe"])
def test_a_hard_link_in_reach(shared, tmp_path):
    fixture = under_root(USED, tmp_path)
    os.link(tmp_path / "app" / shared, tmp_path / "other" / shared)
    with pytest.raises(Refusal, match=f"other.{shared} are hard links"):
        renamed(fixture)
    assert len(move_warnings(fixture)) == (shared == "main.xe")


@pytest.mark.parametrize(
    ("text", "folder"), [("fn $0f() {}", ".backup"), ("fn f() { $0n := 1; println(n); }", "other")]
)
def test_a_hard_link_that_does_no_harm(text, folder, tmp_path):
    fixture = under_root(f"{text}\n#- {folder}/xero.project.toml\n", tmp_path)
    os.link(fixture.path, tmp_path / folder / "u.xe")
    assert len(renamed(fixture)) == 1


def test_rename_grows_linearly_with_the_files(tmp_path):
    def calls_for(count):
        users = "".join(f"#- user{index}.xe\nm::b();\n" for index in range(count))
        fixture = under_root("#- m.xe\nfn $0b() {}\n" + users, tmp_path / str(count))
        assert fixture.module.units
        calls = 0

        def note(*_):
            nonlocal calls
            calls += 1

        sys.setprofile(note)
        try:
            assert len(renamed(fixture)) == count + 1
        finally:
            sys.setprofile(None)
        return calls

    calls_for(1)
    assert calls_for(80) < 4.2 * calls_for(20)
