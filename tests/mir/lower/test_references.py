"""Tries to replace, resize, release or move what a reference binding names, by every route."""

import re

import pytest

from tests.support.actions import module_of
from tests.support.executables import run
from xero_core.mir import instructions as mir
from xero_core.mir import lower_program

PRELUDE = """
enum json { null; number(i32); list(array[=json=]); }
enum chain { end; link(string, chain); }
struct slot { name: string; count: option[=i32=]; }
fn some[=T=](value: T) -> option[=T=] { return option::some(value); }
"""

# Each would leave a reference dangling, or naming the payload of another variant.
FAULTS = {
    "through another reference": "e := some(1); r: option[=i32=]& = e; if (e is option::some(n&)) r = option::none;",
    "through a second parameter": (
        "fn f(a: option[=i32=]&, b: option[=i32=]&) { if (a is option::some(n&)) { b = option::none; n = 1; } } "
        "e := some(1); f(&e, &e);"
    ),
    "in a called function": "g := some(1); fn f() { g = option::none; } if (g is option::some(n&)) { f(); n = 1; }",
    "in a function value": (
        'g := some("a"); fn f(h: fn()) { if (g is option::some(s&)) { h(); s += "b"; } } '
        "f(fn () { g = option::none; });"
    ),
    "in a trait's method": (
        "g := [1]; trait t { fn m(); } struct s { fn m() { g.clear(); } } v: t = s {}; for (n& in g) { v.m(); n = 1; }"
    ),
    "in a release": (
        "g := some(1); struct s { fn @release() { g = option::none; } } if (g is option::some(n&)) { _v: s; n = 1; }"
    ),
    "in the copy of another binding": (
        "g := [e::p(s {}, 1)]; struct s { fn @copy() -> s { g.clear(); return s {}; } } enum e { p(s, i32); } "
        "if (g[0] is e::p(_v, n&)) n = 2;"
    ),
    "by a release in place": "e := some(1); if (e is option::some(n&)) { e.@release(); n = 1; }",
    "with its struct": "s := slot { count = some(1) }; if (s is slot { count = option::some(n&) }) s = slot {};",
    "with its element": "a := [some(1)]; if (a[0] is option::some(n&)) a[0] = option::none;",
    "with its entry": "m := [1: some(1)]; if (m[1] is option::some(n&)) m[1] = option::none;",
    "with its map": "m := [1: some(1)]; if (m[1] is option::some(n&)) m.remove(1);",
    "by a fill": "a := [some(1), some(2)]; if (a[0] is option::some(n&)) a[..] = some(3);",
    "by a splice": "a := [some(1), some(2)]; if (a[0] is option::some(n&)) a[0..1] = [some(3)];",
    "by a swap": "a := [some(1), option::none]; if (a[0] is option::some(n&)) a.swap(0, 1);",
    "by a reversal": "a := [some(1), option::none]; if (a[0] is option::some(n&)) a.reverse();",
    "by a sort": 'a := [["b"], ["a"]]; for (s& in a[0]) a.sort_by_key(fn (row: array[=string=]) => row[0]);',
    "with an outer enum": "e := some(some(1)); if (e is option::some(option::some(n&))) e = option::none;",
    "through an outer reference": (
        "e := some(some(1)); if (e is option::some(inner&) && inner is option::some(n&)) inner = option::none;"
    ),
    "in a later operand": (
        "g := some(1); fn f() -> bool { g = option::none; return true; } if (g is option::some(n&) && f()) n = 1;"
    ),
    "in a guard": (
        "g := some(1); fn f() -> bool { g = option::none; return false; } "
        "match (g) { option::some(n&) if (f()) => n = 1; _ => {} }"
    ),
    "in a guard that has no reference": (
        "g := some(1); fn f() -> bool { g = some(2); return false; "
        "} match (g) { option::some(_) if (f()) => {} _ => {} }"
    ),
    "after a guard": "e := some(1); match (e) { option::some(n&) if (n > 0) => e = option::none; _ => {} }",
    "after a jump that was not taken": (
        "e := some(1); while (e is option::some(n&)) { if (n == 0) break; e = option::none; }"
    ),
    "by a copy's owner": "e := some(1); if (e is option::some(n&)) { copy := e; copy = option::none; e = copy; }",
    "with its own payload": 'c := chain::link("a", chain::end); if (c is chain::link(_, rest&)) c = rest;',
    "inside a new link": (
        'fn main() { c := chain::link("a", chain::end); if (c is chain::link(s&, _)) c = chain::link("b", c); }'
    ),
    "in a method": (
        "enum e { a(i32); b; fn reset() { self = e::b; } fn f() { if (self is e::a(n&)) self.reset(); } } "
        "v := e::a(1); v.f();"
    ),
    "under a loop over its payload": (
        "v := json::list([json::null]); if (v is json::list(items&)) for (_i in items) v = json::null;"
    ),
    "the owner of a view": "a := [1, 2]; for (n& in a[0..1]) a.push_back(n);",
    "a string": 's := "ab"; for (c& in s) s += c;',
    "an array with its struct": 'v := slot { name = "a" }; for (c& in v.name) v = slot {};',
    "a map that gains a key": "m := [1: 1]; for (k, _v in m) m[k + 1] = 0;",
    "a map that is cleared": "m := [1: 1]; for (_k, v& in m) m.clear();",
    "a map that is replaced": "m := [1: 1]; for (_k, _v in m) m = [2: 2];",
    "the array that holds a map": "a := [[1: 1]]; for (_k, _v in a[0]) a.clear();",
}

