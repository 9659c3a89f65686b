import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.hover import hover_at

MACROS = """
macro squared(x) => x * x;
macro first(items) => items[0];
macro swap(a, b) {
    t := a;
    a = b;
    b = t;
}
macro both(a, b) { swap!(a, b); println(f"{a}"); }
n := 1; t := 2;
"""


@pytest.mark.parametrize(
    ("call", "expansion"),
    [
        ("println($0squared!(n + 1));", "(n + 1) * (n + 1)"),
        ("println(squared$0!(n));", "n * n"),
        ("println($0first!(if (true) [1] else [2]));", "(if (true) [1] else [2])[0]"),
        ("$0swap!(n, n);", "{\n    t := n;\n    n = n;\n    n = t;\n}"),
        ("$0swap!(t, n);", "{\n    t2 := t;\n    t = n;\n    n = t2;\n}"),
        ("$0both!(n, t);", '{ swap!(n, t); println(f"{n}"); }'),
        ("fn f() { bad(; println($0squared!(-n)", "-n * -n"),
    ],
)
def test_a_call_shows_its_expansion(call, expansion, tmp_path):
    fixture = Fixture(MACROS + call, tmp_path)
    assert hover_at(fixture.module, fixture.offset).code.endswith(f"\n# expands to\n{expansion}")


def test_a_call_with_too_few_arguments_shows_only_the_macro(tmp_path):
    fixture = Fixture(MACROS + "$0swap!(n);", tmp_path)
    assert hover_at(fixture.module, fixture.offset).code == "macro swap(a, b)"
