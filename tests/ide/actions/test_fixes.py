import pytest

from tests.support.actions import check, offered, outcomes
from tests.support.fixtures import Fixture
from xero_lsp.ide.actions import Kind

SWAP = "fn swap(a: i32&, b: i32&) {} x: i32; y: i32; "
POINT = "struct point { width: i32; fn area() -> i32 { return 1; } } p: point; "
COLOR = "enum color { red; green; blue; } "
UNSIGNED = 'big: u64; n: i32; text := "ab"; '
BROKEN = "fn broken( { nothing }\n"


def case(title, before, after, context=""):
    return pytest.param(title, context + before, after and context + after, id=before)


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        case("Pass `&x`, pass `&y`", "swap($0x, y);", "swap(&x, &y);", SWAP),
        case("Pass", "swap(&x, y$0);", "swap(&x, &y);", SWAP),
        case("Pass", "swap($0x, y);", "swap(&x, &y);", BROKEN + SWAP),
        case("Pass", "$0swap(x, y);", "swap(&x, &y);", "fn swap(a: f64&, b: f64&) {} " + SWAP),
        case("Pass", "f: function = swap; f($0x, y);", "f: function = swap; f(&x, &y);", SWAP),
        case("Pass", "const k: i32 = 1; swap($0k, &y);", None, SWAP),
        case("Add `;`", "println(1)$0\nprintln(2);", "println(1);\nprintln(2);"),
        case("Add `;`", "$0x: i32 = 1 # one\nprintln(x)\n", "x: i32 = 1; # one\nprintln(x)\n"),
        case("Add `;`", "fn f() -> i32 { return 1$0 }", "fn f() -> i32 { return 1; }"),
        case("Add `;`", "struct s {\n  a: i32$0\n}", "struct s {\n  a: i32;\n}"),
        case("Add `;`", "fn f() {\n  return$0\n}", "fn f() {\n  return;\n}"),
        case("Add `;`", "println(1$0\n", None),
        case("Add `;`", "x: i32 = 1 +$0\n", None),
        case("Replace `,`", "enum e { a$0, b, c, }", "enum e { a; b; c; }"),
        case("Replace `,`", "struct s { a: i32$0, b: i32 }", "struct s { a: i32; b: i32; }"),
        case("Convert", "n: i32 = $01.5 * 2;", "n: i32 = i32(1.5 * 2);"),
        case("Convert", "fn f(n: i32 = $01.5) {}", "fn f(n: i32 = i32(1.5)) {}"),
        case("Convert", "n: i64; n = $02.5;", "n: i64; n = i64(2.5);"),
        case("Convert", "fn f(x: f64) -> f32 { return $0x; }", "fn f(x: f64) -> f32 { return f32(x); }"),
        case("Convert", "f($01.5, 2.5);", "f(i32(1.5), i64(2.5));", "fn f(a: i32, b: i64) {} "),
        case("Convert", "a: array[=i32=] = [1, $02.5];", "a: array[=i32=] = [1, i32(2.5)];"),
        case("Convert", "p = point { width = $02.5 };", "p = point { width = i32(2.5) };", POINT),
        case("Convert", "n: i32 = $0color::red;", "n: i32 = i32(color::red);", COLOR),
        case("Convert", "n: i32; m: i64; $0n += m;", "n: i32; m: i64; n += i32(m);"),
        case("Convert", "n: i32; $0n *= 1.5 + 1;", "n: i32; n = i32(n * (1.5 + 1));"),
        case("Convert", "a: array = [1]; println(a[$00.5]);", "a: array = [1]; println(a[i64(0.5)]);"),
        case("Convert", 'println("ab"[$00..1.5]);', 'println("ab"[0..i64(1.5)]);'),
        case("Convert", 'n: i32 = $0"one";', None),
        case("Convert", "_w: u32 = $0n;", "_w: u32 = u32(n);", UNSIGNED),
        case("Convert", "println(big $0& ((1 << n) - 1));", "println(big & ((u64(1) << n) - 1));", UNSIGNED),
        case("Convert with `i64", "println(big $0& (1 << n));", None, UNSIGNED),
        case("Convert", '_t: string = $0xero::fs::read("a");', None),
        case("Convert", '_t: string = $0"a".to_bytes();', None),
        case("Convert", "big $0+= n;", "big += u64(n);", UNSIGNED),
        case("Convert", "n $0%= big;", "n %= i64(big);", UNSIGNED.replace("i32", "i64")),
        case("Convert with `u64", "println(big $0% text.len());", "println(big % u64(text.len()));", UNSIGNED),
        case("Convert with `i64", "println(n $0< big + 1);", "println(n < i64(big + 1));", UNSIGNED),
        case("Convert", "println(text[$0big]);", "println(text[i64(big)]);", UNSIGNED),
        case("Convert", "println(text[$00..big]);", "println(text[0..i64(big)]);", UNSIGNED),
        case("Convert", "println(text[$0big..]);", "println(text[i64(big)..]);", UNSIGNED),
        case("Convert", "println($0-big);", None, UNSIGNED),
        case("Change", "fn f(count: i32) { println($0cuont); }", "fn f(count: i32) { println(count); }"),
        case("Change", "$0prnitln(1);", "println(1);", BROKEN),
        case("Change", "b: bool = $0True;", "b: bool = true;"),
        case("Change", "n: $0int = 1;", "n: i32 = 1;"),
        case("Change", "q: $0piont;", "q: point;", POINT),
        case("Change", "println(p.$0widht);", "println(p.width);", POINT),
        case("Change", "println(p.$0aera());", "println(p.area());", POINT),
        case("Change", "p = point { $0wdth = 1 };", "p = point { width = 1 };", POINT),
        case("Change", "match (p) { point { $0wdth = _ } => {} }", "match (p) { point { width = _ } => {} }", POINT),
        case("Change", "a: array = [1]; a.$0pushback(2);", "a: array = [1]; a.push_back(2);"),
        case("Change", "println(color::$0gren);", "println(color::green);", COLOR),
        case("Change", "println($0colour::red);", "println(color::red);", COLOR),
        case("Change", "c: color = $0red;", "c: color = color::red;", COLOR),
        case("Change", "println(xero::math::$0sqr(2.0));", "println(xero::math::sqrt(2.0));"),
        case("Change", "use xero::$0maht", "use xero::math"),
        case("Change", "struct s { n: i32; fn f() { $0n = 1; } }", "struct s { n: i32; fn f() { self.n = 1; } }"),
        case("Change", "count: string; n: i32 = $0cuont;", None),
        case("Add `use", "println($0sqrt(2.0));\n", "use xero::math::sqrt\n\nprintln(sqrt(2.0));\n"),
        case("Add `use", "println($0math::pi);\r\n", "use xero::math\r\n\r\nprintln(math::pi);\r\n"),
        case("Add `use", "use xero::ascii;\nv: $0vec2;", "use xero::ascii;\nuse xero::math::linalg::vec2;\nv: vec2;"),
        case("Add `use", "$0f();\n#- tools.xe\nfn f() {}", "use tools::f\n\nf();\n"),
        case("Add `use", "$0f();\n#- script.xe\nfn f() {} f();", None),
        case("Add `use", 'println($0sqrt("two"));', None),
        case("Remove", "use xero::$0math\nprintln(1);", "println(1);"),
        case("Remove", "fn f() {\n\t$0n: i32 = 1 + 2;\n\tf();\n}", "fn f() {\n\tf();\n}"),
        case("Remove", "{ $0n: i64 = g(); }", "{ g(); }", "fn g() -> i32 { println(1); return 1; } "),
        case("Remove", "{ $0n: i32 = g(); }", "{ }", "fn g() -> i32 { return 1; } "),
        case("Remove", "fn f(d: i32) { $0n: i32 = 1 / d; }", "fn f(d: i32) { 1 / d; }"),
        case("Remove", "if (true) $0n: i32 = 1; println(2);", "if (true) {} println(2);"),
        case("Remove", "struct lock { fn @release() { println(1); } } { $0held: lock; }", None),
        case("Rename", "for ($0i in 0..3) {}", "for (_i in 0..3) {}"),
        case("Rename", "for ($0i in 0..3) println(_i);", "for (_i2 in 0..3) println(_i);", "_i: i32; "),
        case("Remove", "fn f() {\n  return;\n  $0f();\n  f();\n}", "fn f() {\n  return;\n}"),
        case("Remove", "match (1) { _ => {} $02 => {} }", "match (1) { _ => {} }"),
        case("Replace all", "println$0（“你好，世界”）； # 好；", 'println("你好，世界"); # 好；'),
        case("Replace `；`", "println(1)$0；println(2)；", "println(1);println(2)；"),
        case("Replace", "println(1 $0≤ 2);", "println(1 <= 2);"),
        case("Replace", 'println($0"a，b”);', 'println("a，b");'),
        case("Replace", "println($0‘a’);", "println('a');"),
        case("Replace", "println(1 $0€ 2);", None),
    ],
)
def test_fix(tmp_path, title, before, after):
    check(tmp_path, title, before, after)