# Each statement is followed by what it prints.
ALLOWED = [
    (
        's := slot { name = "a" }; if (s is slot { name = n& }) { s = slot { name = "b" }; n += "!"; print(s.name); }',
        "b!",
    ),
    ('a := ["a"]; for (s& in a) { a[0] = "b"; s += "!"; } print(a);', "[b!]"),
    ('m := [1: "a"]; for (k, s& in m) { m[k] = "b"; s += "!"; m.remove(7); } print(m);', "{1: b!}"),
    (
        "e := some(1); if (e is option::some(n&)) { c := e; c = some(5); n = 2; print(c); } e = option::none;",
        "option::some(5)",
    ),
    ('e := some("a"); if (e is option::some(s&)) { c := e; s += "b"; print(c); }', "option::some(a)"),
    ('e := some("a"); if (e is option::some(s&)) { kept := [e]; print(kept, s); }', "[option::some(a)] a"),
    ('a := ["a"]; for (s& in a) { kept := [s]; kept[0] += "b"; print(kept); } print(a);', "[ab][a]"),
    ('a := ["a"]; b := a; for (s& in b) s += "b"; print(a, b);', "[a] [ab]"),
    ('a := ["a"]; for (s& in a) { f := fn () => s; s += "b"; print(f()); }', "a"),
    (
        'a := [some("a")]; '
        'for (i in 0..2) if (i > 0 && a[0] is option::some(s&) && s == "b") {} else a.push_back(a[0]); print(a.len());',
        "3",
    ),
    ('if (noisy().text is option::some(s&) && s == "a") { s += "b"; print(s); }', "ab-"),
    ('if (noisy().text is option::some(s&) && s == "b") print(s); else print("no");', "-no"),
    ("while (true && noisy().text is option::some(s&)) { print(s); break; }", "a-"),
    ('print(if (noisy().text is option::some(s&)) s + "b" else "");', "-ab"),
    ("match (noisy().text) { option::some(s&) => print(s); _ => {} }", "a-"),
    ('for (s& in [["a"], ["b"]][1][..]) { s += "c"; print(s); }', "bc"),
    (
        'e := some("a"); v := match (e) { option::some(s&) => s; _ => ""; }; v += "b"; print(e, v);',
        "option::some(a) ab",
    ),
    ('e := some("a"); v := loop { if (e is option::some(s&)) break s; }; e = option::none; print(v);', "a"),
    (
        "a := [1, 2]; e := some(1); v: arrayview[=i32=] = if (e is option::some(n&)) a[n..] else a[..]; "
        "e = option::none; print(v);",
        "[2]",
    ),
    (
        'c := chain::link("a", chain::link("b", chain::end)); '
        "if (c is chain::link(_, rest&)) rest = chain::end; print(c);",
        "main::chain::link(a, main::chain::end)",
    ),
    ("c := chain::end; append(&c); append(&c); if (c is chain::link(_, chain::link(s&, _))) print(s);", "x"),
    ('print(given_back(), first(["a", "b"]));', "option::some(ab) a!"),
    (
        'm := ["a": 1, "b": 2, "c": 3]; m.remove("a"); for (k, v in m) { if (v == 2) continue; print(k, v); '
        "} m.clear();",
        "c 3",
    ),
    ("print(fixed.shown(), changing.shown());", "3 1"),
    (
        'e := some("a"); if (e is option::some(s&)) { if (s == "") e = some(s); k := e; k = some("b"); print(k); }',
        "option::some(b)",
    ),
    ("m := [0: 0]; for (i in 1..40) m[i] = i; m.remove(3); for (k, v& in m) v += k; print(m[39]);", "78"),
    (
        "m := [0: 0]; for (i in 1..40) m[i] = i; m.remove(3); a := [0]; for (_k, v in m) a.push_back(v); "
        "print(a.len());",
        "40",
    ),
    ("a := xero::seq::filled(40, 1); for (i, n& in a) n += a[(i + 39) %% 40]; print(a[39]);", "41"),
    (
        "a := xero::seq::filled(40, 1); e := some(1); if (e is option::some(n&)) for (x& in a) { n += x; x = n; "
        "} print(a[39]);",
        "41",
    ),
]
HELPERS = """
struct loud { text: option[=string=]; fn @release() { print("-"); } }
fn noisy() -> loud { return loud { text = some("a") }; }
fn append(c: chain&) {
    match (c) { chain::end => c = chain::link("x", chain::end); chain::link(_, rest&) => append(rest); }
}
const fixed = tally::some(3);
changing := tally::some(1);
enum tally {
    none;
    some(i32);
    fn shown() -> i32 { return match (self) { tally::some(n) if (reset(n)) => n; _ => 0; }; }
}
fn reset(n: i32) -> bool { if (n > 9) changing = tally::none; return true; }
fn given_back() -> option[=string=] { e := some("a"); if (e is option::some(s&)) { s += "b"; return e; } return e; }
fn first(a: array[=string=]) -> string { for (s& in a) { s += "!"; return s; } return ""; }
"""

