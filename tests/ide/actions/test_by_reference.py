"""`«»` marks each place where the action must insert `&`."""

import pytest

from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_core.mir.costly_copies import costly_copies
from xero_lsp.ide.actions.by_reference import may_avoid_copy, reference_actions
from xero_lsp.ide.shared.edit.edits import apply_edits

GROW = "fn grow($0s: string) { s += 'x'; println(s); }\n"
GROW_BY_REFERENCE = GROW.replace("string", "string«»")
BOX = "struct box { s: string; }\n"


def actions_in(fixture):
    workspace, module, offset = fixture.workspace, fixture.module, fixture.offset
    program = workspace.program(fixture.path)
    assert not program.errors
    copies = costly_copies(module, program.entry)
    assert may_avoid_copy(module, offset, offset)
    with bulk_work():
        return reference_actions(workspace, module, offset, offset, copies)


@pytest.mark.parametrize(
    "text",
    [
        "a: array = [1];\nb: array«» = $0a; println(a, b);",
        "fn main() { a: string;\nb: string«» = $0a; println(b); a += 'x'; println(a); }",
        "fn main() { a: map[=i32, i32=];\nb: map[=i32, i32=]«» = $0a; println(b); a[1] = 2; }",
        GROW_BY_REFERENCE + "fn main() { a: string; grow(«»a); }",
        GROW_BY_REFERENCE + BOX + "a: string; b: box;\ngrow(«»a);\ngrow(b.s);",
        'fn main() { a := ["x"];\nfor ($0s«» in a) { s += "y"; println(s); } }',
        'fn main() { m := [1: "x"];\nfor (k, $0s«» in m) { s += "y"; println(k, s); } }',
        'fn f(e: option[=string=]) {\nif (e is option::some($0s«»)) { s += "y"; println(s); } }\n'
        'o := option::some("x"); f(o); println(o);',
        "fn grow($0s: string«») { s += 'x'; }\nfn main() { a: string; grow(«»a); }",
        "fn drain($0a: array«») { a.clear(); }\nfn main() { a: array = [1]; drain(«»a); }",
        "struct t { fn grow($0s: string«») { s += 'x'; } }\nfn main() { x: t; a: string; x.grow(«»a); }",
        "fn main() { fn grow($0s: string«») { s += 'x'; }\na: string; grow(«»a); }",
        "fn grow(n: i32, $0s: string«») { s += 'x'; }\nfn main() { a: string; grow(s = «»a, n = 1); }",
        "use text::grow\nfn main() { a: string; grow(«»a); }\n#- text.xe\n" + GROW_BY_REFERENCE + "fn main() {}",
    ],
)
def test_offered(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    (action,) = actions_in(fixture)
    edits = {(module.source.file, *edit) for module, own in action.edits.items() for edit in own}
    assert edits == {(mark.path, mark.start, mark.end, "&") for mark in fixture.marks}


@pytest.mark.parametrize(
    "text",
    [
        # The value is moved already
        "fn main() { a: string; println(a);\nb: string = $0a; b += 'x'; println(b); }",
        "fn main() { for (i in 0..2) { a: string;\nb: string = $0a; b += 'x'; } }",
        'a: array = ["x"];\n{ b: string = $0a[0]; b += "y"; println(b); }',
        "fn main() { a: map[=i32, i32=];\nb: map[=i32, i32=] = $0a; b[1] = 2; println(b); }",
        # The source is seen again
        "fn main() { a: string;\nb: string = $0a; b += 'x'; println(a); }",
        "fn main() { a: string; for (i in 0..2) {\nb: string = $0a; b += 'x'; println(b); } }",
        "fn main() { a: string; r: string& = a;\nb: string = $0a; b += 'x'; println(r); }",
        'fn main() { a: string = "ab"; v: stringview = a[0..1];\nb: string = $0a; b.clear(); println(v); }',
        "a: string; fn show() { println(a); }\nb: string = $0a; b += 'x'; show();",
        "fn f(a: string&) {\nb: string = $0a; b += 'x'; } s: string; f(&s); println(s);",
        "struct t { s: string; fn @release() { println(self.s); } }\nfn main() { x: t; b: string = $0x.s; b += 'x'; }",
        GROW + "fn main() { a: string; grow(a);\nprintln(a); }",
        GROW + "fn main() { a: string; grow(a);\nb: string; grow(b); println(b); }",
        "fn two($0s: string, t: string) { s += 'x'; println(t); }\nfn main() { a: string; two(a, a); }",
        # The copy is read once the source has changed
        "fn main() { a: string;\nb: string = $0a; a += 'x'; println(b); }",
        "a: string; fn spoil() { a += 'x'; }\nb: string = $0a; spoil(); println(b);",
        'fn main() { a: string = "a";\nb: string = $0a; v: stringview = b[0..1]; a.clear(); println(v); }',
        "a: string; fn f($0s: string) { s += 'y'; a += 'x'; println(s); }\nf(a);",
        # The reference would borrow what is resized, or be checked later
        'fn main() { a: array = ["x"];\nb: string = $0a[0]; println(b); a.clear(); }',
        "fn f($0s: string, n: i32) { s += 'x'; } fn loud() -> i32 { println(1); return 1; }\n"
        "fn main() { a: array[=string=]; f(a[0], loud()); }",
        "fn f(n: i32&, $0s: string) { s += 'x'; }\n"
        "fn main() { m: map[=i32, i32=]; a: array[=string=]; f(m[1], a[0]); }",
        # Copies are observed
        "struct t { s: string; fn @release() { println(1); } }\nfn main() { a: t; b: t = $0a; }",
        # Another overload would be chosen
        "fn f(s: string) {} fn f(s: string&) { print(1); }\nfn main() { a: string; b: string = $0a; b += 'x'; f(b); }",
        GROW + "fn grow(n: i32) {}\nfn main() { a: string; grow(a); }",
        # It could not be written, or the copy would only move
        GROW + 'fn main() { a: string; grow(a);\ngrow("b"); }',
        GROW + "macro twice(call) { call; call; }\nfn main() { a: string; twice!(grow(a)); }",
        "fn grow($0s: string = \"\") { s += 'x'; }\nfn main() { a: string; grow(a); }",
        GROW + "fn main() { a: string; grow(a);\nf: function = grow; }",
        "a: string;\nb: string = $0a; fn show() { println(b); } show();",
        "fn f($0s: string) -> string { s += 'x'; return s; }\nfn main() { a: string; println(f(a)); }",
    ],
)
def test_not_offered(text, tmp_path):
    assert actions_in(Fixture(text, tmp_path)) == []


def test_an_inferred_type_is_written_out(tmp_path):
    fixture = Fixture("fn main() { a: string;\nb := $0a; println(b); a += 'x'; }", tmp_path)
    (action,) = actions_in(fixture)
    assert "b: string& = a;" in apply_edits(fixture.module.source, action.edits[fixture.module]).text


@pytest.mark.parametrize(
    "text",
    [
        'fn main() { a := ["x"];\nfor ($0s in a) { s += "y"; println(s); }\nprintln(a); }',
        'fn main() { a := ["x"];\nfor ($0s in a) { a.clear(); println(s); } }',
        'fn main() { e := option::some("x");\nif (e is option::some($0s)) { e = option::none; println(s); } }',
        'fn main() { e := option::some("x");\nwhile (e is option::some($0s)) { s += "y"; println(s); } }',
        'fn main() { a := ["x"]; for (s& in a) {\nb := $0a; b[0] += "y"; println(s); } }',
        'const a = ["x"];\nfor ($0s in a) { s += "y"; println(s); }',
    ],
)
def test_a_binding_stays_a_copy_where_that_shows(text, tmp_path):
    assert not actions_in(Fixture(text, tmp_path))


def test_a_binding_that_is_moved_has_no_copy_to_avoid(tmp_path):
    text = 'fn main() { e := option::some("x");\nif (e is option::some($0s)) { s += "y"; println(s); } }'
    fixture = Fixture(text, tmp_path)
    assert not costly_copies(fixture.module, fixture.module)
    assert not actions_in(fixture)
