"""Each marked range's label is the text that replaces it."""

import pytest

from tests.support.commands import xero
from tests.support.edited_files import diagnostics_on_disk, save_edits
from tests.support.fixtures import Fixture
from xero_core.diagnostics.codes import Code
from xero_core.workspace import Workspace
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
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new})
    assert warnings == []
    assert sorted((source.file, *edit) for source, own in edits.items() for edit in own) == sorted(fixture.marks)
    save_edits(edits)
    (tmp_path / new).parent.mkdir(exist_ok=True)
    (tmp_path / old).rename(tmp_path / new)
    assert diagnostics_on_disk(fixture.path) == []


def test_broken_code(tmp_path):
    fixture = Fixture(f"fn g() {{ «c¦b»::missing(; «c¦b»::\n#- b.xe\n{FUNCTION}", tmp_path)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / "b.xe": tmp_path / "c.xe"})
    assert warnings == []
    assert [(source.file, *edit) for source, own in edits.items() for edit in own] == fixture.marks


@pytest.mark.parametrize(("old", "new"), [("b.xe", "b-2.xe"), ("b.xe", "if.xe"), ("b.xe", "c.txt"), ("no.xe", "c.xe")])
def test_no_path_could_name_it(old, new, tmp_path):
    fixture = Fixture(f"b::f();\n#- b.xe\n{FUNCTION}", tmp_path)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new})
    assert edits == {} and len(warnings) == (old == "b.xe")


def moved(text, old, new, tmp_path):
    """Carries the move out, and gives its warnings."""
    fixture = Fixture(text, tmp_path)
    edits, warnings = follow_moves(fixture.workspace, {tmp_path / old: tmp_path / new})
    save_edits(edits)
    (tmp_path / new).parent.mkdir(exist_ok=True)
    (tmp_path / old).rename(tmp_path / new)
    return warnings


def returning(name, value):
    return f"fn {name}(_x: i32) -> i32 {{ return {value}; }}\n"


OWN_ABS = f"#- u.xe\n{returning('abs', 99)}"


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("u.xe", "math.xe", f"use xero::math\nprintln(u::abs(-2), math::abs(-2));\n{OWN_ABS}"),
        ("u.xe", "math.xe", f"use u\nuse xero::math\nprintln(u::abs(-2), math::abs(-2));\n{OWN_ABS}"),
        ("u.xe", "math.xe", f"use u::abs\nuse xero::math\nprintln(abs(-2), math::abs(-2));\n{OWN_ABS}"),
        ("u.xe", "math.xe", f"use u as v\nuse xero::math\nprintln(v::abs(-2), math::abs(-2));\n{OWN_ABS}"),
        ("u.xe", "s.xe", f"struct s {{ static {returning('abs', 2)} }}\nprintln(u::abs(1), s::abs(1));\n{OWN_ABS}"),
        (
            "geo/u.xe",
            "geo/math.xe",
            f"use geo::u; use xero::math; println(u::abs(-2), math::abs(-2));\n"
            f"{PACKAGE}#- geo/u.xe\n{returning('abs', 99)}",
        ),
        # The file would become a nearer parent, whose `f` hides the one that was meant.
        (
            "geo/x.xe",
            "geo/a/b.xe",
            f"println(geo::a::b::c::g(), geo::x::f(1));\n{PACKAGE}#- geo/x.xe\n{returning('f', 2)}"
            f"#- geo/a.xe\n{returning('f', 99)}#- geo/a/b/c.xe\nfn g() -> i32 {{ return f(1); }}",
        ),
        # It would become a nearer module of that name.
        (
            "geo/x.xe",
            "geo/a/u.xe",
            f"println(geo::a::c::g(), geo::x::f(1));\n{PACKAGE}#- geo/x.xe\n{returning('f', 2)}"
            f"#- geo/u.xe\n{returning('f', 99)}#- geo/a/c.xe\nfn g() -> i32 {{ return u::f(1); }}",
        ),
    ],
)
def test_a_path_that_would_be_captured_is_spelt_another_way(old, new, text, tmp_path):
    assert moved(text, old, new, tmp_path) == []
    assert xero("run", "main.xe", cwd=tmp_path).stdout == "99 2\n"


