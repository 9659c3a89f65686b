"""Each marked call is labelled with the name of the function at its other end."""

import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.call_hierarchy import callables_at, incoming_calls, outgoing_calls


def labelled(calls):
    return [(site, symbol.name) for symbol, sites in calls for site in sites]


@pytest.mark.parametrize(
    "text",
    [
        "fn $0f(n: i32) { «f¦f»(n); } fn f(c: char) {} fn g() { «g¦f»(1); f('c'); «g¦f»(2); } «main¦f»(3);",
        "fn $0f() {} fn g() { h: function = f; fn inner() { «inner¦f»(); } run(fn () { «g¦f»(); }); }",
        "#- b.xe\nfn $0f() {}\n#- c.xe\nuse b::f; struct s { fn m() { «m¦f»(); } }",
        "struct s { fn $0@neg() -> s { return self; } } fn g(v: s) { println(«g¦-»v); }",
        "$0twice: function = fn () {}; again: function = fn () { «again¦twice»(); };",
        "struct s { fn $0m() {} } fn g(a: array) { a[0].«g¦m»(); } g([s {}]);",
        "fn $0f[=T=]() {} macro m() => «m¦f»[=i32=](); fn g() { m!(); «g¦f»[=char=](); }",
        "macro $0m() {} fn g() { «g¦m»!(); }",
        "trait t { fn $0m(); } fn g(v: t) { v.«g¦m»(); }",
        "fn $0f(n: i32) {}\nfn g() { «g¦f»(\nfn h() { «h¦f»(1) }",
    ],
)
def test_incoming(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    [callee] = callables_at(fixture.workspace, fixture.module, fixture.offset)
    assert labelled(incoming_calls(fixture.workspace, fixture.module, callee)) == fixture.labelled


@pytest.mark.parametrize(
    "text",
    [
        "fn g() {} fn $0f() { «g¦g»(); «g¦g»(); «println¦println»(1 + 2); fn inner() { g(); } «inner¦inner»(); }",
        "struct s { fn @neg() -> s { return self; } fn $0m() { v: s = «@neg¦-»self; } fn n() { self.m(); } }",
        "struct s { fn m() {} } fn $0g(a: array) { a[0].«m¦m»(); } g([s {}]);",
        "fn g(n: i32) {}\nfn $0f() { unknown(); «g¦g»(",
    ],
)
def test_outgoing(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    [caller] = callables_at(fixture.workspace, fixture.module, fixture.offset)
    assert labelled(outgoing_calls(fixture.workspace, caller)) == fixture.labelled


def test_a_module_calls_what_its_statements_do(tmp_path):
    fixture = Fixture("fn f() { g(); } fn g() {} «f¦f»();", tmp_path)
    assert labelled(outgoing_calls(fixture.workspace, fixture.module)) == fixture.labelled


def test_only_functions_have_a_hierarchy(tmp_path):
    fixture = Fixture("$0n: i32;", tmp_path)
    assert callables_at(fixture.workspace, fixture.module, fixture.offset) == []
