"""Each fixture marks exactly the copies that are left, and prints the same at both levels."""

import re

import pytest

from tests.support.commands import run_command
from tests.support.executables import VALGRIND, build, run
from tests.support.fixtures import Fixture
from tests.support.work import assert_linear, calls_made
from xero_core import mir
from xero_core.backend import front_end

PRELUDE = """
struct pair { one: string; other: string; METHOD }
fn made(n: i32) -> string { s: string; for (_ in 0..n) { s += 'x'; } return s; }
fn grown(s: string) -> string { s += 'y'; return s; }
fn main() { a := made(1); b := made(2); all: array[=string=]; p := pair { one = made(3), other = made(4) };
"""

CASES = {
    "a swap": ("t := a; a = b; b = t;", ""),
    "a swap of fields": ("p.swap();", "fn swap() { t := self.one; self.one = self.other; self.other = t; }"),
    "the end of a scope": ("for (i in 0..3) { row := made(i); all.push_back(row); }", ""),
    "each way out": ("for (i in 0..3) { s := made(i); all.push_back(s); if (i == 1) { print(i); } }", ""),
    "a swap of a tuple": ("(a, b) = (b, a);", ""),
    "an element that is replaced": ("all = [made(1)]; i := 0; t := all[i % 2]; t += 'y'; all[i % 2] = t;", ""),
    "an entry that is replaced": ("m := [1: made(1)]; i := 1; m[i] = grown(m[i]); print(m);", ""),
    "an entry with a text for its key": ('m := ["k": made(1)]; m["k"] = grown(m["k"]); print(m);', ""),
    "another entry is replaced": ("m := [1: made(1)]; i := 1; m[i + 1] = grown(«m[i]»); print(m);", ""),
    "the key changes before the entry is replaced": (
        "m: map[=string, string=]; m[«a»] = made(1); t := «m[a]»; t += 'y'; a += 'z'; m[«a»] = t; print(m);",
        "",
    ),
    "the key changes through a view": (
        "m: map[=string, string=]; m[«a»] = made(1); v := a[0..1]; "
        "t := «m[a]»; t += 'y'; v[0] = 'z'; m[«a»] = t; print(m);",
        "",
    ),
    "another element is replaced": ("all = [made(1), made(2)]; i := 0; t := «all[i]»; i += 1; all[i] = t;", ""),
    "a jump out before the replacement": (
        "for (i in 0..3) { t := «a»; t += 'y'; if (i == 2) break; a = t; }",
        "",
    ),
    "read afterwards": ("{ s := made(1); all.push_back(«s»); if (a != b) { print(s); } }", ""),
    "read in the next round": ("{ s := made(1); for (_ in 0..3) { all.push_back(«s»); } }", ""),
    "read in a later loop": ("{ s := made(1); all.push_back(«s»); for (_ in 0..2) { print(s); } }", ""),
    "replaced on one way only": ("all.push_back(«a»); if (b.len() > 5) { a = made(5); }", ""),
    "read through a reference": ("{ s := made(1); r: string& = s; all.push_back(«s»); print(r); }", ""),
    "read through a view": ("{ s := made(2); v := s[0..1]; all.push_back(«s»); print(v); }", ""),
    "read through a skipped copy": ("{ s := made(1); same := s; all.push_back(«s»); print(same); }", ""),
    "read through another parameter": (
        "p.f(p.one, &all);",
        'fn f(s: string&, all: array[=string=]&) { all.push_back(«self.one»); print(s); self.one = "y"; }',
    ),
    "read by a call": (
        "p.f(&all);",
        "fn show() { print(self); } "
        'fn f(all: array[=string=]&) { all.push_back(«self.one»); self.show(); self.one = "y"; }',
    ),
    "a lent parameter": ("p.f(a, &all);", "fn f(s: string, all: array[=string=]&) { all.push_back(«s»); }"),
    "a receiver that is replaced": ("p = p.f();", "fn f() -> pair { return pair { one = grown(self.one) }; }"),
    "a receiver that is read afterwards": ("a = p.f();", "fn f() -> string { return grown(«self.one»); }"),
    "a receiver that is an argument too": (
        "p = p.f(p);",
        "fn f(q: pair) -> pair { t := grown(«self.one»); return pair { one = t, other = made(i32(q.one.len())) }; }",
    ),
    "a receiver that a returned view leads into": (
        "{ q := pair { one = made(2) }; print(q.f(&all)); }",
        "fn f(all: array[=string=]&) -> stringview { all.push_back(«self.one»); return self.other[..]; }",
    ),
    "the argument of a function value": ("f := grown; a = f(a);", ""),
    "each element of a dying array": ("{ w := [made(1), made(2)]; for (e in w) { print(e); all.push_back(e); } }", ""),
    "each element of each row": ("for (row in [[made(1)], [made(2)]]) for (e in row) all.push_back(e);", ""),
    "an element that its round reads again": ("for (e in [made(1)]) { all.push_back(«e»); print(e); }", ""),
    "an element of an array that is read afterwards": (
        "{ w := [made(1), made(2)]; for (e in w) all.push_back(«e»); print(w[0]); }",
        "",
    ),
    "an element that a later round reads": (
        "{ w := [made(1), made(2)]; for (e in w) { print(w[0]); all.push_back(«e»); } }",
        "",
    ),
    "an element whose loop runs again": (
        "{ w := [made(1), made(2)]; for (_ in 0..2) for (e in w) all.push_back(«e»); }",
        "",
    ),
    "an element whose loop runs again in one round of another": (
        "for (row in [[made(1)]]) for (_ in 0..2) for (e in row) all.push_back(«e»);",
        "",
    ),
    "an element whose loop runs again for each of its array": (
        "{ w := [made(1), made(2)]; for (_ in w) for (e in w) all.push_back(«e»); }",
        "",
    ),
    "an element that is read after a later one is replaced": (
        "{ w := [made(1), made(2)]; for (e& in w) { if (all.len() > 0) { e = made(3); print(w); break; } "
        "all.push_back(«e»); } }",
        "",
    ),
    "a copy that the user sees": (
        "{ q := pair {}; r := «q»; r.one = made(1); }",
        'fn @copy() -> pair { print("copy"); return pair {}; }',
    ),
}


