import pytest

from tests.support.actions import check, offered

SWAP = "fn swap(a: i32&, b: i32&) {} x: i32; y: i32; "
POINT = "struct point { width: i32; fn area() -> i32 { return 1; } } p: point; "
COLOR = "enum color { red; green; blue; } "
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
        case("Add `;`", "println(1$0\n", None),
        case("Add `;`", "x: i32 = 1 +$0\n", None),
        case("Replace `,`", "enum e { a$0, b, c, }", "enum e { a; b; c; }"),
        case("Replace `,`", "struct s { a: i32$0, b: i32 }", "struct s { a: i32; b: i32; }"),
        case("Convert", "n: i32 = $01.5 * 2;", "n: i32 = i32(1.5 * 2);"),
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
