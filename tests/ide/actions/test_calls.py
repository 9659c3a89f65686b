"""Inlining a function, and changing its parameters."""

from textwrap import dedent

import pytest

from tests.support.call_refactorings import Wrong, results_at, sweep
from tests.support.conformance import RUNNABLE
from tests.support.fixtures import Fixture
from tests.support.xero_tests import SPREADSHEET

CONTEXT = """\
struct noisy { n: i32; fn @copy() -> noisy { println("copy"); return noisy { n = self.n }; } }
struct point { x: i32; fn shift(by: i32) { self.x += by; } fn across() -> i32 { return self.x; } }
count: i32;
fn next() -> i32 { count += 1; return count; }
fn bump(n: i32&) { n += 1; }
"""


def result_of(folder, title, text, **options):
    fixture = Fixture(text, folder)
    start, end = fixture.marks[0][1:3] if fixture.offset is None else (fixture.offset, fixture.offset)
    result = next(iter(results_at(fixture.workspace, fixture.module, start, end, title, **options).values()), None)
    return {file.name: new for file, new in result.items()} if isinstance(result, dict) else result


def inlined(folder, function, statements, **options):
    opening = f"{CONTEXT}{function}\nfn g(a: array[=i32=], n: i32, p: point) -> option[=i32=] {{\n"
    ending = "\nreturn option::none; }"
    result = result_of(folder, "Inline this", opening + statements + ending, **options)
    return result if isinstance(result, str) else result["main.xe"].removeprefix(opening).removesuffix(ending)


@pytest.mark.parametrize(
    ("function", "before", "after"),
    [
        ("fn f(x: i32) -> i32 { return x * 2; }", "n = -$0f(n + 1);", "n = -((n + 1) * 2);"),
        ("fn f(x: i32) -> i32 { return x * x; }", "n = $0f(next());", "n = { x: i32 = next(); x * x };"),
        ("fn f(n: i32) -> i32 { return n * n; }", "n = $0f(n + 1);", "n = { n2: i32 = n + 1; n2 * n2 };"),
        ("fn f(x: i32) -> i32 { return 1; }", "n = $0f(a[0]);", "n = { _x: i32 = a[0]; 1 };"),
        ("fn f(x: i32) -> i32 { x += 1; return x; }", "n = $0f(n);", "n = { x: i32 = n; x += 1; x };"),
        ("fn f(x: i32) -> i32 { next(); return x; }", "n = $0f(count);", "n = { x: i32 = count; next(); x };"),
        ("fn f(x: i64) { println(x * x); }", "$0f(n);", "println(i64(n) * i64(n));"),
        ("fn f(x: i32) -> i64 { return x; }", "b := $0f(n);", "b := i64(n);"),
        ("fn f() -> f32 { return 0.1; }", "b := $0f();", "b := { value: f32 = 0.1; value };"),
        ("fn f(x: i32) -> i32 { return 1 / x; }", "n = $0f(0);", "n = { x: i32 = 0; 1 / x };"),
        ("fn f(x: i32 = 1, y: i32 = 2) -> i32 { return x - y; }", "n = $0f(y = n);", "n = 1 - n;"),
        ("fn f(x: i32...) -> i64 { return x.len(); }", "b := $0f(1, n);", "b := [1, n].len();"),
        ("fn f[=T=](x: T) { y: T = x; println(y); }", "$0f(n);", "{\n    y: i32 = n; println(y);\n}"),
        ("fn f(x: i32&) { bump(x); }", "$0f(&n);", "bump(&n);"),
        ("fn f(x: i32&) { x = 1; }", "if (n > 0) $0f(a[n]);", "if (n > 0) { x: i32& = a[n]; x = 1; }"),
        (
            "fn f(x: i32&, y: i32) { x = y; }",
            "$0f(a[n], next());",
            "{\n    y: i32 = next();\n    x: i32& = a[n];\n    x = y;\n}",
        ),
        ("fn f(x: i32) -> map[=i32, i32=] { return [x: 1]; }", "for (k in $0f(n)) {}", "for (k in [n: 1]) {}"),
        ("", "p.$0shift(2);", "p.x += 2;"),
        ("", "n = p.$0across();", "n = p.x;"),
        ("fn f(x: point) -> point { return x; }", "$0f(p).shift(1);", "({ p }).shift(1);"),
        ("fn f(x: noisy) -> i32 { return x.n; }", "b: noisy; n = $0f(b);", "b: noisy; n = { x: noisy = b; x.n };"),
        ("fn f(x: i32) -> i32 { if (x < 0) return 0; return x; }", "n = $0f(n);", "n = if (n < 0) 0 else n;"),
        ("fn f(x: i32) { if (x < 0) return; println(x); }", "$0f(n);", "loop { if (n < 0) break; println(n); break; }"),
        (
            "fn f(x: i32) -> option[=i32=] { while (true) return option::some(x); }",
            "if (n > 0) return $0f(n);",
            "if (n > 0) { while (true) return option::some(n); }",
        ),
        (
            "fn f(x: array[=i32=]) -> option[=i32=] { return option::some(x.first()? + 1); }",
            "n = $0f(a)?;",
            "n = option::some(a.first()? + 1)?;",
        ),
        ("fn f() -> i32 {\n    # why\n    return 1; # so\n}", "n = $0f();", "n = {\n    # why\n    1 # so\n};"),
        ("fn f(x: i32) -> i32 { return x; }", "n = $0f(## one ## 1);", "## one ##\nn = 1;"),
    ],
)
def test_inline_one_call(tmp_path, function, before, after):
    assert inlined(tmp_path, function, before) == after


