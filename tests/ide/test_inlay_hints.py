import re

import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.inlay_hints import (
    bare_type_hints,
    conversion_hints,
    inlay_hints,
    loop_variable_hints,
    parameter_name_hints,
    type_argument_hints,
    variable_type_hints,
)


def check(producer, expected, folder):
    """`expected` is a program with each hint written in, as `‹label›`."""
    module = Fixture(re.sub("‹.*?›", "", expected), folder).module
    text = module.source.text
    for offset, label, _ in reversed(inlay_hints(module, 0, len(text), [producer])):
        text = f"{text[:offset]}‹{label}›{text[offset:]}"
    assert text == expected


@pytest.mark.parametrize(
    "text",
    [
        "a: array‹[=i32=]› = [1]; r: array‹[=i32=]›& = a; v: arrayview‹[=i32=]› = a[0..1];",
        "a: array[=array‹[=f64=]›=] = [[1.0]]; b: array[=i32=] = [1];",
        "const a: array‹[=char=]› = ['a'];",
        "f: function‹(i32) -> i32› = fn (n: i32) -> i32 { r: range‹[=i32=]› = 0..n; return n; };",
        "fn f(a: array) { b: array‹[=T=]› = a; c: array = a[0].unknown(); }",
        "a: array = []; b: array = unknown; c: array; d: array‹[=i32=]› = [1]; e: array[=",
    ],
)
def test_bare_types(tmp_path, text):
    check(bare_type_hints, text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        'for (c‹: char› in "ab") for (i‹: f64› in 0.0..1.0) {}',
        "a := [1.5]; for (i‹: i64›, x&‹: f64&› in a) {}",
        "fn f(a: array) { for (item‹: T› in a) { println(item.",
        "for (i in unknown) {} for ( in 0..1) {}",
    ],
)
def test_loop_variables(tmp_path, text):
    check(loop_variable_hints, text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        'fn f(n: f64, s: string, t: i32) {} f(‹n:›-1, ‹s:›"a", 1 + 2);',
        "fn f(n: i32, m: i32) {} fn f(on: bool, m: i32) {} f(‹on:›true, ‹m:›0); f(‹n:›1, ‹m:›0); f('c', 0);",
        "fn f(n: i32, m: i32 = 0) {} f(1); a := [1]; a.push_back(2);",
        "f: function = fn (n: i32, m: i32) {}; g: function = f; f(‹n:›1, ‹m:›2); g(1, 2);",
        "a: array = [1]; a.insert(‹index:›0, a[0]); println(1, 2); a.insert(‹index:›0, ",
    ],
)
def test_parameter_names(tmp_path, text):
    check(parameter_name_hints, text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "n: i32; x: f64 = ‹f64(›n / 2‹)›; y: f64 = f64(n); s: string = ‹string(›'a'‹)›;",
        "n: i32; x: f64; x += ‹f64(›n‹)›; f: f32; f += 1.0; n += 1;",
        'w: u32; n: i32; println(‹i64(›w‹)› + ‹i64(›n‹)›, w + 1, "ab"[‹i64(›0‹)›..‹i64(›w‹)›]);',
    ],
)
def test_conversions(tmp_path, text):
    check(conversion_hints, text, tmp_path)


def test_only_the_range_is_answered(tmp_path):
    fixture = Fixture("a: array = [1];\nfn f() { b: array = [1]; «c: array = ['c'];» d: array = [1]; }", tmp_path)
    _, start, end = fixture.marked[0]
    assert [hint.label for hint in inlay_hints(fixture.module, start, end, [bare_type_hints])] == ["[=char=]"]


@pytest.mark.parametrize(
    "text",
    [
        "a‹: array[=i32=]› := [1]; n‹: i64› := a.len(); v‹: arrayview[=i32=]› := a[0..1]; m: i32 = 1;",
        "struct p { x: i32; } enum e { a; } q := p { x = 1 }; v := e::a; f := f64(1); x‹: i32› := p { x = 1 }.x;",
        "struct box[=T=] { v: T; } a‹: box[=i32=]› := box { v = 1 }; b := box[=i32=] { v = 1 };",
        "type row = array[=i32=]; struct s { r: row; } fn f(p: row, o: s) -> row { a‹: row› := p; b‹: row› := o.r;"
        " c‹: row› := f(p, o); d‹: i32› := p[0]; e‹: array[=i32=]› := [1]; return a; }",
        "const n‹: f64› = 1.5; fn f() { const m‹: f64› = n; }",
        "if (option::some('c') is option::some(c‹: char›)) {}",
        'fn f[=T=](v: T) { w‹: T› := v; x := v.size(); } f("text");',
        "macro m(a) { t := a; n‹: i32› := 1; } m!(1); m!(2);",
        "bad := unknown; good‹: bool› := true; half := ",
    ],
)
def test_variable_types(text, tmp_path):
    check(variable_type_hints, text, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "fn f[=A, B=](a: A, b: B) {} f‹[=i32, char=]›(1, 'c'); f[=i32, i32=](1, 2);",
        "struct box[=T=] { v: T; fn to[=U=](u: U) {} } box‹[=f64=]› { v = 1.5 }.to‹[=bool=]›(true);",
        "o: option[=i64=] = option::some(1); o = option‹[=i64=]›::some(1); a: array = [option‹[=i32=]›::some(1)];",
        "fn f(b: bool) -> result[=option[=i32=], char=] {"
        " return if (b) result::ok(option::none) else result::error('e'); }",
        "fn f() -> bool { return option‹[=i32=]›::some(1).is_some(); }",
        "a := [1]; a.sort(); xero::seq::sort‹[=i32=]›(&a); println(a.map(fn (n: i32) => n > 0).is_empty());",
        "fn f(a: array) {} f([1]); a := [1]; a.push_back(2);",
        "fn f[=T=](v: T) {} fn g[=U=](u: U) { f‹[=U=]›(u); f(u.x); f(unknown); f(",
        "fn f[=T=](v: T) -> T { return v; } macro m(a) => f(a) + a; println(m!(f‹[=i32=]›(1)));",
    ],
)
def test_type_arguments(text, tmp_path):
    check(type_argument_hints, text, tmp_path)


@pytest.mark.parametrize(
    ("producer", "text"),
    [
        (bare_type_hints, "type list = array[=i32=]; a: list = [1]; o: array‹[=option[=i32=]=]› = [option::some(1)];"),
        (bare_type_hints, "m: map[=char, f64=]; n: array‹[=map[=char, f64=]=]› = [m]; f: fn() = fn () {};"),
        (loop_variable_hints, "m: map[=char, f64=]; for (k‹: char› in m) {}"),
        (parameter_name_hints, "fn f(a: i32, b: i32 = 1, c: i32 = 2) {} f(‹a:›1, c = 3);"),
        (parameter_name_hints, "fn f(a: i32, b: i32) -> i32 { return a; } macro m(x) => x * x; m!(f(‹a:›1, ‹b:›2));"),
        (conversion_hints, "fn f(a: f64 = ‹f64(›1‹)›) {} f(); f();"),
    ],
)
def test_older_hints_on_newer_constructs(producer, text, tmp_path):
    check(producer, text, tmp_path)
