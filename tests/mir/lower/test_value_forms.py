"""What leaves a block, an arm or a loop is moved or copied as the language says, and a guard borrows its subject."""

import pytest

from tests.support.executables import run

PRELUDE = """
struct loud {
    id: i32;
    fn @copy() -> loud { print(f"+{self.id} "); return loud { id = self.id + 100 }; }
    fn @release() { print(f"-{self.id} "); }
}
struct point { x: i32; y: i32; }
struct line { from: point; name: string; }
fn make(id: i32) -> loud { return loud { id = id }; }
macro doubled(x) => { half := x; half + half };
fn fallback(n: i32 = { half := 2; (loop { break half * 2; }) }) -> i32 { return n; }
fn first[=T=](items: array[=T=], other: T) -> T { return match (items.len()) { 0 => other; _ => items[0]; }; }
fn set_to[=T=](place: T&, value: T) -> bool { place = value; return false; }
"""
CASES = [
    ("a := { x := make(1); _y := make(2); x }; print(a.id, '|');", "-2 1 |-1"),
    ("x := make(1); _a := { x };", "+1 -101 -1"),
    ("_a: any = { x := make(1); x }; print('|');", "|-1"),
    ("a := { x := [1]; r: i32& = x[0]; r += 1; x }; a.push_back(3); print(a);", "[2, 3]"),
    ("a := loop { x := [1]; r: i32& = x[0]; r += 1; break x; }; a.push_back(3); print(a);", "[2, 3]"),
    ("for (n in 0..2) { _a := loop { x := make(n); if (n == 0) break x; break make(5); }; }", "-0 -1 -5"),
    (
        "_a := loop { x := make(1); _b := loop { y := make(2); if (y.id > 2) break y; break x; }; break x; };",
        "+1 -2 -101 -1",
    ),
    ("o := option::some(make(1)); _a := match (1) { _ if (o is option::some(x)) => x; _ => make(2); };", "+1 -101 -1"),
    ('s := "ab"; s = s + { s = "lost"; "c" }; print(s);', "abc"),
    ("half := 5; print(doubled!(half + 1), fallback(), fallback());", "12 4 4"),
    ('print(first([1], 2), first([], "none"));', "1 none"),
    ("n := 3; f := fn () => match (n) { 3 if (n > 0) => { m := n; m + 1 } _ => 0; }; print(f());", "4"),
    ("n := 1; match (n) { 1 if (set_to(&n, 2)) => {} 1 => print('a'); _ => print('b'); }", "a"),
    (
        "p: point; match (p) { _ if (set_to(&p.x, 2)) => {} point { x = 2 } => p = p; _ => print('b'); } print(p.x);",
        "2",
    ),
    ("p: point; q: point; match (p) { _ if (set_to(&q, p)) => {} _ => print(set_to(&p, q)); }", "false"),
    ("s := \"a\"; loop { match (s) { _ if ({ break; }) => {} _ => {} } } s += 'b'; print(s);", "ab"),
    ("p: point; loop { match (p) { _ if ({ break; }) => {} _ => {} } } print(set_to(&p, p));", "false"),
    ("p: point; match (p) { _ if ({ for (_i in 0..2) { q := p; set_to(&q, p); } true }) => print(1); _ => {} }", "1"),
]
REPLACING = [
    's := "a"; match (s) { _ if (set_to(&s, "b")) => {} _ => {} }',
    "o := option::some(1); match (o) { _ if (set_to(&o, option::none)) => {} _ => {} }",
    "a: any = 1; match (a) { _ if ({ a = 2; false }) => {} _ => {} }",
    "p: point; match (p) { _ if (set_to(&p, point {})) => {} _ => {} }",
    "l: line; match (l.from) { _ if (set_to(&l, line {})) => {} _ => {} }",
    "t := (1, 2); match (t) { _ if ({ t = (3, 4); false }) => {} _ => {} }",
    "p: point; q: point; match (p) { _ if (match (q) { _ if (set_to(&p, q)) => true; _ => false; }) => {} _ => {} }",
    "all := [point {}]; match (all[0]) { _ if ({ all.clear(); false }) => {} _ => {} }",
    "t := (true, 1); match (t) { (false, _) => {} _ if (set_to(&t.0, false)) => {} (true, _) => {} }",
]


pytestmark = pytest.mark.needs("cc")


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_values(optimize, tmp_path):
    outcome = run(PRELUDE + "".join(f"{{ {text} }}\nprintln();\n" for text, _ in CASES), tmp_path, optimize)
    assert [line.strip() for line in outcome.stdout.splitlines()] == [shown for _, shown in CASES], outcome.stderr


@pytest.mark.parametrize("text", REPLACING)
def test_a_guard_may_not_replace_its_subject(text, tmp_path):
    assert "[changed-while-borrowed]" in run(f"{PRELUDE}fn main() {{ {text} }}", tmp_path, optimize=True).stderr