def program(statements, method):
    return PRELUDE.replace("METHOD", method) + statements + " println(a, b, all, p); }"


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize(("statements", "method"), CASES.values(), ids=CASES)
def test_the_copies_that_are_left(statements, method, optimize, tmp_path):
    fixture = Fixture(program(statements, method), tmp_path)
    lowered = mir.lower_program(front_end.runnable(fixture.workspace, fixture.path).entry, optimize)
    assert [copy.span.now for function in lowered.functions for copy in mir.deep_copies(function)] == fixture.marked


@pytest.mark.needs("cc")
@pytest.mark.parametrize("name", list(CASES)[:4])
def test_a_move_changes_no_output(name, tmp_path):
    plain, optimised = (run(program(*CASES[name]), tmp_path, optimize) for optimize in (False, True))
    assert (optimised.returncode, optimised.stdout) == (0, plain.stdout)


TREES = """
enum tree { leaf; node(tree, i32, tree); }
enum list { end; cell(i32, list); }
struct shelf { items: array[=string=]; fn add() { self.items = with(self.items, "x"); } }
fn with(items: array[=string=], last: string) -> array[=string=] { items.push_back(last); return items; }
fn insert(t: tree, key: i32) -> tree {
    return match (t) {
        tree::leaf => tree::node(tree::leaf, key, tree::leaf);
        tree::node(left, here, right) if (key < here) => tree::node(insert(left, key), here, right);
        tree::node(left, here, right) if (key > here) => tree::node(left, here, insert(right, key));
        _ => t;
    };
}
fn rotated(t: tree) -> tree {
    if (t is tree::node(tree::node(a, x, b), y, c)) return tree::node(a, x, tree::node(b, y, c));
    return t;
}
fn size(t: tree) -> i32 { return match (t) { tree::leaf => 0; tree::node(l, _, r) => size(l) + 1 + size(r); }; }
fn main() {
    keys: tree; other: tree; head: list; row: shelf;
    for (i in 0..512) {
        keys = insert(keys, i * 197 % 512);
        (keys, other) = (other, keys);
        (other, keys) = (keys, other);
        head = list::cell(i, head);
        row.add();
    }
    for (_ in 0..512) keys = rotated(keys);
    more := insert(keys, 600);
    total := 0;
    while (head is list::cell(n, rest)) { total += n; head = rest; }
    println(size(keys), size(more), total, row.items.len());
}
"""