@pytest.mark.parametrize(
    ("function", "call", "reason"),
    [
        ("fn f() -> i32 { for (i in 0..3) return i; return 0; }", "n = $0f();", "from inside a loop"),
        ("fn f(x: option[=i32=]) -> option[=i32=] { x?; return x; }", "b := $0f(a.first());", "its `?`"),
        ("fn f(x: string&) -> stringview { return x[0..1]; }", 's := "a"; println($0f(&s));', "a view"),
        ("fn f(x: i32) {}", "$0f(noisy {}.n);", "released at another time"),
        ("fn f(x: noisy, y: noisy) {}", "b: noisy; $0f(y = b, x = b);", "released in another order"),
        ("fn f() -> i32 { return count; }", "count := 1; n = $0f();", "another meaning"),
        ("fn f(x: i32) -> i32 { return x * x; }", 'println(f"{$0f(next())}");', "format string"),
        ("fn f() -> i32 { return 1; } macro m(x) => x;", "n = m!($0f());", "in a macro"),
        ("fn f() -> i32 { return oops; }", "n = $0f();", "has an error"),
        ("", "fn f() -> i32 { return n; } n = $0f();", "its own copies"),
    ],
)
def test_inlining_is_refused_with_the_reason(tmp_path, function, call, reason):
    assert reason in inlined(tmp_path, function, call)


