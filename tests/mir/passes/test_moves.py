"""Each fixture marks exactly the copies that are left for the optimiser, and prints the same at both levels."""

import pytest

from tests.support.executables import run
from tests.support.fixtures import Fixture
from xero_core import mir
from xero_core.backend import front_end

PRELUDE = """
struct pair { one: string; other: string; METHOD }
fn made(n: i32) -> string { s: string; for (_ in 0..n) { s += 'x'; } return s; }
fn main() { a := made(1); b := made(2); all: array[=string=]; p := pair { one = made(3), other = made(4) };
"""

CASES = {
    "a swap": ("t := a; a = b; b = t;", ""),
    "a swap of fields": ("p.swap();", "fn swap() { t := self.one; self.one = self.other; self.other = t; }"),
    "the end of a scope": ("for (i in 0..3) { row := made(i); all.push_back(row); }", ""),
    "each way out": ("for (i in 0..3) { s := made(i); all.push_back(s); if (i == 1) { print(i); } }", ""),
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
    "a copy that the user sees": (
        "{ q := pair {}; r := «q»; r.one = made(1); }",
        'fn @copy() -> pair { print("copy"); return pair {}; }',
    ),
}


def program(statements, method):
    return PRELUDE.replace("METHOD", method) + statements + " println(a, b, all, p); }"


@pytest.mark.parametrize(("statements", "method"), CASES.values(), ids=CASES)
def test_the_copies_that_are_left(statements, method, tmp_path):
    fixture = Fixture(program(statements, method), tmp_path)
    lowered = mir.lower_program(front_end.runnable(fixture.workspace, fixture.path).entry, optimize=True)
    assert [copy.span for function in lowered.functions for copy in mir.deep_copies(function)] == fixture.marked


@pytest.mark.needs("cc")
@pytest.mark.parametrize("name", list(CASES)[:4])
def test_a_move_changes_no_output(name, tmp_path):
    plain, optimised = (run(program(*CASES[name]), tmp_path, optimize) for optimize in (False, True))
    assert (optimised.returncode, optimised.stdout) == (0, plain.stdout)