@pytest.mark.needs("cc", "valgrind")
@pytest.mark.parametrize("optimize", [False, True])
def test_rebuilding_by_value_allocates_only_along_one_path(optimize, tmp_path):
    result = run_command([*[word for word in VALGRIND if word != "--quiet"], build(TREES, tmp_path, optimize)])
    assert (result.returncode, result.stdout) == (0, "512 513 130816 512\n")
    allocations = int(re.search(r"heap usage: ([\d,]+) allocs", result.stderr)[1].replace(",", ""))
    # An insert makes a node for each on its path. Copying any one collection in each round would take over 130,000.
    assert allocations < nodes_on_paths([i * 197 % 512 for i in range(512)]) + 512 * 4


def nodes_on_paths(keys):
    """The sum of the depths in the search tree that inserting the keys in this order makes."""
    if not keys:
        return 0
    below, above = [key for key in keys if key < keys[0]], [key for key in keys if key > keys[0]]
    return len(keys) + nodes_on_paths(below) + nodes_on_paths(above)


SOMETIMES_SPARE = """
struct bag { items: array[=string=]; fn with(s: string) -> bag { b := self; b.items.push_back(s); return b; } }
fn grown(s: string) -> string { s += 'y'; return s; }
fn each(s: string, f: fn(string) -> string) -> string { for (_ in 0..2) s = f(s); return s; }
fn main() {
    one: bag;
    one = one.with("a").with("b");
    two := one.with("c");
    fs: array[=fn(string) -> string=] = [grown, fn (s: string) => f"<{s}>", fn (s: string) => s + one.items[0]];
    text := grown("x");
    for (f in fs) { kept := f(text); text = f(text); println(kept, each(text, f), text); }
    held := option::some(text);
    println(one.items, two.items, held.unwrap_or(""), held, option::some(grown("z")).unwrap_or(""));
}
"""


@pytest.mark.needs("cc", "valgrind")
@pytest.mark.parametrize("optimize", [False, True])
def test_a_receiver_or_an_argument_of_a_value_is_taken_only_from_a_caller_that_is_done(optimize, tmp_path):
    result = run_command([*VALGRIND, build(SOMETIMES_SPARE, tmp_path, optimize)])
    assert (result.returncode, result.stdout.split("\n")[:3]) == (
        0,
        ["xyy xyyyy xyy", "<xyy> <<<xyy>>> <xyy>", "<xyy>a <xyy>aaa <xyy>a"],
    )
    assert result.stdout.endswith("[a, b] [a, b, c] <xyy>a option::some(<xyy>a) zy\n")


@pytest.mark.needs("cc")
def test_replacing_a_borrowed_source_is_still_a_fault_at_the_same_moment(tmp_path):
    source = """
        fn with(items: array[=i32=]) -> array[=i32=] { items.push_back(2); println(items); return items; }
        fn grow(items: array[=i32=]&, first: i32&) { items = with(items); println(first); }
        fn main() { items: array = [1]; grow(&items, &items[0]); }
    """
    result = run(source, tmp_path)
    assert result.stdout == "[1, 2]\n"
    assert "changed-while-borrowed" in result.stderr


def test_a_long_chain_takes_linear_work(tmp_path):
    def work(count):
        source = f"""
            struct node {{ kids: array[=node=]; name: string; }}
            fn f(root: node&) {{ name := root{".kids[0]" * count}.name; name += "a"; println(name); }}
            tree: node; f(&tree);
        """
        module = Fixture(source, tmp_path / str(count)).module
        return calls_made(lambda: mir.lower_program(module))

    assert_linear(work, step=40)
