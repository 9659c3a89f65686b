"""Moving a declaration to another module."""

import pytest

from tests.ide.actions.sweep import sweep_moves
from tests.support.conformance import RUNNABLE
from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_lsp.ide.actions.refactorings.move import move_offers
from xero_lsp.ide.rename import Refusal
from xero_lsp.ide.shared.edit.edits import apply_edits


def offers(text, folder, **options):
    fixture = Fixture(text, folder)
    fixture.workspace.search.set_folders([fixture.folder])
    found = move_offers(fixture.workspace, fixture.module, fixture.offset, fixture.offset, **options)
    return {offer.title.split("`")[3]: offer for offer in found}


@bulk_work()
def moved(text, folder, target="b", **options):
    """The new text of each file that changes."""
    edits = offers(text, folder, **options)[target].edits()
    return {source.file.name: apply_edits(source, own).text for source, own in edits.items()}


def files(main="", a="", b="", **others):
    return "".join(f"#- {name}.xe\n{text}" for name, text in {"main": main, "a": a, "b": b, **others}.items())


def test_every_use_follows_and_the_comments_go_along(tmp_path):
    text = files(
        main="use a::{area, unit};\nuse a::area as size;\n\nprintln(area(1), size(unit), a::area(2));\n",
        a="# Shapes.\n\nuse xero::math;\n\nconst unit = 1;\n\n# 面积\nfn $0area(n: i32) -> i32 {\n"
        "    return math::abs(n) * unit * b::two;  # twice\n}  # end\n\nfn other() -> i32 { return area(1); }\n",
        b="use a::area as size;\n\nconst two = 2;\nfn four() -> i32 { return size(2) + a::area(0); }\n",
    )
    assert moved(text, tmp_path) == {
        "main.xe": "use a::{unit};\nuse b::area;\nuse b::area as size;\n\nprintln(area(1), size(unit), b::area(2));\n",
        "a.xe": "# Shapes.\n\nuse b::area;\n\nconst unit = 1;\n\nfn other() -> i32 { return area(1); }\n",
        "b.xe": "use a::unit;\nuse xero::math;\n\nconst two = 2;\nfn four() -> i32 { return area(2) + area(0); }\n\n"
        "# 面积\nfn area(n: i32) -> i32 {\n    return math::abs(n) * unit * two;  # twice\n}  # end\n",
    }


