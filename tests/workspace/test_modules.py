"""Which files are checked together, and under which module paths."""

import pytest

from xero_core.source import Source
from xero_core.workspace.files import LIBRARY_PATH

PROJECT = "xero.project.toml"
MAIN = "fn main() {}"
GEO = {
    "libs/geo/xero.package.toml": "",
    "libs/geo/plane.xe": "const sides: i32 = 4;",
    "libs/geo/plane/shapes.xe": "fn corners() -> i32 { return sides; }",
    "libs/geo/space/cube.xe": "fn faces() -> i32 { return 6; }",
    "libs/geo/draft.xe": "fn f() { missing(); }",
}


def codes(program):
    return [error.code for error in program.errors]


def test_siblings_load_only_when_named(folder):
    folder.write({"main.xe": "a::f();", "a.xe": "fn f() { b::g(); }", "b.xe": "fn g() { a::f(); }", "draft.xe": "?"})
    assert folder.checked("main.xe") == ["a.xe", "b.xe", "main.xe"]
    assert folder.problems("main.xe") == []


def test_statements_are_wrong_only_where_the_module_is_imported(folder):
    folder.write({"main.xe": "a::f();", "a.xe": "fn f() {}\nf();"})
    assert folder.problems("main.xe") == ["a.xe:2 statement-in-module"]
    assert folder.problems("a.xe") == []


@pytest.mark.parametrize("project", [{}, {PROJECT: ""}])
@pytest.mark.parametrize(("start", "errors"), [("fn main() { a::f(); }", []), ("a::f();", ["statement-in-module"])])
def test_an_entry_that_another_module_names_holds_only_declarations(folder, project, start, errors):
    folder.write({**project, "main.xe": f"const n: i32 = 1; {start}", "a.xe": "fn f() { println(main::n); }"})
    assert codes(folder.program("main.xe")) == errors


@pytest.mark.parametrize("project", [{}, {PROJECT: ""}])
def test_no_entry_point_is_an_error_only_for_running(folder, project):
    folder.write({**project, "a.xe": "fn f() {}"})
    assert folder.problems("a.xe") == []
    assert codes(folder.program("a.xe")) == ["no-entry-point"]


def test_a_listed_file_is_checked_and_run_as_part_of_its_project(folder):
    folder.write({PROJECT: 'modules = ["app.xe", "deep/er/a.xe"]', "app.xe": "x();", "deep/er/a.xe": ""})
    folder.write({f"deep/{PROJECT}": "modules = 1", "loose.xe": MAIN})
    assert folder.problems("deep/er/a.xe") == folder.problems(PROJECT) == ["app.xe:1 undefined-name"]
    assert folder.program("deep/er/a.xe").entry.name == "app"
    assert folder.checked("loose.xe") == ["loose.xe"]
    assert folder.program("loose.xe").project is None


def test_a_project_sees_only_what_it_lists(folder):
    folder.write({PROJECT: 'modules = ["main.xe"]', "main.xe": "a::f();", "a.xe": "fn f() {}"})
    assert folder.problems(PROJECT) == ["main.xe:1 undefined-name"]


def test_default_modules_leave_out_hidden_files_and_folders(folder):
    folder.write({PROJECT: "", "main.xe": MAIN, "._main.xe": b"\0\xff", "sub/b.xe": "?", "odd.xe/c.xe": "?"})
    assert folder.checked(PROJECT) == ["main.xe", PROJECT]


def test_two_entries_are_a_mistake_of_the_project(folder):
    folder.write({PROJECT: '\nmodules = ["a.xe", "b.xe"]', "a.xe": MAIN, "b.xe": "println(1);"})
    assert folder.problems("a.xe") == [f"{PROJECT}:2 invalid-project"]
    assert [related.span.source.file.name for related in folder.diagnostics("a.xe")[0].related] == ["a.xe", "b.xe"]
    assert folder.program("a.xe").entry is None


def test_a_statement_in_an_imported_module_is_one_mistake(folder):
    folder.write({PROJECT: "", "main.xe": "fn main() { a::f(); }", "a.xe": "fn f() {}\nf();"})
    assert folder.problems(PROJECT) == ["a.xe:2 statement-in-module"]


def test_packages_load_what_is_named(folder):
    main = "println(geo::plane::shapes::corners(), geo::space::cube::faces());"
    folder.write({**GEO, PROJECT: 'packages = ["libs/geo/"]', "main.xe": main})
    assert folder.problems(PROJECT) == []
    assert folder.problems("libs/geo/draft.xe") == ["libs/geo/draft.xe:1 undefined-name"]
    assert codes(folder.program("libs/geo/plane.xe")) == []
    universe = folder.module("main.xe").universe
    assert universe.child_names(()) == ["geo", "main", "xero"]
    assert universe.child_names(("geo",)) == ["draft", "plane", "space"]


def test_a_package_file_has_its_path_without_a_project(folder):
    folder.write(GEO)
    assert folder.module("libs/geo/plane/shapes.xe").full_name == "geo::plane::shapes"
    assert folder.problems("libs/geo/plane/shapes.xe") == []


def test_a_package_outside_a_project_joins_it_once_that_is_loaded(folder):
    folder.write({**GEO, f"app/{PROJECT}": 'packages = ["../libs/geo"]', "app/main.xe": MAIN})
    folder.module("libs/geo/plane.xe")
    assert folder.module("app/main.xe").universe is folder.module("libs/geo/plane.xe").universe


