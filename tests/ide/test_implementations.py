import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.implementations import implementations_at


@pytest.mark.parametrize(
    "text",
    [
        "trait $0t { fn m(); } struct «s» { fn m() {} } enum «e» { a; fn m() {} } struct other { fn m(n: i32) {} }",
        "trait t { fn $0m(); fn n(); } struct s { fn «m»() {} fn m(n: i32) {} fn n() {} } struct half { fn m() {} }",
        "trait t { fn m(); } fn f(v: t) { v.$0m(); }\n#- b.xe\nstruct s { fn «m»() {} }",
        "trait t { fn m(); } fn f[=T: $0t=](v: T) {} struct «s» { fn m() {} }",
        "trait t { fn $0get() -> i32; } struct box[=T=] { v: T; fn «get»() -> T { return self.v; } }",
        "trait t { fn $0pair(a: i32, b: f64); } struct box[=T=] { fn pair(a: T, b: T) {} }",
        "trait t { fn $0m(); } struct s { fn «m»() { bad(; } }\nfn f( {",
        "struct $0s { fn m() {} }",
        "v: $0any; struct s {}",
    ],
)
def test_implementations(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert implementations_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


def test_built_in_types_come_last(tmp_path):
    fixture = Fixture("trait $0t { fn len() -> i64; } struct s { fn len() -> i64 { return 0; } }", tmp_path)
    own, *built_in = [span.text for span in implementations_at(fixture.workspace, fixture.module, fixture.offset)]
    assert own == "s" and {"string", "array", "map"} <= set(built_in)
