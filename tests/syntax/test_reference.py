"""The parser and `grammar.peg` give the same verdict and the same tree."""

from random import Random

import pytest

from tests.syntax.corpus import FILES, ROOT, is_bundled, mutated, text_of
from tests.syntax.trees import assert_parsers_agree, parsed
from xero_core.source import Source
from xero_core.syntax.reference import parse_by_grammar


def rejection(text):
    diagnostic = parse_by_grammar(Source("test.xe", text))
    return diagnostic.code, diagnostic.span.start, diagnostic.span.text


def mutation_verdicts(seed, count):
    random = Random(seed)
    for _ in range(count):
        path = random.choice(FILES)
        is_builtins = is_bundled(path)
        item = random.choice(parsed(text_of(path), is_builtins).items)
        yield assert_parsers_agree(mutated(random, item.text), is_builtins)


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_file(path):
    assert_parsers_agree(text_of(path), builtins=is_bundled(path))


@pytest.mark.parametrize("seed", range(3))
def test_mutations(seed):
    assert set(mutation_verdicts(seed, 200)) == {True, False}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeffuse a::b use c; ;",
        "a..b; a..=b; a..b..c; a..b..=c; -1..-2;",
        "-1; - 1.5; --1; -1.f(); -1[0]; -(1); -9223372036854775808; a&&&b; a<-b; a%%=b%%c;",
        "x: a[=b[=c&=],=]&=y;",
        "fn (a: b,) {}(1,)[[2,]];",
        "if (p == q {}) if (p == q { a = fn () { b; }, }) a; else b;",
        "match (a) { -1 => {} -'a' => {} _ => {} _ {} => {} p { q = r {}, s = _, } => {} else => {} }",
        "p { a = fn () { b; } };",
        "enum e { fn f() {} a; }",
        "extern fn a(...); extern fn b(c: d, e: f = 1, ...) -> g; extern fn h(i: j, ... ,); extern fn k(l: m...);",
        "use a as b; use c as; type is is; type is = a; trait is {} macro is() => is; extern; static: static;",
        "x: a&= y; x &= y; x: (a)&= y; f: fn() -> a&= g; fn f(a: b&= c, d: e&...) {} x is _: a& && b;",
        "a = if (b) -1 elif (c) (d) else if (e) [f] else g..h; a is b: c < d; if (a is p {} is q) b;",
        "s[=t=]::f[=u=](a, b = c,); s[=t=] { a = 1 }; a is s[=t=]::b(c,) ; a is b() | _: c | d..=-1;",
        "0XfF; 0b_1; 1E+5; 0_1.0_1e-0_1; -0x8000000000000000; '\\u{10FFFF}'; '\\u{00d7ff}';",
        """f""; f"{{{ a }}}"; f"{a:}{a::<0}{a:=^08.3x}{a:'>1}{a:\\"<1}{'"'}{':' == '#'}{'\\u{7D}'} #";""",
        "t. 0.1; t. # a comment.\n 0.1.2; t.. 0.1; f(1.5 . 0);",
        "(a, (b, _), ()) := (); (a, b[0]) = (b, a,); x: ((a, b), ())& = t.0.1. 2 .f().3; -1.0.0; a is ((), b&, c(d&));",
        "for (a, b& in c) for ((a&, (_, b)), d in e) ; for (() in a) ; match (a, b,) { (1, _) if (c) => d += 1; }",
        "x := match (a) { 1 => { b; c }; 2 => { } 3 => return; 4 => break (1); _ if (g) => loop {}; else => -1; }.f();",
        "match (a) { 1 => if (b) c; else => ; } loop { break loop { break; } + 1; } loop := loop; a is loop {};",
        "x :=\nif (a) { 1 } elif (b) { 2 } else { 3 };\nx :=\nmatch (a) {};\nx :=\nloop {};\nx :=\n{ {} ({ 1 }) };",
        "if ({ a } == p { b = { c } }) if (match (a) { _ => b; }) while (loop {} is a) for (a in [{ b }: { c }]) ;",
        "a?; -1?; a?.b?[0]?(); a[..]; a[b..]; a[..b]; a[..=b + 1]; a[if (b) c else d..]; [a: b, c..d: e,]; [a::b: c];",
        'use a::{b}; use a::b::{c as d, e::f,} test "a" { test := 1; }',
        'x: a[=b, 3, -1, "c", d::e=]; 18446744073709551615;',
        'f := fn (a: b) => a + 1..2; fn () => fn () => { 1 }; f"{a:e}{a:?}{a:?>8.2e}{a?}{t.0}";',
        "native: native = native; use a native.b;",
        "a\n.\nb\n(\nc\n)\n;\nx\n:\ny\n;",
    ],
)
def test_both_accept(text):
    assert assert_parsers_agree(text)