def test_a_library_file_has_its_path(folder):
    module = folder.workspace.module(LIBRARY_PATH / "math" / "linalg.xe")
    assert (module.full_name, module.is_library) == ("xero::math::linalg", True)


def test_the_bundled_library_is_checked_only_while_some_of_it_is_open(folder):
    workspace, math = folder.workspace, LIBRARY_PATH / "math.xe"
    workspace.open(Source("untitled:main", "println(xero::math::pi);"))
    assert workspace.check("untitled:main") == {"untitled:main": [], math: []}
    assert workspace.module("untitled:main").universe.find_module(("xero", "math")).ledger.pending
    workspace.open(Source(math, "const pi = 3; fn unused() { missing(); }"))
    assert [one.code for one in workspace.check("untitled:main")[math]] == ["undefined-name"]
    workspace.close(math)
    assert not any(workspace.check("untitled:main").values())


def test_a_package_named_xero_replaces_the_library(folder):
    folder.write({"own/xero/xero.package.toml": "", "own/xero/math.xe": "const pi: i32 = 3;"})
    folder.write({PROJECT: 'packages = ["own/xero"]', "main.xe": "three: i32 = xero::math::pi;\nxero::str::trim();"})
    assert folder.problems(PROJECT) == ["main.xe:2 undefined-name"]


def test_a_dot_loads_only_the_module_that_it_needs(folder):
    def loaded(text):
        folder.open("main.xe", text)
        assert folder.problems("main.xe") == []
        return [module.full_name for module in folder.module("main.xe").universe.loaded_modules().values()]

    assert loaded('a := ["x"]; a.push_back("y"); println(a[0].len(), a[0..1].to_array());') == ["main"]
    assert [name for name in loaded("println('x'.is_digit());") if "::" in name] == ["xero::ascii"]


def test_a_dot_looks_in_the_package_that_replaces_the_library(folder):
    shout = "fn shout(s: string) -> string { return s; }"
    folder.write({"own/xero/xero.package.toml": "", "own/xero/str.xe": shout, PROJECT: 'packages = ["own/xero"]'})
    folder.write({"main.xe": 'print("a".shout());\nprint("a".trim());\n[1].sort();'})
    assert folder.problems(PROJECT) == ["main.xe:2 undefined-member", "main.xe:3 undefined-member"]
    folder.open("own/xero/str.xe", shout.replace("shout", "trim"))
    assert folder.problems(PROJECT) == ["main.xe:1 undefined-member", "main.xe:3 undefined-member"]
    folder.open("own/xero/seq.xe", "fn sort(_a: array&) {}")
    assert folder.problems(PROJECT) == ["main.xe:1 undefined-member"]


def test_a_module_that_only_a_specialisation_finds_after_a_dot_is_checked(folder):
    folder.write({"own/xero/xero.package.toml": "", "own/xero/str.xe": "fn shout(_s: string) { nothing(); }"})
    folder.write({PROJECT: 'packages = ["own/xero"]', "main.xe": 'fn f[=T=](x: T) { x.shout(); }\nf("a");'})
    assert [problem.rpartition("/")[2] for problem in folder.problems(PROJECT)] == ["str.xe:1 undefined-name"]


def test_a_file_named_xero_leaves_the_library_alone(folder):
    folder.write({"xero.xe": "fn __sqrt() {}\nprintln(xero::math::sqrt(2.0));"})
    assert folder.problems("xero.xe") == []


@pytest.mark.parametrize(
    ("uri", "name"), [("untitled:Untitled-1", "main"), ("git:/src/old%20one.xe?ref=a:b", "old one")]
)
def test_a_buffer_without_a_file_has_the_library(folder, uri, name):
    folder.workspace.open(Source(uri, "println(xero::math::pi);"))
    program = folder.workspace.program(uri)
    assert (program.entry.name, program.errors) == (name, [])


def test_the_modules_with_a_file(folder):
    folder.write({**GEO, PROJECT: 'packages = ["libs/geo"]', "main.xe": MAIN})
    folder.write({"loose/a.xe": "", "loose/b.xe": "", "loose/latin.xe": b"\xe9"})

    def names(file):
        return sorted(module.full_name for module in folder.workspace.modules_with(folder.root / file))

    assert names("main.xe") == ["geo::draft", "geo::plane", "geo::plane::shapes", "geo::space::cube", "main"]
    assert names("loose/a.xe") == ["a", "b"]


def test_a_buffer_overrides_every_spelling_of_its_file(folder):
    folder.write({f"real/{PROJECT}": "", "real/main.xe": "a::f();", "elsewhere/b.xe": ""})
    (folder.root / "link").symlink_to("real")
    (folder.root / "real/a.xe").symlink_to("../elsewhere/b.xe")
    folder.open("link/main.xe", "\na::g();")
    assert folder.problems("real/../real/main.xe") == ["link/main.xe:2 undefined-name"]
    folder.open("elsewhere/b.xe", "fn g() {}")
    assert folder.problems("link/main.xe") == []


def test_one_file_open_twice_answers_for_the_spelling_that_is_asked(folder):
    (folder.root / "link").symlink_to(".")
    folder.open("a.xe", "one();")
    folder.open("link/a.xe", "\ntwo();")
    assert folder.problems("a.xe") == ["a.xe:1 undefined-name"]
    assert folder.problems("link/a.xe") == ["link/a.xe:2 undefined-name"]
    folder.close("link/a.xe")
    assert folder.module("link/a.xe").source.text == "one();"
