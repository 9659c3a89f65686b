"""Each copy that is really made is marked, with its occasion unless that is `value`."""

import pytest

from tests.support.fixtures import Fixture
from xero_core.mir.costly_copies import costly_copies

READS = "fn reads(s: string) { println(s); }\n"
CHANGES = "fn changes(s: string) { s += 'x'; }\n"


@pytest.mark.parametrize(
    "text",
    [
        READS + 'fn main() { s: string = "a"; reads(s); t: string = s; println(t); for (w in [«s»]) reads(w); }',
        CHANGES + 'fn main() { s: string = "a"; changes(«s»); changes("b"); }',
        CHANGES + "fn never_called(s: string&) { changes(«s»); } fn main() {}",
        'a: array = ["x"]; b: array = «a»; for (w in «round¦a») { w += "y"; } print(a);',
        'fn main() { s: string = "a"; f: function = «capture¦fn () { println(s); }»; g: function = f; g(); }',
        'fn «value_call¦grow»(s: string) { s += "x"; } f: function = grow; f("a");',
        'fn grow(s: string) { s += "x"; } fn main() { f: function = grow; s := "a"; s += "b"; f(s); }',
        'fn main() { fn grow(s: string) { s += "x"; } grow("a"); }',
        's: string; fn next() -> i32 { s += "x"; return 1; } println(«snapshot¦s», next());',
        "struct p { x: i32; } fn main() { a: p; b: p = a; b.x = 1; }",
        "struct p { fn @copy() -> p { return p {}; } } fn main() { a: p; b: p = «a»; }",
        "fn first(a: array) { b: array = «a»; b.clear(); } first([1]);",
        # Only the whole program shows that `a` and `b` are never the same.
        "fn f(a: string&, b: string&) { c: string = a; b.clear(); println(c); }"
        "fn main() { x: string; y: string; f(&x, &y); }",
        "fn f(a: string&, b: string&) { c: string = «a»; b.clear(); println(c); }",
    ],
)
def test_copies(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    program = fixture.workspace.program(fixture.path)
    assert [error.code for error in program.errors] in ([], ["no-entry-point"])
    found = [
        (copy.start, copy.end, copy.occasion.name.lower()) for copy in costly_copies(fixture.module, program.entry)
    ]
    assert found == [(mark.start, mark.end, mark.label or "value") for mark in fixture.marks]
