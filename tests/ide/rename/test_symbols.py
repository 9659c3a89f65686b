import cProfile

import pytest

from tests.support.edited_files import diagnostics_on_disk, save_edits
from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_lsp.ide.rename import Refusal, prepare_rename, rename

SHAPES = "#- shapes.xe\nfn $0area(n: i32) {} fn area(s: string) {}"


def renamed(fixture, new_name):
    return rename(fixture.workspace, fixture.module, fixture.offset, new_name)


@pytest.mark.parametrize(
    "text",
    [
        'fn f() { «n»: i32; { n: i32 = «$0n»; println(n, "n"); } } # n',
        "fn f(«$0n»: i32) { g: function = fn () { println(«n»); }; }",
        "for («i» in 0..3) println(«i$0»);",
        "const «$0n»: i32 = 1; match (1) { «n» => {} _ => {} }",
        "fn «$0f»(n: i32) {} fn f(s: string) {} «f»(1); f('c');",
        "fn f() { fn «g»(n: i32) {} fn g(c: char) {} «$0g»(1); g('c'); }",
        "struct s { «x»: i32; fn x() -> i32 { return self.«$0x»; } } println(s { «x» = 1 }.x());",
        "struct s { x: i32; fn «x»() {} fn x(n: i32) {} } s {}.«$0x»(); s {}.x(1);",
        "enum «$0e» { a; } fn f(v: array[=«e»=]) -> «e» { return «e»::a; }",
        "enum e { «a»; } match (e::«$0a») { e::«a» => {} }",
        "struct s { «x»: i32; } fn f(a: array) { for (v in a) println(v.«$0x»); } f([s {}]);",
        "struct s { fn «$0m»() {} } b::f([s {}]);\n#- b.xe\nfn f(a: array) { a[0].«m»(); }",
        "use b::«s»; v: «$0s»; w: b::«s»;\n#- b.xe\nstruct «s» {}",
        "fn «$0main»() {} «main»();",
        "fn new() {} struct new {} «$0n»: i32; new(); println(«n»);",
        "fn f() { new: i32; { «$0n»: i32 = new; println(«n»); } }",
        "fn «$0f»(n: i32) {}\nfn g() { bad(; «f»(\nfn h() { x: i32 = «f»(1) + }",
        "struct s { «$0x»: i32; }\nfn f(v: s) {\n    if (v.«x» > \n}\nfn g(v: s) { v.«x» = 'c'; v. }",
    ],
)
def test_rename(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    edits = [(source, *edit) for source, own in renamed(fixture, "new").items() for edit in own]
    assert len(edits) == len(fixture.marked) and set(edits) == {(*span, "new") for span in fixture.marked}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("use shapes::area;\narea(1); area('c');", "use shapes::area;\nuse shapes::size;\nsize(1); area('c');"),
        ("use shapes::area\r\narea(1); area('c');", "use shapes::area\r\nuse shapes::size\r\nsize(1); area('c');"),
        ("use shapes::area;\narea(1); shapes::area('c');", "use shapes::size;\nsize(1); shapes::area('c');"),
        ("use shapes::area;\nshapes::area(1); area('c');", "use shapes::area;\nshapes::size(1); area('c');"),
    ],
)
def test_one_overload_that_a_use_brings_in(before, after, tmp_path):
    fixture = Fixture(f"{before}\n{SHAPES}", tmp_path)
    save_edits(renamed(fixture, "size"))
    assert (tmp_path / "main.xe").read_bytes().decode() == after + "\n"
    assert diagnostics_on_disk(tmp_path / "main.xe") == []


def test_a_type_and_a_function_that_share_a_use(tmp_path):
    fixture = Fixture("use b::s\nv: $0s = s();\n#- b.xe\nstruct s {} fn s() -> s { return s {}; }", tmp_path)
    save_edits(renamed(fixture, "t"))
    assert fixture.path.read_text() == "use b::s\nuse b::t\nv: t = s();\n"
    assert diagnostics_on_disk(fixture.path) == []