@pytest.mark.parametrize(
    "text",
    [
        *["a..b..c..d;", "a..=b..c;", "&&a;", "a...b;", "1.;", ".5;", "f(,);", "x: a[==];", "a = b = c;", "a²;"],
        *["enum e { fn f() {} }", "native fn f();", "static fn f() {}", "extern fn f[=T=]();", "{ type a = b; }"],
        *["trait t[=T=] {}", "trait t { fn f() {} }", "trait t { fn f[=T=](); }", "enum e { a(); }", "macro m() => a"],
        *["fn f(...) {}", "x := fn (a: b, ...) {};", "trait t { fn f(...); }", "x: fn(a, ...);", "f(...);"],
        *["extern fn f(..., a: b);", "extern fn f(..., ...);", "extern fn f(a: b..., ...);", "extern fn f(...a);"],
        *["fn f(a: b..., c: d) {}", "fn f(a: b = 1, c: d) {}", "fn f(a: b... = 1) {}", "f(a = 1, b);", "m!(a = 1);"],
        *["if (a) b else c;", "a = if (b) c;", "a is b + 1;", "a is 1..=(2);", "a is b | (c);", "a is b(c | _);"],
        *["a is b: c | _;", "f: fn()&;", "const a := 1;", "a: b := 1;", "1_;", "0x;", "1e;", r"'\u{D800}';"],
        *['f"{}";', 'f"}";', 'f"{a";', 'f"{a:q}";', 'f"{"a"}";', 'f"{a #}";', 'f"{p {}}";', 'f"{a b}";', 'f"{a\n}";'],
        *[
            "(a,);",
            "x: (a,);",
            "(a) := b;",
            "(a, 1) := b;",
            "(a&, b) := c;",
            "a is (b);",
            "a is b&;",
            "t.1e5;",
            "t.1_0;",
        ],
        *["for (a, b, c in d) ;", "match () {}", "match (a) { else if (b) => {} }", "x := match (a) { 1 => b };"],
        *["x := match (a) { 1 => { b } + 1; };", "x := match (a) { 1 => loop {} + 1; };", "x := { if (a) b else c };"],
        *["match (a) {} + 1;", "loop {}.f();", "a..;", "[a..];", "a[b..=];", "a[..b..c];", "a[b..c..];", "[a: b, c];"],
        *["fn () -> a => b;", "use a::{};", "use a::{b::{c}};", '{ test "a" {} }', "x: a[=1 + 1=];", "continue 1;"],
        *["match (a) { -b => {} }", "match (a) { p { x = else } => {} }", "{ use a; }", "a;\ufeff", '"\ud800";'],
    ],
)
def test_both_refuse(text):
    assert not assert_parsers_agree(text)


@pytest.mark.parametrize(("opener", "inner", "closer"), [("(", "1", ")"), ("[", "", "]"), ("fn () {", "", ";}")])
def test_nesting_limit(opener, inner, closer):
    assert assert_parsers_agree(opener * 256 + inner + closer * 256 + ";")
    assert rejection(opener * 257 + inner + closer * 257 + ";")[0] == "limit-exceeded"


@pytest.mark.parametrize("text", ["!" * 3000 + "a;", "if (a) " * 1000 + ";", "1" + "+1" * 3000 + ";"], ids=len)
def test_long_chains(text):
    assert assert_parsers_agree(text)


def test_rejections_have_a_place():
    assert rejection("a;\nf(1 2);") == ("syntax", 7, "2")
    assert rejection("a;\nf(1") == ("syntax", 6, "")
    assert rejection('a;\nf("\\q");') == ("invalid-escape", 6, "\\q")
    assert rejection("a;\n99999999999999999999;") == ("literal-out-of-range", 3, "99999999999999999999")
    assert rejection(" " * (2**20 + 1)) == ("limit-exceeded", 0, "")
