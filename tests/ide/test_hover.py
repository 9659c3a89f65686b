import pytest

from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_lsp.ide.hover import hover_at

POINT = """
#- geometry.xe
# Plane figures.

# A place.
struct point {
    # Across.
    x: i32;
    y: f32;
    # Adds each part.
    fn @plus(other: point) -> point { return other; }
}
# A hue.
enum color {
    # The first.
    red;
    green;
}
"""


@pytest.fixture
def hover(tmp_path):
    """The hover at the cursor, which must cover the marked range if there is one."""

    def at_cursor(text):
        fixture = Fixture(text + POINT, tmp_path)
        with bulk_work():
            found = hover_at(fixture.module, fixture.offset)
        assert not fixture.marks or [found.span] == fixture.marked
        return found

    return at_cursor


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("fn f() { «$0a»: array = [1.5]; }", "a: array[=f64=]"),
        ("a: array = [1]; println(«a$0»);", "a: array[=i32=]"),
        ("fn f(text: string&) { println(«te$0xt»); }", "text: string&"),
        ("fn f() { n: i32; { n: string; println($0n); } }", "n: string"),
        ('for (c in "abc") { println($0c); }', "c: char"),
        ("struct s { fn f() { println($0self); } }", "self: s&"),
        ("fn f(n: i64) { g: function = fn () { println($0n); }; }", "n: i64"),
        ("fn f() { g: function = fn (n: i32) {}; $0g(1); }", "g: fn(i32)"),
        ("fn f() { fn g(n: i32) {} $0g(1); }", "fn g(n: i32)"),
        ("a: array = [1.5]; a.«push$0_back»(1);", "fn push_back(value: f64)"),
        ("fn f(n: i32) {} fn f(s: string) {} $0f('c');", "fn f(s: string)"),
        ("fn «$0f»(n: i32) -> i64 { return n; }", "fn f(n: i32) -> i64"),
        ("println(1.5 «$0*» 2);", "fn @star(other: f64) -> f64"),
        ("n: i64; n $0+= 1;", "fn @plus(other: i64) -> i64"),
        ("a: array = ['c']; println(a$0[0]);", "fn @pick(index: i64) -> char"),
        ("a: array = ['c']; println(a$0[0..1]);", "fn @pick(span: range[=i32=]) -> arrayview[=char=]"),
        ("fn first(a: array) { println(a[0]); } $0first([true]);", "fn first(a: array[=bool=])"),
        ("fn first(a: array) { println($0a[0]); }", "a: array[=T=]"),
        ("println(«4$02»);", "i32"),
        ("println(«1.5$0»);", "f64"),
        ('println(«"a $0b"»);', "string"),
        ("println(«$0[1, 2]»);", "array[=i32=]"),
        ("println(«true $0&& false»);", "bool"),
        ("f: function = $0fn (n: i32) {};", "fn(i32)"),
        ("r: range = «1.$0.5»;", "range[=i32=]"),
        ("a: «ar$0ray»[=i32=];", "struct array[=T=]"),
    ],
)
def test_code(hover, text, code):
    assert hover(text).code == code


@pytest.mark.parametrize(
    ("type", "written", "shown"),
    [
        ("i32", "6 * 7", "42"),
        ("bool", "1 < 2", "true"),
        ("f32", "0.1", "0.1"),
        ("f64", "0.000001 * 0.5", "0.0000005"),
        ("char", r"'\''", r"'\''"),
        ("string", r'"a\n" + "\"\\"', r'"a\n\"\\"'),
        ("array[=i32=]", "[1, 2]", "[1, 2]"),
        ("range[=i32=]", "0..2..=4", "0..2..=4"),
        ("color", "color::green", "color::green"),
        ("point", "point { x = 1 }", "point { x = 1, y = 0.0 }"),
    ],
)
def test_a_constant_shows_its_value(hover, type, written, shown):
    text = f"use geometry::color; use geometry::point; const $0c: {type} = {written};"
    assert hover(text).code == f"const c: {type} = {shown}"


def test_a_long_value_is_cut_short(hover):
    code = hover(f"const $0c: array = [{'1, ' * 10_000}];").code
    assert code.endswith("...") and len(code) < 500


@pytest.mark.parametrize(
    ("text", "code", "documentation"),
    [
        ("p: «geo$0metry»::point;", "geometry", "Plane figures."),
        (
            "p: geometry::«$0point»;",
            "struct point {\n    x: i32;  # offset 0, size 4\n    y: f32;  # offset 4, size 4\n}",
            "A place.",
        ),
        ("use geometry::«color$0»", "enum color {\n    red;\n    green;\n}", "A hue."),
        ("println(geometry::color::$0red);", "color::red", "The first."),
        ("p: geometry::point; println(p.$0x);", "x: i32", "Across."),
        ("println(geometry::point { $0x = 1 });", "x: i32", "Across."),
        ("p: geometry::point; p = p $0+ p;", "fn @plus(other: point) -> point", "Adds each part."),
        ("fn f() {\n# How many.\nn: i32;\nprintln($0n); }", "n: i32", "How many."),
        ("# Of the function.\nfn f($0n: i32) {}", "n: i32", ""),
        ("a: array = [1]; a.$0clear();", "fn clear()", "Removes every element."),
    ],
)
def test_documentation(hover, text, code, documentation):
    found = hover(text)
    assert (found.code, found.documentation) == (code, documentation)


def test_the_library(hover):
    found = hover("println(xero::math::$0sqrt(2.0));")
    assert found.code == "fn sqrt(x: f64) -> f64" and "square root" in found.documentation


