import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.shared.find.cursor import nodes_at
from xero_lsp.ide.shared.find.undecided import in_terms_of_operands


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("a[0] $0+ 1", "T + i32"),
        ("$0-a[0]", "-T"),
        ("a[0].x\n    $0* (a[1].y - 0.5)", "T.x * (T.y - f64)"),
        ("xero::math::abs$0(a[0])", "xero::math::abs(T)"),
    ],
)
def test_a_dependent_type_is_spelt_by_its_operands(tmp_path, expression, expected):
    fixture = Fixture(f"fn f(a: array) {{ println({expression}); }}", tmp_path)
    unit = fixture.module.unit_at(fixture.offset)
    assert in_terms_of_operands(unit, nodes_at(unit, fixture.offset)[-1]) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("fn f[=T=](v: T) { n := v.size() + 1; println($0n); }", "n: T.size() + i32"),
        ("fn f[=T=](v: T) { println(v.$0width); }", "T.width"),
        ("fn f[=T=](v: T) { v.$0grow(1); }", "T.grow(i32)"),
        ("macro m(a) { $0t := a[0]; }", "t: a[i32]"),
    ],
)
def test_hover_where_no_use_tells(tmp_path, text, code):
    fixture = Fixture(text, tmp_path)
    assert hover_at(fixture.module, fixture.offset).code == code


def test_a_member_in_a_generic_body_is_what_its_uses_reach(tmp_path):
    fixture = Fixture("struct s { x: i32; }\nfn f(a: array) { println(a[0].$0x); }\nf([s {}]);", tmp_path)
    assert hover_at(fixture.module, fixture.offset).code == "x: i32"
