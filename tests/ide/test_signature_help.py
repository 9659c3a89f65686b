import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.signature_help import signature_help_at

DECLARATIONS = """
fn mix(a: i32) {}
fn mix(a: string, b: f64) {}
# Blends two.
fn mix(a: i32, b: i32) -> i32 { return a; }
fn first(items: array, skip: i32) {}
items: array = [1.5];
"""


def help_at(text, folder):
    fixture = Fixture(DECLARATIONS + text, folder)
    return signature_help_at(fixture.module, fixture.offset)


def shown(found):
    label, parameters, active, _ = found.overloads[found.best]
    for start, end in parameters[active : active + 1]:
        return f"{label[:start]}«{label[start:end]}»{label[end:]}"
    return label


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mix($0", "fn mix(«a: i32»)"),
        ("mix(1, $0", "fn mix(a: i32, «b: i32») -> i32"),
        ("mix(1, $0);", "fn mix(a: i32, «b: i32») -> i32"),
        ("mix(1$0, 2);", "fn mix(«a: i32», b: i32) -> i32"),
        ('mix("a"$0', "fn mix(«a: string», b: f64)"),
        ('mix("a, b$0", 1.0);', "fn mix(«a: string», b: f64)"),
        ('mix("a",\n    $0\nn: i32 = 1;', "fn mix(a: string, «b: f64»)"),
        ("mix(, $0)", "fn mix(a: string, «b: f64»)"),
        ("println(mix(1, $0", "fn mix(a: i32, «b: i32») -> i32"),
        ("println(mix(1, 2)$0", "fn println(«values: any...»)"),
        ("extern fn printf(f: string, ...); printf($0", "extern fn printf(«f: string», ...)"),
        ('extern fn printf(f: string, ...); printf("", 1, $0', "extern fn printf(f: string, «...»)"),
        ('extern fn printf(f: string, ...); printf("", 1, 2$0);', "extern fn printf(f: string, «...»)"),
        ('extern fn printf(f: string, ...); printf(f = ""$0);', "extern fn printf(«f: string», ...)"),
        ("println(1, 2, 3, $0", "fn println(«values: any...»)"),
        ("first([1, 2, $0", "fn first(«items: array[=T=]», skip: i32)"),
        ("first([1, 2], for$0)", "fn first(items: array[=T=], «skip: i32»)"),
        ("first(items, 1$0);", "fn first(items: array[=f64=], «skip: i32»)"),
        ("first(items, i32($0", "i32(«value») -> i32"),
        ("first(items, i32(1.5)$0", "fn first(items: array[=T=], «skip: i32»)"),
        ("first(items, unknown($0", "fn first(items: array[=T=], «skip: i32»)"),
        ("s: string = string('a'$0);", "string(«value») -> string"),
        ("first(items, 1, $0", "fn first(items: array[=T=], skip: i32)"),
        ("items.insert(0, $0", "fn insert(index: i64, «value: f64»)"),
        ("fn f(a: array) { a.push_back($0 }", "fn push_back(«value: T»)"),
        ("f: function = fn (a: i32, b: char) {};\nf(1, $0", "fn f(a: i32, «b: char»)"),
        ("fn g(a: i32, b: char) {}\nf: function = g;\nf(1, $0", "fn(i32, «char»)"),
        ("if (xero::math::pow(1.0, $0 {}", "fn pow(x: f64, «y: f64») -> f64"),
    ],
)
def test_best_overload_and_parameter(tmp_path, text, expected):
    assert shown(help_at(text, tmp_path)) == expected


def test_every_overload_is_listed_with_its_documentation(tmp_path):
    assert [one.documentation for one in help_at("mix($0", tmp_path).overloads] == ["", "", "Blends two."]


@pytest.mark.parametrize(
    "text", ["mix$0(1);", "mix(1)$0;", "mix(1);$0", "unknown($0", "fn f($0", "println(fn () { $0 });", "if ($0"]
)
def test_outside_any_known_call(tmp_path, text):
    assert help_at(text, tmp_path) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("date(2020, day = $0", "fn date(year: i32, month: i32 = 1, «day: i32 = 1»)"),
        ("date(day = 2, year = 1$0);", "fn date(«year: i32», month: i32 = 1, day: i32 = 1)"),
        ("date(day$0 = 2);", "fn date(year: i32, month: i32 = 1, «day: i32 = 1»)"),
        ("date(year = 1, day = 2, $0", "fn date(year: i32, «month: i32 = 1», day: i32 = 1)"),
        ("date(1, $0", "fn date(year: i32, «month: i32 = 1», day: i32 = 1)"),
        ("date(1, hour = $0", "fn date(year: i32, month: i32 = 1, day: i32 = 1)"),
        ("mix(b = 1.5, a = $0", "fn mix(«a: string», b: f64)"),
        ("fn sum(first: i32, rest: i32...) {} sum(1, 2, 3, $0", "fn sum(first: i32, «rest: i32...»)"),
        ("fn same[=T=](a: T, b: T) {} same(1.5, 2.5$0);", "fn same[=f64=](a: f64, «b: f64»)"),
        ("struct s[=T=] { static fn of(v: T) {} } s[=char=]::of($0", "static fn of(«v: char»)"),
        ("enum e { a(i32, f64); } v := e::a(1, $0", "e::a(i32, «f64»)"),
        ("enum e { a(i32, f64); } v: e; if (v is e::a(_, $0", "e::a(i32, «f64»)"),
        ("macro swap(a, b) {} swap!(1, $0", "macro swap(a, «b»)"),
        ("macro twice(a) => a + a; println(twice!(mix(1, $0)));", "fn mix(a: i32, «b: i32») -> i32"),
        ('println(f"{mix(1, $0}");', "fn mix(a: i32, «b: i32») -> i32"),
        ("struct s { f: fn(i32, char); } v: s; v.f(1, $0", "fn(i32, «char»)"),
    ],
)
def test_named_arguments_payloads_and_macros(text, expected, tmp_path):
    assert shown(help_at("fn date(year: i32, month: i32 = 1, day: i32 = 1) {}\n" + text, tmp_path)) == expected