def test_missing_arms_follow_the_layout_of_the_others(tmp_path):
    before = COLOR + "c: color;\r\nmatch ($0c) {\r\n\tcolor::green => {} # go\r\n}"
    after = before.replace("$0", "").replace("go", "go\r\n\tcolor::red => {}\r\n\tcolor::blue => {}")
    assert offered(before, tmp_path) == {"Add the missing arms": after}


def test_missing_arms_name_another_modules_type_and_leave_no_path_without_a_result(tmp_path):
    before = """
        fn f(c: paint::color) -> i32 {
            match ($0c) { paint::color::red => { return 1; } }
        }
        #- paint.xe
        enum color { red; blue; }
    """
    after = """
        fn f(c: paint::color) -> i32 {
            match (c) { paint::color::red => { return 1; }
                paint::color::blue => { panic("this case is not handled"); }
            }
        }
    """
    check(tmp_path, "Add the missing arm", before, after)


@pytest.mark.parametrize(
    ("call", "header"),
    [
        ("$0greet(name, 2, 3);", "fn greet(name: string, value: i32, value3: i32)"),
        ("x: f64 = $0greet(&name);", "fn greet(name: string&) -> f64"),
        ("if ($0greet([1, 2])) {}", "fn greet(value: array) -> bool"),
        ("println(name + $0greet());", "fn greet() -> string"),
        ("println($0greet());", "fn greet() -> i32"),
    ],
)
def test_a_created_function_fits_its_call(tmp_path, call, header):
    before = f"name: string;\n{call} # note\nprintln(1);\n"
    function = f'{header} {{\n    panic("greet is not written yet");\n}}'
    after = before.replace("$0", "").replace("note\n", f"note\n\n{function}\n\n")
    check(tmp_path, "Create function `greet`", before, after)


