"""Each marked range's label is the text that replaces it."""

import pytest

from tests.support.edited_files import diagnostics_on_disk, save_edits
from tests.support.fixtures import Fixture
from xero_lsp.ide.rename import follow_moves

PACKAGE = "#- xero.project.toml\npackages = ['geo']\n#- geo/xero.package.toml\n"
FUNCTION = "fn f() {}\n"


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("b.xe", "c.xe", f"use «c¦b»::f; b: i32; f(); «c¦b»::f(); # b::f\n#- b.xe\n{FUNCTION}fn g() {{ «c¦b»::f(); }}"),
        ("b.xe", "c.xe", f"use «c¦b»; «c¦b»::f();\n#- b.xe\n{FUNCTION}"),
        (
            "b.xe",
            "my lib/c.xe",
            f"«c¦b»::f();\n#- b.xe\n{FUNCTION}#- xero.project.toml\nmodules = ['./main.xe', «\"my lib/c.xe\"¦'b.xe'»]",
        ),
        (
            "src",
            "lib",
            f"b::f();\n#- src/b.xe\n{FUNCTION}#- xero.project.toml\nmodules = ['main.xe', «\"lib/b.xe\"¦'src/b.xe'»]",
        ),
        (
            "geo/b.xe",
            "geo/c.xe",
            f"use geo::«c¦b»; «c¦b»::f(); geo::a::g();\n{PACKAGE}#- geo/b.xe\n{FUNCTION}"
            "#- geo/a.xe\nfn g() { «c¦b»::f(); }",
        ),
        ("geo/b.xe", "geo/flat/b.xe", f"use «geo::flat::b¦geo::b»; b::f();\n{PACKAGE}#- geo/b.xe\n{FUNCTION}"),
        ("geo/a", "geo/c", f"use geo::«c¦a»; «c¦a»::b::f();\n{PACKAGE}#- geo/a/b.xe\n{FUNCTION}"),
        ("geo/b.xe", "b.xe", f"«b¦geo::b»::f();\n{PACKAGE}#- geo/b.xe\n{FUNCTION}"),
        (
            "geo",
            "map",
            "«map¦geo»::b::f();\n#- xero.project.toml\npackages = [«\"map\"¦'geo'»]\n"
            f"#- geo/xero.package.toml\n#- geo/b.xe\n{FUNCTION}",
        ),
        (
            "geo/a.xe",
            "geo/c.xe",
            f"geo::«c¦a»::f(); geo::a::b::g();\n{PACKAGE}#- geo/a.xe\n{FUNCTION}"
            "#- geo/a/b.xe\nfn g() { «geo::c::¦»f(); }",
        ),
        (
            "geo/a/b.xe",
            "geo/b.xe",
            f"«geo::b¦geo::a::b»::g();\n{PACKAGE}#- geo/a/c.xe\n{FUNCTION}"
            "#- geo/a/b.xe\nfn g() { «geo::a::c¦c»::f(); }",
        ),
    ],
)
def test_the_program_stays_whole(old, new, text, tmp_path):
    fixture = Fixture(text, tmp_path)
    edits = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new})
    assert sorted((source.file, *edit) for source, own in edits.items() for edit in own) == sorted(fixture.marks)
    save_edits(edits)
    (tmp_path / new).parent.mkdir(exist_ok=True)
    (tmp_path / old).rename(tmp_path / new)
    assert diagnostics_on_disk(fixture.path) == []


def test_broken_code(tmp_path):
    fixture = Fixture(f"fn g() {{ «c¦b»::missing(; «c¦b»::\n#- b.xe\n{FUNCTION}", tmp_path)
    edits = follow_moves(fixture.workspace, {tmp_path / "b.xe": tmp_path / "c.xe"})
    assert [(fixture.path, *edit) for edit in edits[fixture.module.source]] == fixture.marks


@pytest.mark.parametrize(("old", "new"), [("b.xe", "b-2.xe"), ("b.xe", "if.xe"), ("b.xe", "c.txt"), ("no.xe", "c.xe")])
def test_no_path_could_name_it(old, new, tmp_path):
    fixture = Fixture(f"b::f();\n#- b.xe\n{FUNCTION}", tmp_path)
    assert follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new}) == {}