@pytest.mark.parametrize(
    ("text", "new_name", "reason"),
    [
        ("$0n: i32;", "while", "`while` is a keyword"),
        ("$0n: i32;", "", "empty"),
        *[("$0n: i32;", name, "not a valid name") for name in ("1a", "a b", "a;", "a::b", "x²", "a\n")],
        ("fn f(a: i32) { $0b: i32; }", "a", "declared twice, at main.xe:1"),
        ("struct s { x: i32; $0y: i32; }", "x", "declared twice"),
        ("enum e { a; $0b; }", "a", "declared twice"),
        ("struct s {} enum $0e { a; }", "s", "declared twice"),
        ("use b::f; use c::g; $0f(); g();\n#- b.xe\nfn f() {}\n#- c.xe\nfn g() {}", "g", "declared twice"),
        ("fn f(n: i32) {} fn $0g(s: string) {}", "f", "overloads"),
        ("struct s { fn f(n: i32) {} fn $0g() {} }", "f", "overloads"),
        ("fn h() { fn $0g() {} fn f(n: i32) {} }", "f", "overloads"),
        (
            "a: i32;\nfn f() {\n$0b: i32;\nprintln(a, b); }",
            "a",
            "`a` at main.xe:4:9 would mean the one declared at main.xe:3:1 instead of the one declared at main.xe:1:1",
        ),
        ("$0a: i32; fn f(b: i32) { println(a); }", "b", "would mean"),
        ("fn $0f(n: i32) {} println(1);", "println", "would mean"),
        ("fn $0f(x: f64) -> f64 { return x; } println(@abs(1.0));", "@abs", "`@abs` at main.xe:1"),
        ("struct $0s {} n: i32;", "i32", "would mean"),
        ("fn $0f(n: i32) -> i64 { return 1; } println(i64(1));", "i64", "would mean"),
        ("fn f() {} fn g() { $0h: function = fn () {}; f(); }", "f", "would mean"),
        ("use b::f; fn g() {} $0f();\n#- b.xe\nfn f() {}", "g", "would mean"),
        ("enum $0e { f; } println(b::f);\n#- b.xe\nconst f: i32 = 1;", "b", "would mean"),
        ("$0a: i32; println(b);", "b", "is unresolved"),
        ("const $0n: i32 = 1; match (1) { n => {} else => {} }", "_", "would no longer mean"),
        ("struct s { fn f() { { $0n: i32; println(self); } } }", "self", "would mean"),
        (
            "$0x := 1; for (i = 0; i < x; i++) { println(x); }",
            "y",
            "a syntax error hides what `x` means at main.xe:1:25",
        ),
        ("fn $0f() {}", "main", "how the program starts"),
        ("struct s { fn $0show() {} }", "@print", "special method"),
        (
            "struct s { $0x: i32; } struct t { x: i32; } fn f(a: array) { println(a[0].x); } f([s {}]); f([t {}]);",
            "y",
            "would mean",
        ),
        (
            "fn $0g(n: i32) {} fn g(n: i64) {} fn f(a: array) { g(a[0]); } f([1]); f([i64(1)]);",
            "h",
            "would mean",
        ),
    ],
)
def test_refused_names(text, new_name, reason, tmp_path):
    fixture = Fixture(text, tmp_path)
    before = fixture.module.source
    with pytest.raises(Refusal) as refusal:
        renamed(fixture, new_name)
    assert reason in str(refusal.value)
    assert fixture.module.source is before


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("$0println(1);", "library"),
        ("n: $0i32;", "library"),
        ("extern fn $0cos(x: f64) -> f64;", "C function"),
        ("println(xero::math::$0pi);", "library"),
        ("println(@a$0bs(1.0));", "library"),
        ("$0b::f();\n#- b.xe\nfn f() {}", "rename its file"),
        ("fn $0main() {}", "where the program starts"),
        ("struct s { fn f() { println($0self); } }", "`self`"),
        ("struct s { fn $0@release() {} }", "special method"),
        ("use b::$0f;\n#- b.xe\nfn f() {} fn f(n: i32) {}", "2 declarations"),
    ],
)
def test_refused_symbols(text, reason, tmp_path):
    fixture = Fixture(text, tmp_path)
    with pytest.raises(Refusal, match=reason):
        prepare_rename(fixture.workspace, fixture.module, fixture.offset)
    with pytest.raises(Refusal, match=reason):
        renamed(fixture, "new")


