"""Only what fits the place is offered."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "p.$0",
        "p.$0;",
        "(p).$0",
        "println(p.$0",
        "println(1, [p.$0",
        "if (p.$0 {",
        "if (p.$0) {}",
        "p.$0\n    items.push_back(1);",
        "p.$0\n    for (i in items) {}",
        "oops(;\n    p.$0",
        "q: point = point { tint = shade, x = p.$0",
        "p.$0norm();",
    ],
)
def test_members(in_main, line):
    assert in_main(line).keys() == {"x", "y", "tint", "norm"}


def test_built_in_members_are_specialised_and_documented(in_main):
    item = in_main("items.pu$0")["push_back"]
    assert item.declarations == ["fn push_back(value: i32)"]
    assert item.documentation
    assert in_main("items[0..1].$0").keys() == {"len", "to_array"}


def test_special_methods_wait_for_their_sign(in_main):
    assert in_main("p.x.$0") == {}
    assert "@plus" in in_main("3.@$0")


def test_members_in_generic_bodies_and_methods(offers):
    assert offers("fn f(a: array) { a.$0")["push_back"].declarations == ["fn push_back(value: T)"]
    assert offers("fn f(a: array) { a[0].$0 }") == {}
    assert list(offers("struct s { n: i32; fn m() { self.$0 } }")) == ["n", "m"]


@pytest.mark.parametrize(
    "line",
    [
        "# p.$0",
        "## p.$0 ##",
        'text = "p.$0";',
        'text = "p.$0',
        'text = "one two $0',
        "text = 'p$0';",
        "f: f64 = 1.$0",
        "f: f64 = 1$0",
        "for ($0",
        "for (p$0 in items) {}",
        "p$0: i32 = 1;",
        "const p$0",
        "fn p$0",
        "fn f(p$0",
        "fn f(a: i32, p$0) {}",
        "println(1 $0",
        "unknown.$0",
        "unknown::$0",
    ],
)
def test_nothing(in_main, line):
    assert in_main(line) == {}


@pytest.mark.parametrize("text", ["struct p$0", "enum c$0 {}", "struct s { p$0: i32; }", "struct s { fn p$0() {} }"])
def test_nothing_at_a_declared_name(below_declarations, text):
    assert below_declarations(text) == {}


@pytest.mark.parametrize(
    "text",
    [
        "n: $0",
        "n: $0 = 1;",
        "n: array[=$0",
        "n: array[=array[=$0=]=];",
        "fn f(a: $0",
        "fn f(a: i32, b: $0) {}",
        "fn f() -> $0 {}",
        "struct s {\n    n: $0\n    m: i32;\n}",
        "f: function = fn (a: $0",
    ],
)
def test_types(below_declarations, text):
    found = below_declarations(text)
    assert found.keys() >= {"point", "color", "i32", "array", "any", "xero"}
    assert found.keys().isdisjoint({"limit", "paint", "println", "if", "true", "number"})


def test_types_that_cannot_stand_there(offers):
    assert {"none", "stringview"} <= offers("fn f() -> $0").keys()
    assert "none" not in offers("n: $0")
    assert "stringview" not in offers("struct s { n: $0 }")


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("p = point { $0", ["x", "y", "tint"]),
        ("p = point { y = 1, $0 };", ["x", "tint"]),
        ("p = point { $0y = 1, x = 2 };", ["y", "tint"]),
        ("p = point {\n        x = 1,\n        t$0\n    };", ["tint"]),
        ("match (p) { point { $0 } }", ["x", "y", "tint"]),
        ("match (p) { point { x = 1, $0 } => {} }", ["y", "tint"]),
    ],
)
def test_fields_not_yet_given(in_main, line, fields):
    assert list(in_main(line)) == fields


@pytest.mark.parametrize("line", ["match (shade) { $0 }", "match (p) { point { tint = $0 } => {} }"])
def test_patterns(in_main, line):
    found = in_main(line)
    assert list(found)[:2] == ["color::red", "color::green"]
    assert "_" in found
    assert found.keys().isdisjoint({"shade", "paint", "point", "limit", "if", "true"})


def test_constants_in_patterns(in_main):
    assert "limit" in in_main("match (p.x) { $0 }")
    assert "limit" not in in_main("match (p) { point { x = $0 } => {} }")


def test_paths(offers):
    def after(text):
        shapes = "struct box {}\nenum side { left; }\nconst sides: i32 = 4;\nfn area() {}"
        return offers(f"{text}\n#- shapes.xe\n{shapes}").keys()

    assert after("use $0") == {"shapes", "xero"}
    assert after("use xero::$0\nfn main() {}") == {
        "ascii",
        "collections",
        "fs",
        "io",
        "math",
        "os",
        "random",
        "seq",
        "str",
        "time",
    }
    assert after("use xero::math::$0") >= {"linalg", "sqrt", "pi"}
    assert after("use shapes::side::$0") == set()
    assert after("println(shapes::$0") == {"box", "side", "sides", "area"}
    assert after("b: shapes::$0") == {"box", "side"}
    assert after("println(shapes::side::$0") == {"left"}
    assert after("use xero::math::linalg;\nv: linalg::$0") == {"vec2"}
    assert not any(name.startswith("_") for name in after("use xero::str::$0"))


@pytest.mark.parametrize(
    ("line", "present", "absent"),
    [
        ("$0", "p shade limit paint println if return", "later break else struct use self"),
        ("n: i32 = $0", "p limit true i64 if", "n later while return"),
        ("n: i32 = 1\n    $0", "n if", "later"),
        ("for (i in items) { $0 }", "i break continue", "later"),
        ("for (i in items) println($0", "i", "break"),
        ("for (i in items) {} $0", "p", "i break"),
        ("for (i in items) println(i); $0", "p", "i break"),
        ("for (i in $0) {}", "items", "i"),
        ("for (i $0", "in", "items"),
        ("for (i in 0..li$0", "limit", "p"),
        ("while (true) { f: function = fn (z: i32) { $0 }; }", "z p return", "break"),
        ("fn inner() {} $0", "inner", "else"),
        ("if (true) { n: i32; } $0", "else elif", "n"),
        ("if (true) {} else {} $0", "if", "else"),
        ("format: i32; println(for$0)", "format", "for"),
        ("match (shade) { _ => { n: i32; } else => { $0 } }", "p", "n"),
    ],
)
def test_scopes_and_keywords(in_main, line, present, absent):
    found = in_main(line).keys()
    assert found >= set(present.split())
    assert found.isdisjoint(absent.split())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("n := if (true) 1 e$0", "else elif"),
        ("n := if (true) p.norm() el$0;", "else elif"),
        ("println(if (true) 1 elif (false) { 2 } e$0);", "else elif"),
        ("n := if (true) 1\n        e$0", "else elif"),
        ("n := if (true) 1 els$0e 2;", "else"),
        ("n := if (true) 1 else 2 e$0", ""),
        ("is_red := shade i$0", "is"),
        ("assert(true && p.tint i$0);", "is"),
        ("point i$0", ""),
        ("for (i, item i$0", "in"),
        ("for (item& i$0) {}", "in"),
        ("for ((a, b) i$0) {}", "in"),
    ],
)
def test_keywords_after_an_operand(in_main, line, words):
    assert in_main(line).keys() == set(words.split())


def test_top_level(offers):
    found = offers("above: i32;\n$0\nbelow: i32;\nfn f(a: i32) {}").keys()
    assert found >= {"above", "f", "use", "struct", "enum", "main"}
    assert found.isdisjoint({"below", "a", "return"})
    assert "struct" in offers("$0")
    assert "else" in offers("if (true) {}\nel$0")
    assert "view" not in offers("s: string;\nview: stringview = s[0..0];\nfn f() { println($0")


def test_shadowing_is_by_kind(offers):
    assert offers("n: i32;\nfn f(n: string) { println(n$0")["n"].declarations == ["n: string"]


def test_struct_bodies(offers):
    assert list(offers("struct s {\n    n: i32;\n    $0\n}")) == ["fn", "static"]
    assert offers("struct s { fn @e$0 }")["@eq"].template.startswith("@eq(other: s) -> bool {")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends(offers, line_end):
    text = "fn f(s: string) {\n\t# 中文 😀\n\ts.$0\n\tn: i32 = 1;\n}\n".replace("\n", line_end)
    assert list(offers(text))[:2] == ["clear", "len"]
    assert offers(text).keys() == offers('"".$0').keys()


@pytest.mark.parametrize("line", ["for (i in 0..$0", "for (i in 0..=$0) {}"])
def test_the_end_of_a_range(in_main, line):
    assert {"items", "limit"} <= in_main(line).keys()


def test_a_module_constant_is_offered_only_what_is_constant(below_declarations):
    labels = below_declarations("n: i32;\nconst most: i32 = 1 + $0").keys()
    assert {"limit", "point", "i32"} <= labels
    assert not {"most", "n", "paint", "println"} & labels
