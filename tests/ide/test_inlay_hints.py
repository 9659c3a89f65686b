import re

import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.inlay_hints import inlay_hints
from xero_lsp.ide.inlay_hints.bare_types import bare_type_hints
from xero_lsp.ide.inlay_hints.conversions import conversion_hints
from xero_lsp.ide.inlay_hints.loop_variables import loop_variable_hints
from xero_lsp.ide.inlay_hints.parameter_names import parameter_name_hints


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
        "fn f(n: i32) {} fn f(on: bool) {} f(‹on:›true); f(‹n:›1); f('c');",
        "f: function = fn (n: i32) {}; g: function = f; f(‹n:›1); g(1);",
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
    ],
)
def test_conversions(tmp_path, text):
    check(conversion_hints, text, tmp_path)


def test_only_the_range_is_answered(tmp_path):
    fixture = Fixture("a: array = [1];\nfn f() { b: array = [1]; «c: array = ['c'];» d: array = [1]; }", tmp_path)
    _, start, end = fixture.marked[0]
    assert [hint.label for hint in inlay_hints(fixture.module, start, end, [bare_type_hints])] == ["[=char=]"]
