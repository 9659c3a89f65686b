"""No action changes which fault happens, or evaluates a call more often."""

import pytest

from tests.support.actions import offered

CONTEXT = """\
struct cell { n: i32; m: i32; fn @cast() -> i32 { return self.n; } fn @plus(other: i32) -> i32 { return other; } }
struct other { a: i32; b: i32; }
extern fn rand() -> i32;
macro doubled(x) => twice(x);
fn twice(n: i32) -> i32 { return n * 2; }
fn loud() -> i32 { println("loud"); return 2; }
fn wipe(items: array[=i32=]&) -> i32 { items.clear(); return 1; }
fn part(items: array[=i32=]&) -> arrayview[=i32=] { return items[0..1]; }
fn spin() -> i32 { while (true) {} }
fn deep() -> i32 { return deep() + 1; }
fn stop(why: string) -> i32 { panic(why); }
fn f(a: array[=i32=], b: array[=i32=], v: arrayview[=i32=], n: i32, c: cell, p: ptr[=cell=], q: ptr[=other=]) {
"""


def results(body, title, folder):
    return list(offered(CONTEXT + body + " }", folder, title).values())


@pytest.mark.parametrize(
    ("body", "faulting"),
    [
        ("println(%s + «b[5]»);", "v[2]"),
        ("println(%s, «b[5]»);", "v"),
        ("println(%s, «b[5]»);", "part(&a)"),
        ("println(%s + «b[5]»);", "a[0..n..2].len()"),
        ("println(%s + «loud()»);", "a.@pick(9)"),
        ("println(%s + «loud()»);", "wipe(&a)"),
        ("println(%s[«loud()»]);", "a[0..9]"),
        ("println(%s + «deep()»);", "spin()"),
        ('println(%s + «stop("b")»);', 'stop("a")'),
        ("println(%s, «loud()»);", 'f"{n:>9999999999999999}"'),
    ],
)
def test_nothing_is_extracted_past_another_fault(body, faulting, tmp_path):
    assert results(body % ("a" if "%s[" in body else "n"), "Extract into a variable", tmp_path)
    assert not results(body % faulting, "Extract into a variable", tmp_path)


@pytest.mark.parametrize(
    "call",
    ["twice(n)", "doubled!(n)", "c + 1", "i32(c)", "twice(1)", "i32(a.len())", "xero::math::abs(n)"],
)
@pytest.mark.parametrize(
    "uses",
    [
        "println(t * t);",
        "println(t); println(t);",
        "for (_i in 0..9) println(t);",
        "while (t > 0) {}",
        "g := fn () { println(t); }; g();",
    ],
)
def test_a_call_is_inlined_only_where_it_runs_once(call, uses, tmp_path):
    assert results(f"$0t: i32 = {call}; println(t);", "Inline", tmp_path)
    assert not results(f"$0t: i32 = {call}; {uses}", "Inline", tmp_path)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Inline", "$0t: i32 = c; println(t, t);"),
        ("Inline", "$0r: i32& = a[twice(0)]; r = 1; r = 2;"),
        ("Extract into a variable", "if (n > 0 && «twice(n)» > 0) {}"),
        ("Extract into a variable", "println(if (n > 0) «twice(n)» else 0);"),
        ("Extract", "fn g(k: i32 = «loud()») {} g(); g();"),
        ("Convert", "$0a[doubled!(n)] *= 1.5;"),
        ("Convert", "$0a[c + 1] *= 1.5;"),
        ("Convert", "$0a[9] *= 1.5 * loud();"),
    ],
)
def test_no_call_is_evaluated_more_often_or_in_another_order(title, body, tmp_path):
    assert not results(body, title, tmp_path)


@pytest.mark.parametrize("change", ["q[0].b = 1;", "s: other& = q[0]; s.b = 1;", "rand();"])
@pytest.mark.parametrize("read", ["$0t := p[0].n;", "r: cell& = p[0]; $0t := r.n;", "$0t := p.@pick(0).n;"])
def test_memory_behind_a_pointer_may_change_through_any_other(read, change, tmp_path):
    assert results(f"{read} n = 1; println(t);", "Inline", tmp_path)
    assert not results(f"{read} {change} println(t);", "Inline", tmp_path)


@pytest.mark.parametrize("body", ["$0r: i32& = a[0]; a.clear();", "$0t: array = v;", "$0t: i32 = a.len();"])
def test_an_unused_variable_stays_if_a_fault_would_go_with_it(body, tmp_path):
    assert results(body, "Rename", tmp_path) and not results(body, "Remove", tmp_path)


def test_a_top_level_reference_borrows_through_main(tmp_path):
    text = "a := [1]; $0r: i32& = a[0]; println(r);"
    assert offered(text, tmp_path, "Inline")
    assert not offered(text + " fn main() { a.clear(); }", tmp_path, "Inline")


def test_a_part_that_is_released_by_name_is_not_copied(tmp_path):
    assert not results("g := [a]; «g[0]».@release();", "Extract", tmp_path)


def test_a_view_stays_captured_since_capturing_checks_it(tmp_path):
    (result,) = results("fn g() { $0k := v.len(); } a.clear();", "Remove", tmp_path)
    assert "fn g() { v.len(); }" in result
    assert not results("fn g() { return; $0println(v); }", "Remove", tmp_path)
    assert results("fn g() { println(v); return; $0println(v, n); }", "Remove", tmp_path)


@pytest.mark.parametrize("initializer", ["string(n)", 'f"{n}"', "array(v)", "a + b"])
def test_what_builds_a_sequence_counts_as_a_call(initializer, tmp_path):
    assert results(f"$0t := {initializer}; println(t);", "Inline", tmp_path)
    assert not results(f"$0t := {initializer}; for (_i in 0..9) println(t);", "Inline", tmp_path)