def test_a_portable_project_gets_no_block_with_a_value(tmp_path):
    assert "portable" in inlined(tmp_path, "fn f(x: i32) -> i32 { return x * x; }", "n = $0f(next());", portable=True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_inline_every_call_in_every_file(tmp_path, line_end):
    text = """\
        use 形状::面积;
        println(面积(面积(1)));
        #- 形状.xe
        use xero::math::abs as size;
        const side = 2;

        fn 面$0积(n: i32) -> i32 { return size(n) * side; }

        fn other() -> i32 {
        \treturn 面积(3);
        }
    """
    files = dedent(text).split("#- 形状.xe\n")
    found = result_of(tmp_path, "Inline every", "#- 形状.xe\n".join(one.replace("\n", line_end) for one in files))
    assert {name: new.replace(line_end, "\n") for name, new in found.items()} == {
        "main.xe": "println(xero::math::abs(xero::math::abs(1) * 形状::side) * 形状::side);\n",
        "形状.xe": "use xero::math::abs as size;\nconst side = 2;\n\n"
        "fn other() -> i32 {\n\treturn size(3) * side;\n}\n",
    }


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Remove", "fn f($0a: i32, b: i32) {} f(1, next()); f(b = 1, a = 2);", "fn f(b: i32) {} f(next()); f(b = 1);"),
        ("Remove", "fn f(a: i32, $0b: i32...) {} f(1, 2, 3); f(1);", "fn f(a: i32) {} f(1); f(1);"),
        ("Remove", "fn f($0a: i32 = 1,) {} f(); f(2,);", "fn f() {} f(); f();"),
        ("Remove", "fn f($0a: i32) {} macro m() { f(1); } m!();", "fn f() {} macro m() { f(); } m!();"),
        ("Remove", "fn f($0a: i32) { println(a); }", None),
        (
            "Remove",
            "fn f($0a: i32) -> map[=i32, i32=] { return [1: 1]; } for (k in f(1)) {}",
            "fn f() -> map[=i32, i32=] { return [1: 1]; } for (k in f()) {}",
        ),
        (
            "Move",
            "fn f($0a: i32, b: i32) -> i32 { return a; } f(f(1, 2), 3); f(1, b = 2);",
            "fn f(b: i32, a: i32) -> i32 { return a; } f(3, f(2, 1)); f(a = 1, b = 2);",
        ),
        ("Move", "fn f($0a: i32, b: i32) {} f(next(), count);", "fn f(b: i32, a: i32) {} f(a = next(), b = count);"),
        ("Move", "fn f($0a: i32 = 1, b: i32 = 2) {} f(3); f();", "fn f(b: i32 = 2, a: i32 = 1) {} f(a = 3); f();"),
        ("Move", "fn f($0a: i32, b: i32 = 2) {}", None),
        (
            "Move",
            "fn f($0a: i32, b: i32) {} macro m(x, y) { f(x, y); } m!(next(), count);",
            "fn f(b: i32, a: i32) {} macro m(x, y) { f(a = x, b = y); } m!(next(), count);",
        ),
        (
            "Move",
            "trait t { fn f($0a: i32, b: bool); } struct s { fn f(x: i32, y: bool) {} }\n"
            "fn g[=T: t=](v: T) { v.f(1, true); } g(s {}); v: t = s {}; v.f(2, false);",
            "trait t { fn f(b: bool, a: i32); } struct s { fn f(y: bool, x: i32) {} }\n"
            "fn g[=T: t=](v: T) { v.f(true, 1); } g(s {}); v: t = s {}; v.f(false, 2);",
        ),
        (
            "Add",
            "fn f(a: i32) {} f(1); $0f(2, count); f(a = 3);",
            "fn f(a: i32, count2: i32) {} f(1, 0); f(2, count); f(a = 3, count2 = 0);",
        ),
        (
            "Add",
            'fn f[=T=](a: T, b: i32 = 1) {} f(1); $0f(2, c = "x");',
            'fn f[=T=](a: T, b: i32 = 1, c: string = "") {} f(1); f(2, c = "x");',
        ),
        ("Extract", "fn f() { println(«1 + 2»); } f();", "fn f(value: i32) { println(value); } f(1 + 2);"),
        ("Extract", "fn f(a: i32) { println(«a + 2»); } f(1);", None),
    ],
)
def test_change_parameters(tmp_path, title, before, after):
    assert result_of(tmp_path, title, CONTEXT + before) == (after and {"main.xe": CONTEXT + after})


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("Remove", "fn f($0a: i32) {} f(next());", "may have an effect"),
        ("Remove", "fn f($0a: noisy) {} b: noisy; f(b);", "may have an effect"),
        ("Remove", "fn f($0a: i32) {} fn f() {}", "would cause an error"),
        ("Remove", "fn f($0a: i32) {} b := f;", "used as a value"),
        ("Remove", "fn f($0a: i32) {} f();", "do not fit"),
        ("Remove", "trait t { fn f($0a: i32); } struct s { fn f(a: i32) { println(a); } }", "uses the parameter"),
        ("Remove", "fn f($0a: bool, b: i32) {} fn f(b: i64) {} f(1);", "another meaning"),
        ("Move", "fn f($0a: noisy, b: noisy) {} f(noisy {}, noisy {});", "released in the other order"),
        ("Move", "fn f($0a: i32 = next(), b: i32 = next()) {} f();", "the two defaults"),
        ("Move", "fn f($0a: i32, b: i32, c: i32...) {} f(next(), next(), 1);", "would have to be named"),
        (
            "Move",
            "struct s { fn f($0a: i32, b: i32) {} } struct u { fn f(a: i32, b: i32) {} }\n"
            "fn g[=T=](v: T) { v.f(1, 2); } g(s {}); g(u {});",
            "another function",
        ),
        ("Extract", "fn f() { println(«next()»); } f();", "a program could tell"),
        ("Inline every", "fn $0f() { f(); } f();", "calls itself"),
        ("Inline every", "trait t { fn f(); } struct s { fn $0f() {} } s {}.f();", "a trait asks"),
    ],
)
def test_a_change_is_refused_with_the_reason(tmp_path, title, text, reason):
    assert reason in result_of(tmp_path, title, CONTEXT + text)


def test_a_parameter_changes_in_each_program_that_has_the_file(tmp_path):
    text = """\
        #- xero.project.toml
        modules = ["main.xe", "shared.xe"]
        #- main.xe
        shared::f(1, true);
        #- shared.xe
        fn f($0a: i32, b: bool) {}
        #- other.xe
        shared::f(2, false);
    """
    assert result_of(tmp_path, "Move", text) == {
        "main.xe": "shared::f(true, 1);\n",
        "shared.xe": "fn f(b: bool, a: i32) {}\n",
        "other.xe": "shared::f(false, 2);\n",
    }


def test_a_sample_of_all_places_keeps_behaviour_and_comments(tmp_path):
    shares = [(case, 0.5) for case in RUNNABLE[::25]] + [(SPREADSHEET, 0.002)]
    outcomes = [
        one for number, (case, keep) in enumerate(shares) for _, one in sweep(case, tmp_path / str(number), keep)
    ]
    assert [one for one in outcomes if isinstance(one, Wrong)] == []
    assert outcomes.count("applied") > 20


def test_a_comment_at_the_end_of_its_line_moves_with_a_parameter(tmp_path):
    before = "fn f(\n  $0a: i32,  # 甲\n  b: i32  # 乙\n) { println(a, b); }\nf(\n  1,  # one\n  2\n);\n"
    after = "fn f(\n  b: i32,  # 乙\n  a: i32  # 甲\n) { println(a, b); }\nf(\n  2,\n  1  # one\n);\n"
    assert result_of(tmp_path, "Move the parameter `a` right", before) == {"main.xe": after}