@pytest.mark.parametrize(
    "text", ["«变量$0»: i32;", "enum e { a; } println(e::«$0a»", "1 $0+ 2;", "$0bad;", "# $0n", "$0"]
)
def test_prepare(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert prepare_rename(fixture.workspace, fixture.module, fixture.offset) == next(iter(fixture.marked), None)


def test_a_long_sum(tmp_path):
    fixture = Fixture("$0n: i32; println(" + " + ".join(["n"] * 10_000) + ");", tmp_path)
    with bulk_work():
        assert len(renamed(fixture, "count")[fixture.module.source]) == 10_001


@pytest.mark.parametrize(
    "text",
    [
        '«$0n» := 1; println(f"n {«n»:>4} {«n» + 1}");',
        "fn f(«$0a»: i32) { println(«a»); } a := 1; f(«a» = a);",
        "b::f(«$0a» = 1);\n#- b.xe\nfn f(«a»: i32) {} fn f(a: string) {}",
        "struct s[=T=] { fn m(«$0a»: T) {} } s[=i32=] {}.m(«a» = 1);",
        "fn f[=«$0T»=](v: «T») -> array[=«T»=] { return [v]; } fn g[=T=](v: T) {} f(1);",
        "type «$0m» = f64; v: «m»; w: f64;",
        "trait t { fn «$0m»(); } struct s { fn «m»() {} fn m(n: i32) {} } v: t = s {}; v.«m»(); s {}.«m»();",
        "trait t { fn «m»(); } struct s { fn «$0m»() {} } struct u { fn «m»() {} } struct x { fn m(n: i32) {} }",
        "trait t { fn «$0m»(); } trait u { fn «m»(); fn n(); } struct s { fn «m»() {} fn n() {} } v: u = s {};",
        "trait t { fn «m»(); } struct s { fn «m»() {} } fn f[=T: t=](v: T) { v.«$0m»(); } f(s {});",
        'trait t { fn «$0len»() -> i64; } struct s { fn «len»() -> i64 { return "a".len(); } }',
        "if (option::some(1) is option::some(«$0n») && «n» > 0) println(«n»);",
        "enum e { «$0a»(i32); } if (e::«a»(1) is e::«a»(_)) {}",
        "macro «$0m»(a) => a; macro n(a) => «m»!(a); println(«m»!(1));",
        "macro m(a) => a; macro n(«$0a») => m!(m!(«a»));",
        "macro m(«$0a») => «a» * «a»; a := 1; println(m!(a));",
        "macro m(a) { «$0t» := a; println(«t»); } new := 1; m!(new);",
        "macro m(a) { new := 1; println(a, a, new); } fn f() { «$0n» := 2; m!(«n»); }",
        "fn «$0g»() -> i32 { return 1; } macro m() => «g»(); println(m!());",
        "struct s { «$0x»: i32; } macro m(a) => a.«x»; fn f[=T=](v: T) { println(m!(v)); } f(s {});",
        "struct s { «$0x»: i32; } struct b[=T=] { v: T; fn @print() { print(self.v.«x»); } } println(b { v = s {} });",
        "struct s { «$0x»: i32; } macro m(a) => a.«x»; println(m!(s {}));",
        "use b::«f» as g; g(); b::«$0f»();\n#- b.xe\nfn «f»() {}",
        "use b::f as «g»; «$0g»(1); «g»('c'); b::f(1);\n#- b.xe\nfn f(n: i32) {} fn f(c: char) {}",
        "use xero::math as «$0m»; println(«m»::pi);",
        "fn f(«$0a»: i32, b: i32) {}\nfn g() { bad(; f(«a» = 1, ",
    ],
)
def test_generics_traits_and_macros(text, tmp_path):
    test_rename(text, tmp_path)


@pytest.mark.parametrize(
    ("text", "new_name", "reason"),
    [
        ('trait t { fn $0len() -> i64; } v: t = "text";', "size", "would cause an error"),
        ("trait t { fn $0m(); } struct s { fn m() {} fn n(k: i32) {} }", "n", "already declared"),
        ("fn f($0a: i32) {} fn f(b: f64) {} f(b = 1);", "b", "would"),
        ("use xero::math::abs as $0size; fn f(g: fn(i32)) { size(1); }", "g", "would"),
        ("macro m($0a, b) => a + b;", "b", "declared twice"),
        ("fn f[=$0T=](v: T, n: i32) {}", "i32", "would mean"),
    ],
)
def test_refusals_among_traits_and_aliases(text, new_name, reason, tmp_path):
    test_refused_names(text, new_name, reason, tmp_path)


FALLBACK = 'fn s(x: T) { println("T"); } fn s(x: any, y: i32 = 0) { println("any"); }'
AREA = "trait T { fn area() -> i32; }"
SIZED = "struct A { fn $0size() -> i32 { return 1; } }"


@pytest.mark.parametrize(
    ("text", "new_name"),
    [
        (f"{AREA} {SIZED} {FALLBACK} s(A {{}});", "area"),
        (f"trait T {{ fn $0area() -> i32; }} {SIZED.replace('$0', '')} {FALLBACK} s(A {{}});", "size"),
        # In a module that has neither name, and no edit.
        (f"use a::A; b::s(A {{}});\n#- a.xe\n{SIZED}\n#- b.xe\n{AREA} {FALLBACK}", "area"),
        (f"b::s(a::make());\n#- a.xe\n{SIZED} fn make() -> A {{ return A {{}}; }}\n#- b.xe\n{AREA} {FALLBACK}", "area"),
        # Only in a specialisation, an expansion, a default argument or a function value.
        (f"{AREA} {SIZED} {FALLBACK} fn g[=V=](v: V) {{ s(v); }} fn h[=V=](v: V) {{ g(v); }} h(A {{}});", "area"),
        (f"{AREA} {SIZED} {FALLBACK} macro m(v) => s(v); m!(A {{}});", "area"),
        (f"{AREA} {SIZED} {FALLBACK} fn g() {{ f := fn () {{ s(A {{}}); }}; f(); }}", "area"),
        (f"{AREA} {SIZED} fn s[=V: T=](v: V) {{}} fn s(x: any, y: i32 = 0) {{}} s(A {{}});", "area"),
        # Beside an error that has nothing to do with it.
        (f"{AREA} {SIZED} {FALLBACK} fn g() {{ missing(); s(A {{}}); }}", "area"),
        # An array would satisfy the trait with another of its methods.
        ("trait T { fn $0clear(); } a := [1, 2]; t: T = a; t.clear();", "pop_back"),
        # A named argument that is not edited would choose the other overload.
        ("b::f(n = 1);\n#- b.xe\nfn f($0a: i32) {} fn f(n: f64) {}", "n"),
        # The call of a field would become that of a method.
        ("struct s { f: fn(); fn $0g() {} } fn use_it(v: s) { v.f(); }", "f"),
    ],
)
def test_no_decision_changes(text, new_name, tmp_path):
    fixture = Fixture(text, tmp_path)
    with pytest.raises(Refusal, match=r"would mean|would get another|would no longer mean"):
        renamed(fixture, new_name)


@pytest.mark.parametrize(
    "text",
    [
        f"{AREA} {SIZED} {FALLBACK} s(1);",
        f"{AREA} {SIZED} fn s(x: T) {{ println(x.area()); }} s(A {{}});",
    ],
)
def test_a_type_may_come_to_satisfy_a_trait_where_that_changes_nothing_that_worked(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    save_edits(renamed(fixture, "area"))
    assert "size" not in fixture.path.read_text()
    assert not any(found.is_error for found in diagnostics_on_disk(fixture.path))


def test_the_work_grows_with_the_size(tmp_path):
    def calls_made(count):
        uses = "".join(f"fn f{n}(x: i32) -> i32 {{ return b(x) + {n}; }}\n" for n in range(count))
        fixture = Fixture("fn $0b(x: i32) -> i32 { return x; }\n" + uses, tmp_path / str(count))
        fixture.workspace.check(fixture.path)
        with cProfile.Profile() as profile:
            assert len(renamed(fixture, "other")[fixture.module.source]) == count + 1
        return sum(entry.callcount for entry in profile.getstats())

    assert calls_made(1_000) < 10.5 * calls_made(100)


@pytest.mark.parametrize(
    "text",
    [
        "trait t { fn m(«$0a»: i32, b: i32); } struct s { fn m(b: i32, a: i32) {} } s {}.m(a = 1, b = 2);"
        "fn f[=T: t=](v: T) { v.m(«a» = 1, b = 2); } f(s {}); v: t = s {}; v.m(«a» = 1, b = 2);",
        "trait t { fn m(a: i32, b: i32); } struct s { fn m(b: i32, «$0a»: i32) {} } s {}.m(«a» = 1, b = 2);"
        "fn f[=T: t=](v: T) { v.m(a = 1, b = 2); } f(s {});",
        "trait t { fn m(«a»: i32); } struct s { fn m(a: i32) {} } fn f[=T: t=](v: T) { v.m(«$0a» = 1); } f(s {});",
        "struct s { fn m(«$0a»: i32) {} } fn f[=T=](v: T) { v.m(«a» = 1); } f(s {});",
        "struct s { fn m(«$0a»: i32) {} } macro call(v) => v.m(«a» = 1); call!(s {});",
    ],
)
def test_named_arguments_in_generic_code_follow_the_parameter_that_they_mean(text, tmp_path):
    test_rename(text, tmp_path)
