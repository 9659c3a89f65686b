"""Under `lint.portable`, actions write what upstream Xero accepts."""

import pytest

from tests.support.actions import offered
from tests.support.fixtures import Fixture
from xero_core.diagnostics.codes import Code
from xero_core.sema.reports import module_diagnostics

OTHERS = "\n#- tools.xe\nfn helper() {}\nenum color { red; }"


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        (
            "Add `use xero::math` and write `math::sqrt`",
            "fn main() { println($0sqrt(2.0), sqrt(3.0)); }",
            "use xero::math\n\nfn main() { println(math::sqrt(2.0), math::sqrt(3.0)); }",
        ),
        (
            "Change to `math::sqrt`",
            "use xero::math\nfn main() { println($0sqrt(math::pi)); }",
            "use xero::math\nfn main() { println(math::sqrt(math::pi)); }",
        ),
        (
            "Change to `xero::math::sqrt`",
            "struct math {}\nfn main() { println($0sqrt(2.0)); }",
            "struct math {}\nfn main() { println(xero::math::sqrt(2.0)); }",
        ),
        ("Add `use", "fn main() { println($0math::pi); }", "use xero::math\n\nfn main() { println(math::pi); }"),
        ("Add `use", "fn f(_v: $0vec2) {}", "use xero::math::linalg\n\nfn f(_v: linalg::vec2) {}"),
        ("Change to `tools", "fn main() { $0helper(); }", "fn main() { tools::helper(); }"),
        (
            "Change to `tools",
            "fn f() { _c: color = $0color::red; }",
            "fn f() { _c: tools::color = tools::color::red; }",
        ),
        (
            "Create function",
            "fn f() -> i32 { return $0g([1]); }",
            "fn f() -> i32 { return g([1]); }\n\nfn g(value: array[=i32=]) -> i32 {\n"
            '    println("g is not written yet");\n    result: i32;\n    return result;\n}',
        ),
        (
            "Inline",
            "fn f(n: i32) { $0t: i32 = n + 1; for (_i in 0..t) {} }",
            "fn f(n: i32) { for (_i in 0..(n + 1)) {} }",
        ),
        (
            "Add the missing arm",
            "enum e { a; b; } fn f(v: e) -> i32 { match ($0v) { e::a => { return 1; } } }",
            "enum e { a; b; } fn f(v: e) -> i32 { match (v) { e::a => { return 1; }\n"
            '    e::b => { println("this case is not handled"); result: i32; return result; }\n} }',
        ),
    ],
)
def test_what_is_written_gets_no_warning(title, before, after, tmp_path):
    assert next(iter(offered(before + OTHERS, tmp_path, title, portable=True).values())) == after + "\n"
    diagnostics = module_diagnostics(Fixture(after + OTHERS, tmp_path).module, portable=True)
    assert [one.message for one in diagnostics if one.is_error or one.code is Code.NOT_PORTABLE] == []


def test_an_extracted_function_s_result_is_declared_with_its_type(tmp_path):
    (result,) = offered("fn f() { «n := 1;» println(n); }", tmp_path, "Extract", portable=True).values()
    assert result.startswith("fn f() { n: i32 = extracted(); println(n); }")


def test_a_sibling_in_a_package_is_named_in_full(tmp_path):
    text = "#- geo/a.xe\nfn f() { $0g(); }\n#- geo/b.xe\nfn g() {}\n#- geo/xero.package.toml\n"
    assert next(iter(offered(text, tmp_path, portable=True).values())) == "fn f() { geo::b::g(); }\n"
