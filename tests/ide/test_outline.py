import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.outline import detail_of, kind_of, outline_of_unit
from xero_lsp.ide.symbol_search import search_symbols

PROGRAM = """
    use xero::math
    const limit: i64 = 3;
    struct point { x: f64; fn norm() -> f64 { return 0.0; } fn @neg() -> point { return self; } }
    enum color { red; }
    items: array = [1];
    fn outer(n: i32) { local: i32; { fn inner() { twice: function = fn (k: i32) {}; } } }
    println(items);
"""


def outline(module):
    return [entry for unit in module.units for entry in outline_of_unit(unit)]


def lines_of(entries, indent=""):
    for symbol, children in entries:
        yield f"{indent}{kind_of(symbol).name.lower()} {symbol.name} {detail_of(symbol)}".rstrip()
        yield from lines_of(children, indent + "  ")


def test_outline(tmp_path):
    assert list(lines_of(outline(Fixture(PROGRAM, tmp_path).module))) == [
        "constant limit i64",
        "struct point",
        "  field x f64",
        "  method norm () -> f64",
        "  operator @neg () -> point",
        "enum color",
        "  variant red",
        "variable items array[=i32=]",
        "function outer (n: i32)",
        "  function inner ()",
        "    function twice fn(i32)",
    ]


def test_broken_code(tmp_path):
    module = Fixture("struct s {\n    x: i32;\n    fn \nfn f(n: i32) {\n    if (\nenum \nfn g() {}", tmp_path).module
    assert list(lines_of(outline(module))) == ["struct s", "  field x i32", "function f (n: i32)", "function g ()"]


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        ("PAR", ["par", "parse", "spare", "pair"]),
        ("pair::", ["spare"]),
        ("b::pe", ["parse"]),
        ("", ["pair", "spare", "parse", "par"]),
        ("zz", []),
    ],
)
def test_search(wanted, names, tmp_path):
    fixture = Fixture("struct pair { spare: i32; }\n#- b.xe\nfn parse(\nconst par: i32 = 1;", tmp_path)
    assert [symbol.name for symbol in search_symbols(fixture.workspace.modules_with(fixture.path), wanted)] == names


def test_traits_aliases_and_macros(tmp_path):
    text = """
        trait sized { fn area() -> f64; }
        enum tree[=T=] { leaf(T); }
        type meters = f64;
        macro define(n) { fn inner() {} }
        fn first[=T: sized=](v: T) { define!(1); }
    """
    assert list(lines_of(outline(Fixture(text, tmp_path).module))) == [
        *("trait sized", "  method area () -> f64", "enum tree [=T=]", "  variant leaf (T)", "type_alias meters f64"),
        *("macro define (n)", "  function inner ()", "function first [=T: sized=](v: T)"),
    ]