def test_a_created_method_comes_last_in_its_type(tmp_path):
    before = "struct s {\n\tn: i32;\n}\nx: s;\nx.$0grow(2);"
    method = '\n\n\tfn grow(value: i32) {\n\t\tpanic("grow is not written yet");\n\t}'
    check(tmp_path, "Create method", before, before.replace("$0", "").replace("i32;", "i32;" + method))


def test_nothing_is_offered_away_from_a_diagnostic(tmp_path):
    assert offered("prnitln(1);\n$0println(2);", tmp_path) == {}


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        case(
            "Add the missing",
            "match$0 (v) { e::b => {} }",
            "match (v) { e::b => {}\n    e::a(_, _) => {}\n}",
            "enum e { a(i32, f64); b; } v: e;\n",
        ),
        case(
            "Add the missing",
            "match$0 (o) {}",
            "match (o) {\n    option::none => {}\n    option::some(_) => {}\n}",
            "o := option::some(1);\n",
        ),
        case("Change to `month`", "f(mont$0 = 1);", "f(month = 1);", "fn f(month: i32 = 1) {} "),
        case("Change to `twice`", "println(twise$0!(1));", "println(twice!(1));", "macro twice(a) => a * 2; "),
        case("Change to `total`", 'println(f"{totl$0}");', 'println(f"{total}");', "total := 1; "),
        case("Change to `xero`", "use xeor$0::math; println(math::pi);", "use xero::math; println(math::pi);"),
        case("Change to `math`", "println(xero::maht$0::pi);", "println(xero::math::pi);"),
        case("Change to `Item`", "fn f[=Item=](_v: Iten$0) {}", "fn f[=Item=](_v: Item) {}"),
        case("Change to `new`", "s[=i32=]::neu$0();", "s[=i32=]::new();", "struct s[=T=] { static fn new() {} } "),
        case("Pass `&x`", "f(b = $0x, a = 1);", "f(b = &x, a = 1);", "fn f(a: i32, b: i32&) {} x := 1; "),
        case("Convert with `i32", "v := e::a($01.5);", "v := e::a(i32(1.5));", "enum e { a(i32); } "),
        case("Convert with `i32", "n: i32 = if (true) 1 else $01.5;", "n: i32 = if (true) 1 else i32(1.5);"),
        case("Replace `,`", "enum e { a(i32)$0, b(i32, i32) }", "enum e { a(i32); b(i32, i32); }"),
        case("Remove unused", "fn f() { $0n := 1; }", "fn f() { }"),
        case(
            "Replace `n` with `_`",
            "if (o is option::some($0n)) {}",
            "if (o is option::some(_)) {}",
            "o: option[=i8=]; ",
        ),
        case(
            "Create function",
            "fn f[=T=](v: T) { $0g(v); }",
            'fn f[=T=](v: T) { g(v); }\n\nfn g[=T=](v: T) {\n    panic("g is not written yet");\n}',
        ),
        case(
            "Create function",
            "g$0(size = 1);",
            'g(size = 1);\n\nfn g(size: i32) {\n    panic("g is not written yet");\n}',
        ),
        case(
            "Create static method",
            "struct s {}\ns::new$0();",
            'struct s {\n    static fn new() {\n        panic("new is not written yet");\n    }\n}\ns::new();',
        ),
        case(
            "Add `use b::twice`",
            "println(twice$0!(1));\n#- b.xe\nmacro twice(a) => a * 2;",
            "use b::twice\n\nprintln(twice!(1));\n",
        ),
    ],
)
def test_fixes_among_payloads_traits_and_named_arguments(title, before, after, tmp_path):
    check(tmp_path, title, before, after)