@pytest.mark.parametrize(
    ("old", "new", "text", "warning"),
    [
        ("b.xe", "sub/b.xe", f"b::f();\n#- b.xe\n{FUNCTION}", "`f` at main.xe:1:4 would no longer mean"),
        ("main.xe", "sub/main.xe", f"b::f();\n#- b.xe\n{FUNCTION}", "`f` at main.xe:1:4 would no longer mean"),
        ("main.xe", "sub/main.xe", f"b::f();\n#- b.xe\n{FUNCTION}#- sub/b.xe\n{FUNCTION}", "would mean"),
        ("main.xe", "sub/main.xe", "println(1);\n#- xero.project.toml\n", "no longer start in `main`"),
        ("b.xe", "xero.xe", f"b::f();\n#- b.xe\n{FUNCTION}", "`f` at main.xe:1:4 would no longer mean"),
        # No path leads to a built-in that a parent hides.
        (
            "x.xe",
            "geo/a.xe",
            f"geo::a::b::g();\n{PACKAGE}#- x.xe\nfn println(_n: i32) {{}}\n#- geo/a/b.xe\nfn g() {{ println(1); }}",
            "`println` at b.xe:1:10 would mean",
        ),
    ],
)
def test_what_no_edit_can_keep_is_told(old, new, text, warning, tmp_path):
    assert warning in "\n".join(moved(text, old, new, tmp_path))


def test_a_move_that_mends_a_path_is_welcome(tmp_path):
    assert moved(f"c::f();\n#- b.xe\n{FUNCTION}", "b.xe", "c.xe", tmp_path) == []
    assert diagnostics_on_disk(tmp_path / "main.xe") == []


def test_files_that_move_together_still_see_each_other(tmp_path):
    fixture = Fixture(f"b::f();\n#- b.xe\n{FUNCTION}", tmp_path)
    moves = {tmp_path / name: tmp_path / "sub" / name for name in ("main.xe", "b.xe")}
    assert follow_moves(fixture.workspace, moves) == ({}, [])
    assert follow_moves(fixture.workspace, {tmp_path: tmp_path.with_name("elsewhere")}) == ({}, [])


@pytest.mark.parametrize(
    ("old", "new", "path", "expected"),
    [
        ("geo/s.xe", "geo/x/s.xe", "geo:: # why\n s", "geo:: # why\n x::s"),
        ("geo/x/s.xe", "geo/s.xe", "geo ## a ## :: x # b\r\n :: ## c ## s", "geo ## a ## ::  # b\r\n  ## c ## s"),
        ("geo/s.xe", "s.xe", "geo:: # why\n s", " # why\n s"),
    ],
)
@pytest.mark.parametrize("code", ["{}::f();\n", "use {}\ns::f();\n"])
def test_the_comments_in_a_path_stay(old, new, path, expected, code, tmp_path):
    assert moved(f"{code.format(path)}{PACKAGE}#- {old}\n{FUNCTION}", old, new, tmp_path) == []
    assert (tmp_path / "main.xe").read_bytes().decode() == code.format(expected)
    assert diagnostics_on_disk(tmp_path / "main.xe") == []


CALLS = "fn main() { println(u::abs(-2), math::abs(-2)); }\n"
CALLS_IN_FULL = "fn main() { println(math::abs(-2), xero::math::abs(-2)); }\n"


@pytest.mark.parametrize("is_in_project", [False, True])
@pytest.mark.parametrize(
    ("folder", "uses", "expected"),
    [
        ("", "use xero::math\n", CALLS_IN_FULL),
        ("", "use u; use xero::math; ", CALLS_IN_FULL),
        ("", "use xero:: # why\n  math # and so\n", f"# why\n# and so\n{CALLS_IN_FULL}"),
        ("geo/", "use geo::u\nuse xero::math\n", CALLS_IN_FULL.replace("(math", "(geo::math")),
    ],
)
def test_a_portable_program_stays_portable(folder, uses, expected, is_in_project, tmp_path):
    settings = f"packages = ['geo']\nlint.portable = {str(is_in_project).lower()}\n"
    others = f"#- xero.project.toml\n{settings}#- geo/xero.package.toml\n#- {folder}u.xe\n{returning('abs', 99)}"
    fixture = Fixture(uses + CALLS + others, tmp_path)
    old, new = tmp_path / folder / "u.xe", tmp_path / folder / "math.xe"
    edits, warnings = follow_moves(fixture.workspace, {old: new}, portable=not is_in_project)
    save_edits(edits)
    old.rename(new)
    assert (fixture.path.read_text(), warnings) == (expected, [])
    assert not any(Workspace().check(fixture.path, portable=True).values())


def test_the_meaning_is_kept_where_no_portable_edit_can(tmp_path):
    text = f"struct s {{ static {returning('abs', 2)} }}\nprintln(u::abs(1), s::abs(1));\n{OWN_ABS}"
    [warning] = moved(f"{text}#- xero.project.toml\nlint.portable = true\n", "u.xe", "s.xe", tmp_path)
    assert "`use ... as` at main.xe:1:1" in warning
    assert {found.code for found in diagnostics_on_disk(tmp_path / "main.xe")} == {Code.NOT_PORTABLE}
