import pytest

from tests.support.actions import outcomes
from tests.support.fixtures import Fixture
from xero_lsp.ide.actions import Kind

COUNTER = "struct counter { n: i32; fn bump() { self.n += 1; } } all: array[=counter=]; m: map[=i32, counter=]; "
GROW = "fn grow(a: array[=i32=]) { $0a.push_back(1); } "
GROWN = "fn grow(a: array[=i32=]&) { a.push_back(1); } "
LOAD = 'fn load() -> result[=i32, string=] { return result::error("no"); } '


def case(title, before, after, context=""):
    return pytest.param(title, context + before, after and context + after, id=f"{title}: {before}")


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        case("Pass", GROW + "b := [1]; grow(b); grow(b);", GROWN + "b := [1]; grow(&b); grow(&b);"),
        case("Pass", GROW + "fn main() { b := [[1]]; grow(b[0]); }", GROWN + "fn main() { b := [[1]]; grow(b[0]); }"),
        case("Pass", GROW + "grow([1]);", None),
        case("Pass", GROW + "const b = [1]; grow(b);", None),
        case("Pass", GROW + "f := grow; f([1]);", None),
        case("Pass", "#- tools.xe\n" + GROW + "\n#- main.xe\nb := [1]; tools::grow(b);\n#- xero.project.toml\n", None),
        case("Make", "for (c in all) $0c.bump();", "for (c& in all) c.bump();", COUNTER),
        case("Make", "for (c in m.values()) $0c.bump();", None, COUNTER),
        case(
            "Make",
            "o := all.first(); if (o is option::some(c)) $0c.bump();",
            "o := all.first(); if (o is option::some(c&)) c.bump();",
            COUNTER,
        ),
        case("Make", "{ c := all[0]; $0c.n = 1; }", "{ c: counter& = all[0]; c.n = 1; }", COUNTER),
        case("Make", "{ c: counter = m.get(1).unwrap(); $0c.bump(); }", "{ c: counter& = m[1]; c.bump(); }", COUNTER),
        case("Make", "{ c := all.last().unwrap(); $0c.bump(); }", None, COUNTER),
        case("Make", "{ c := all[0]; $0c.bump(); all.clear(); }", None, COUNTER),
        case("Make", "{ c := m.get(1).unwrap(); m.remove(1); $0c.bump(); }", None, COUNTER),
        case("Make", "for (c in all) { $0c.bump(); all.pop_back(); }", None, COUNTER),
        case("Make", "o := all.first(); if (o is option::some(c)) { $0c.bump(); o = option::none; }", None, COUNTER),
        case(
            "Make",
            "{ c := all[0]; $0c.n = 1; all[1].bump(); } all.clear();",
            "{ c: counter& = all[0]; c.n = 1; all[1].bump(); } all.clear();",
            COUNTER,
        ),
        case("Change", "$0m.get(1 + 1).unwrap().bump();", "m[1 + 1].bump();", COUNTER),
        case("Pass the error", "$0load();", "load()?;", LOAD),
        case("Pass the error", "fn f() -> i32 { $0load(); return 1; }", None, LOAD),
        case("Stop", "$0load();", "load().unwrap();", LOAD),
        case("Ignore", "fn f() { $0load(); _ := load(); }", "fn f() { _ := load(); _ := load(); }", LOAD),
        case("Stop", '$0xero::io::write_file("a", "b");', 'assert(xero::io::write_file("a", "b"));'),
        case("Replace", "x := 1; $0x == 5;", "x := 1; x = 5;"),
        case("Replace", "const x = 1; $0x == 5;", None),
        case("Assign", 's := " a"; $0s.trim();', 's := " a"; s = s.trim();'),
        case("Assign", 's := " a"; $0s.len();', None),
        case("Call", "fn f() { println(); } $0f;", "fn f() { println(); } f();"),
        case("Remove", "x := 1;\n$0x + 1;\nprintln(x);", "x := 1;\nprintln(x);"),
        case("Remove", "x := 1; if (x > 0) $0x + 1; println(x);", "x := 1; if (x > 0) {} println(x);"),
        case("Remove", "fn $0spare() {\n  spare();\n}\nfn main() {}\n", "fn main() {}\n"),
        case("Remove", "const $0spare = 1;\nfn main() {}\n", "fn main() {}\n"),
        case("Remove", "struct $0spare {}\nfn other(s: spare) {}\nfn main() {}\n", None),
    ],
)
def test_fix(title, before, after, tmp_path):
    fixture = Fixture(before, tmp_path)
    [found] = [one for one in fixture.workspace.check(fixture.path)[fixture.path] if one.span.start == fixture.offset]
    offered = outcomes(fixture.module, fixture.offset, fixture.offset, [Kind.FIX])
    results = [text for action, text in offered if action.title.startswith(title) and action.diagnostic == found]
    assert results == ([after] if after else [])
