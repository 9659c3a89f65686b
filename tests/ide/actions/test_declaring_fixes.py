"""The fixes that declare a missing field, variant or result, and those that mend the form of a call."""

import pytest

from tests.support.actions import check

POINT = "struct p { x: i32; } q: p; "
LOAD = "fn load() -> result[=i32, string=] { return result::ok(1); }\n"


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Create field", POINT + "q.$0y = 1.5;", "struct p { x: i32; y: f64; } q: p; q.y = 1.5;"),
        ("Create field", POINT + "n: i64 = q.$0y;", "struct p { x: i32; y: i64; } q: p; n: i64 = q.y;"),
        (
            "Create field",
            POINT + "q = p { $0y = [1] };",
            "struct p { x: i32; y: array[=i32=]; } q: p; q = p { y = [1] };",
        ),
        ("Create field", "struct p {} q := p { $0y = 'a' };", "struct p {\n    y: char;\n} q := p { y = 'a' };"),
        (
            "Create field",
            "struct p { # a\n\tfn f() {\n\t\tself.$0on = true;\n\t}\n}",
            "struct p { # a\n\ton: bool;\n\tfn f() {\n\t\tself.on = true;\n\t}\n}",
        ),
        (
            "Create field",
            "struct p[=T=] {\n  x: T; # a\n  fn f() { self.$0y = self.x; }\n}",
            "struct p[=T=] {\n  x: T; # a\n  y: T;\n  fn f() { self.y = self.x; }\n}",
        ),
        ("Create field", POINT + "q.$0y();", None),
        ("Create field", POINT + "q.$00 = 1;", None),
        ("Create field", "a := [1]; a.$0y = 1;", None),
        ("Create variant", "enum e { a; } println(e::$0b);", "enum e { a; b; } println(e::b);"),
        ("Create variant", 'enum e { a; } v := e::$0b(1, "");', 'enum e { a; b(i32, string); } v := e::b(1, "");'),
        ("Create variant", "enum e { a; } if (e::a is e::$0b) {}", "enum e { a; b; } if (e::a is e::b) {}"),
        ("Create variant", "enum e { a; } if (e::a is e::$0b(_)) {}", None),
        ("Create variant", "enum e { a; } match (e::a) { e::a => {} } println(e::$0b);", None),
        ("Create variant", POINT + "println(p::$0b);", None),
        ("Create variant", "v: option[=i32=] = option::$0b;", None),
        ("Add the result", "fn f(x: i32) { return $0x + 1; }", "fn f(x: i32) -> i32 { return x + 1; }"),
        ("Add the result", "f := fn (x: i32&) { return $0x; };", "f := fn (x: i32&) -> i32 { return x; };"),
        ("Add the result", "fn f[=T=](x: T) { return $0[x]; }", "fn f[=T=](x: T) -> array[=T=] { return [x]; }"),
        (
            "Add the result",
            "fn f(b: bool) { if (b) return $01; return 2.5; }",
            "fn f(b: bool) -> f64 { if (b) return 1; return 2.5; }",
        ),
        ("Add the result", "fn f() -> bool { return $0'a'; }", None),
        ("Add the result", 'test "t" { return $01; }', None),
        (
            "Add the result",
            LOAD + "fn f(b: bool) {\n  if (b) return;\n  println(load()$0?); # a\n}",
            LOAD + "fn f(b: bool) -> result[=(), string=] {\n  if (b) return result::ok(());\n"
            "  println(load()?); # a\n  return result::ok(());\n}",
        ),
        (
            "Add the result",
            "fn f(o: option[=i32=]) { return o$0? > 1; }",
            "fn f(o: option[=i32=]) -> option[=bool=] { return option::some(o? > 1); }",
        ),
        ("Call the macro", "macro m(x) => x; println($0m(1));", "macro m(x) => x; println(m!(1));"),
        ("Call the macro", "println($0m(1));", None),
        ("Remove the `()`", POINT + "println(q.$0x());", POINT + "println(q.x);"),
        ("Remove the `()`", POINT + "println(q.$0x(1));", None),
        ("Remove the `()`", POINT + "println(q.$0y());", None),
    ],
)
def test_fix(tmp_path, title, before, after):
    check(tmp_path, title, before, after)