SIZED = "trait sized { fn area() -> f64; fn grow(by: f64); fn name() -> string; }\n"
DISC = "struct disc {\n    fn area() -> f64 { return 1.0; }\n%s}\n"
STUBS = """
    fn grow(by: f64) {
        panic("grow is not written yet");
    }

    fn name() -> string {
        panic("name is not written yet");
    }
"""


@pytest.mark.parametrize(
    "use",
    [
        "v: sized; if (v is _: $0disc) {}",
        "struct holder[=T: sized=] {} h: $0holder[=disc=];",
        "v: sized = $0disc {};",
        "fn f[=T: sized=](v: T) {} $0f(disc {});",
        "fn f(v: sized) { bad(; }\nf($0disc {});",
    ],
)
def test_the_methods_that_a_trait_misses(tmp_path, use):
    check(tmp_path, "Add the missing methods", SIZED + DISC % "" + use, SIZED + DISC % STUBS + use.replace("$0", ""))


def test_missing_methods_go_to_the_module_of_their_type(tmp_path):
    fixture = Fixture(SIZED + "v: sized = $0b::disc {};\n#- b.xe\n" + DISC % "", tmp_path)
    [(action, text)] = outcomes(fixture.module, fixture.offset, fixture.offset, [Kind.FIX])
    assert (action.module.name, text) == ("b", DISC % STUBS)


def test_a_built_in_type_gets_no_methods(tmp_path):
    check(tmp_path, "Add the missing method", SIZED + "v: sized = $01.5;", None)