LEVELS = pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])


@pytest.mark.needs("cc")
@LEVELS
@pytest.mark.parametrize("text", FAULTS.values(), ids=FAULTS)
def test_a_change_under_a_reference_faults(text, optimize, tmp_path):
    outcome = run(PRELUDE + text, tmp_path, optimize)
    assert re.findall(r"runtime error\[([a-z-]+)\]", outcome.stderr) == ["changed-while-borrowed"]


def allowed_program():
    functions = [f"fn case{number}() {{ {text} }}\n" for number, (text, _) in enumerate(ALLOWED)]
    calls = [f"case{number}(); println();\n" for number in range(len(ALLOWED))]
    return "".join([PRELUDE, HELPERS, *functions, *calls])


@pytest.mark.needs("cc")
@LEVELS
def test_what_leaves_a_reference_valid_is_allowed(optimize, tmp_path):
    outcome = run(allowed_program(), tmp_path, optimize)
    assert (outcome.stderr, outcome.stdout.splitlines()) == ("", [printed for _, printed in ALLOWED])


@pytest.mark.parametrize(("body", "is_counted"), [("n += 1;", False), ("if (n > 1) e = option::none;", True)])
def test_an_enum_counts_borrows_only_if_one_could_be_broken(body, is_counted):
    program = lower_program(module_of(f"e := option::some(1); if (e is option::some(n&)) {{ {body} }} println(e);"))
    (variable,) = program.variables
    assert program.types.layout(variable.type).size == (24 if is_counted else 8)
    assert any(type(one) is mir.Borrow for one in mir.walk(program.entry.body)) == is_counted