def test_overloads_move_together_into_an_empty_file(tmp_path):
    text = files("a::f(1);\n", "fn $0f(n: i32) { f(); }\n\nfn g() {}\n\nfn f() { g(); }\n")
    assert moved(text, tmp_path) == {
        "main.xe": "b::f(1);\n",
        "a.xe": "fn g() {}\n",
        "b.xe": "use a::g\n\nfn f(n: i32) { f(); }\n\nfn f() { g(); }\n",
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("order", ["gfF", "fgF", "fFg", "gfFh", "fgFh"])
def test_a_move_leaves_no_spare_blank_line(tmp_path, order, line_end):
    def text_of(names):
        return line_end.join(("fn $0f(_n: i32) {}" if one == "F" else f"fn {one}() {{}}") + line_end for one in names)

    left = text_of([one for one in order if one not in "fF"])
    assert moved(files("a::f();\n", text_of(order)), tmp_path)["a.xe"] == left


def test_the_text_takes_the_line_ends_of_its_new_file(tmp_path):
    text = files("a::f();\n", "\ufeff# F.\r\nfn $0f() {\r\n}\r\n\r\nfn g() {}\r\n", "\ufefffn h() {}\n", c="# c\n")
    assert moved(text, tmp_path) == {
        "main.xe": "b::f();\n",
        "a.xe": "fn g() {}\r\n",
        "b.xe": "fn h() {}\n\n# F.\nfn f() {\n}\n",
    }


def test_a_name_that_the_target_has_is_written_in_full(tmp_path):
    text = files("a::f();\n", "fn $0f() { g(); }\nfn g() {}\n", "fn g() {}\n")
    assert moved(text, tmp_path)["b.xe"] == "fn g() {}\n\nfn f() { a::g(); }\n"


def test_a_path_stays_where_a_local_would_hide_the_name(tmp_path):
    text = files("a::f(1);\n", "fn $0f(k: i32) { println(k, b::k); }\n", "const k = 2;\n")
    assert moved(text, tmp_path)["b.xe"] == "const k = 2;\n\nfn f(k: i32) { println(k, b::k); }\n"


def test_portable_code_gets_paths(tmp_path):
    text = files("a::g();\n", "fn $0f() {}\nfn g() { f(); }\n")
    assert moved(text, tmp_path, portable=True)["a.xe"] == "fn g() { b::f(); }\n"


def test_macros_and_generic_functions(tmp_path):
    a = "macro $0m(x) => g(x);\nfn g(n: i32) {}\nfn g(s: string) {}\n"
    assert moved(files("a::m!(1);\n", a), tmp_path)["b.xe"] == "use a::g\n\nmacro m(x) => g(x);\n"
    a = "macro m(x) => g(x);\nfn h[=T=](x: T) { a::g(x); }\nfn $0g(n: i32) {}\nfn g(s: string) {}\n"
    after = "use b::g\n\nmacro m(x) => g(x);\nfn h[=T=](x: T) { b::g(x); }\n"
    assert moved(files("a::m!(1);\n", a), tmp_path)["a.xe"] == after


@pytest.mark.parametrize(
    "main",
    ["x := a::e::on; println(x == a::e::on, i32(x));", "struct s { v: a::e; fn @print() {} } println(s {});"],
)
def test_an_enum_whose_name_is_never_shown(main, tmp_path):
    assert moved(files(main + "\n", "enum $0e { on; }\n"), tmp_path)["main.xe"] == main.replace("a::", "b::") + "\n"


@pytest.mark.parametrize(
    ("main", "a", "b", "reason"),
    [
        ("println([a::e::on]);", "enum $0e { on; }", "", "may show the name `a::e` at .*main.xe:1"),
        ("x: any = a::e::on; _s := string(x);", "enum $0e { on; }", "", "may show the name"),
        ('fn f[=T=](x: T) { _s := f"{x}"; } f(a::e::on);', "enum $0e { on; }", "", "may show the name"),
        ("_s := type([a::p {}]);", "struct $0p {}", "", "may show the name `a::p`"),
        ("fn f(_p: a::p) {} println(f);", "struct $0p {}", "", "may show the name"),
        ("n := 1; fn $0f() { n += 1; } f();", "", "", "uses the top-level variable `n`"),
        ("fn g() {} fn $0f() { g(); } f();", "", "", "`main` is a program"),
        ("a::f();", "fn $0f() {}", "fn f(n: i32) {}", "`b` already has a `f`"),
        ("a::f();", "fn $0f() { oops(); }", "", "`f` has an error"),
        ("a::f();", "fn $0f() {}", "fn g() { oops(); }", "`b` has an error"),
        ("a::f();", "fn $0f() { print(1); }", "fn print(_n: i32) {}", "`print` at .* would mean"),
        ("b::g();", "fn $0print(_n: i32) {}", "fn g() { print(1); }", "`print` at .* would mean"),
    ],
)
def test_refusals(main, a, b, reason, tmp_path):
    with pytest.raises(Refusal, match=reason):
        moved(files(main + "\n", a + "\n", b + "\n"), tmp_path)


def test_every_project_that_has_the_package_follows(tmp_path):
    text = """
        #- shared/xero.package.toml
        version = "1"
        #- shared/a.xe
        fn $0f() {}
        #- shared/b.xe
        fn g() {}
        #- one/xero.project.toml
        packages = ["../shared"]
        #- one/one.xe
        use shared::a;
        a::f();
        #- two/xero.project.toml
        packages = ["../shared"]
        #- two/two.xe
        use shared::a::f;
        f();
    """
    after = moved(text, tmp_path, "shared::b")
    assert (after["one.xe"], after["two.xe"]) == ("use shared::b;\nb::f();\n", "use shared::b::f;\nf();\n")


def test_the_targets_are_the_modules_that_are_no_programs(tmp_path):
    text = files("a::f();\n", "fn $0f() { z::g(); }\n", z="fn g() {}\n", tool="fn main() {}\n")
    assert list(offers(text, tmp_path)) == ["z", "b"]
    for main in ("fn $0main() {}\n", "$0n := 1;\n", "fn f() { $0}\n"):
        assert not offers(files(main), tmp_path)


@pytest.mark.parametrize("name", ["project_defaults", "project_nested_packages"])
def test_a_program_behaves_as_before(name, tmp_path):
    assert sweep_moves(next(case for case in RUNNABLE if case.name == name), tmp_path, step=5)["moved"] > 0