@pytest.mark.parametrize(
    ("text", "code", "note"),
    [
        ("x: f64 = $01;", "i32", "Converted implicitly to `f64`."),
        ("s: string = 'c'$0;", "char", "Converted implicitly to `string`."),
        ("n: i32; x: f64 = n$0;", "n: i32", "Converted implicitly to `f64`."),
        ("x: f64 = «$0(1 + 2)»;", "i32", "Converted implicitly to `f64`."),
        ("x: f64 = $01 + 2;", "i32", ""),
        (
            "fn f(a: array) { println(a[0] $0+ 1); }",
            "T + i32",
            "Its type depends on those that the function is called with.",
        ),
        ("x: f64 = f64($01);", "i32", ""),
        ("fn f(n: i32) -> i32 { return n; } x: f64 = f($0n = 1);", "n: i32", ""),
        ("x: any = $01;", "i32", "Converted implicitly to `any`."),
    ],
)
def test_notes(hover, text, code, note):
    found = hover(text)
    assert (found.code, found.note) == (code, note)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("fn f(n: i32) { println(bad, $0n", "n: i32"),
        ("fn f( {\nfn g(s: string) { $0s. }", "s: string"),
        ("fn f(n: i32) {} $0f(1, 2);", "fn f(n: i32)"),
        ("fn f(n: i32) {} fn f(c: char) {} «f$0»(true);", "fn f(n: i32)\nfn f(c: char)"),
        ("n: i32 = bad; println($0n);", "n: i32"),
    ],
)
def test_broken_code(hover, text, code):
    assert hover(text).code == code


@pytest.mark.parametrize(
    "text",
    [
        "$0",
        "# a $0comment",
        "println([1, # o$0ne\n2]);",
        "println($0bad(1));",
        "fn f() { $0 }",
        "$0while (true) {}",
        "println(b$0ad);",
        "f: function = fn () { $0 };",
    ],
)
def test_nothing_to_show(hover, text):
    assert hover(text) is None


def test_the_far_end_of_a_long_sum(hover):
    assert hover(f"n: i32; println($01{' + n' * 10_000});").code == "i32"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("$0n := 1.5;", "n: f64"),
        ("const $0n = 1 << 4;", "const n: i32 = 16"),
        ('n := 1; println(f"a {$0n:>4}");', "n: i32"),
        ('n := 1; println(f"{n $0+ 1} {");', "fn @plus(other: i32) -> i32"),
        ('println(«f"a$0 {1}"»);', "string"),
        ("println(«$0if (true) 1 else 2.0»);", "f64"),
        ("fn f(a: i32, b: f64 = 0.5 * 2) {} $0f(1);", "fn f(a: i32, b: f64 = 0.5 * 2)"),
        ("fn f(a: i32, b: f64 = 0.5) {} f(1, $0b = 2);", "b: f64"),
        ("const k = 2; fn f(a: i32 = $0k) {} f();", "const k: i32 = 2"),
        ("fn f(a: i32 = 1, b: i32 = 2) {} f(b = «$03»);", "i32"),
        ("fn f(rest: i32...) { println($0rest); }", "rest: array[=i32=]"),
        ("struct s { static fn new() -> s { return s {}; } } s::$0new();", "static fn new() -> s"),
        ('extern fn printf(f: string, ...) -> i32; $0printf("", 1);', "extern fn printf(f: string, ...) -> i32"),
        ("extern fn cos(x: f64) -> f64; $0cos(1.0);", "extern fn cos(x: f64) -> f64"),
        ("trait t { fn m(); } fn $0f[=T: t=](v: T) {}", "fn f[=T: t=](v: T)"),
        ("trait t { fn m(); } fn f[=T: t=](v: $0T) {}", "T: t"),
        ("trait t { fn m() -> i32; } fn f[=T: t=](v: T) { v.$0m(); }", "fn m() -> i32"),
        ("trait $0t { fn m(n: i32) -> i32; }", "trait t {\n    fn m(n: i32) -> i32;\n}"),
        ("fn f[=T=](v: T) -> T { return v; } $0f(1.5);", "fn f[=f64=](v: f64) -> f64"),
        ("struct box[=T=] { v: T; } b := box { v = 'c' }; println(b.$0v);", "v: char"),
        ("struct $0box[=T=] { v: T; }", "struct box[=T=] {\n    v: T;\n}"),
        ("enum $0e { a(i32, f64); b; }", "enum e {\n    a(i32, f64);\n    b;\n}"),
        ("o := option::$0some(1);", "option::some(i32)"),
        ("o := option::some(1); if (o is option::some($0n)) {}", "n: i32"),
        ("v: any = 1; match (v) { n: i32 => { println($0n); } _ => {} }", "n: i32"),
        ("type grid[=T=] = array[=array[=T=]=]; g: $0grid[=i32=];", "type grid[=T=] = array[=array[=T=]=]"),
        ('m: map[=string, f64=]; println(m$0["a"]);', "fn @pick(key: string) -> f64"),
        ("macro m(a) => a + $0a;", "a"),
        ("macro m(a) { t := 1.5; a = $0t; }", "t: f64"),
        ("macro $0m(a, b) => a + b;", "macro m(a, b) => a + b;"),
        ("macro m(a) => a * a; n := 2; println(m!($0n + 1));", "n: i32"),
        ("macro m(a) => a * a; n := 2; println(m!(n + «$01»));", "i32"),
        ("fn f[=T=](v: T) { w := v; bad(; println($0w, ", "w: T"),
    ],
)
def test_generics_patterns_and_macros(text, code, hover):
    assert hover(text).code == code
