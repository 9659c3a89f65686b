import pytest

from tests.support.fixtures import Fixture
from xero_core.workspace.files import BUILTINS_PATH
from xero_lsp.ide.references import highlights_at, references_at


@pytest.mark.parametrize(
    "text",
    [
        "fn f() { «n»: i32; { n: i32 = «$0n»; println(n); } «n» = 1; } # n",
        "fn «f»(n: i32) {} fn f(s: string) {} «$0f»(1); f('c'); «f»(2);",
        "fn f(«n»: i32) { g: function = fn () { println(«n$0»); }; }",
        "fn f() { fn «$0g»() { «g»(); } «g»(); } fn g() {}",
        "struct «s» { s: i32; } fn s(s: «$0s») -> array[=«s»=] { return [«s» { s = s.s }]; }",
        "struct s { «$0x»: i32; fn x() {} } v: s = s { «x» = 1 }; v.x(); match (v) { s { «x» = 1 } => {} _ => {} }",
        "enum e { «a»; } match (e::«$0a») { e::«a» => {} }",
        "struct s { fn «$0@eq»(o: s) -> bool { return true; } } println(s {} «==» s {}, s {} «!=» s {}, 1 == 1);",
        "struct s { fn f() { println(«$0self», «self»); } fn g() { println(self); } }",
        "use b::«f»; «f»();\n#- b.xe\nfn «$0f»() {} fn f(n: i32) {}\n#- z.xe\nfn g() { b::«f»(); b::f(1); }",
        "«$0b»::f();\n#- b.xe\n«»fn f() {}",
        "struct s { «$0x»: i32; } fn f(a: array) { g(a); } fn g(a: array) { println(a[0].«x»); } f([s {}]);",
        "struct s { «x»: i32; } fn f(a: array) { println(a[0].«x$0»); } f([s {}]);",
        "fn «f»(n: i32) {}\nfn g() { bad(; «$0f»(\nfn h() { «f»(1) }",
        "println($0unknown, unknown);",
        "n: i32; # $0n",
    ],
)
def test_references(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    found = references_at(fixture.workspace, fixture.module, fixture.offset, with_declaration=True)
    assert len(found) == len(fixture.marked) and set(found) == set(fixture.marked)


def test_the_declaration_can_be_left_out(tmp_path):
    fixture = Fixture("$0n: i32; «n» = «n»;", tmp_path)
    assert references_at(fixture.workspace, fixture.module, fixture.offset, with_declaration=False) == fixture.marked


def test_a_built_in_is_declared_in_the_library(tmp_path):
    fixture = Fixture("a: array = [1]; b: array = ['c']; a.«$0clear»(); b.«clear»();", tmp_path)
    *uses, declaration = references_at(fixture.workspace, fixture.module, fixture.offset, with_declaration=True)
    assert uses == fixture.marked and declaration.source.file == BUILTINS_PATH


@pytest.mark.parametrize(
    "text",
    [
        "«write¦n»: i32; «write¦n» = «read¦$0n» + 1; «write¦n» += 1;",
        "fn f(«write¦$0a»: array[=i32=]) { «write¦a»[0] = 1; «write¦a».push_back(«read¦a».len()); }",
        "struct s { «neither¦$0x»: i32; } v: s = s { «write¦x» = 1 }; v.«write¦x» = v.«read¦x»;",
        "fn f(«write¦$0a»: i32) { println(«read¦a»); } f(«read¦a» = 1);",
        "fn «neither¦$0f»() { «read¦f»( }\n#- other.xe\nfn g() { main::f(); }",
    ],
)
def test_highlights(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    found = highlights_at(fixture.workspace, fixture.module, fixture.offset)
    assert [(span, access.name.lower()) for span, access in found] == fixture.labelled


@pytest.mark.parametrize(
    "text",
    [
        'fn f(«$0a»: i32) { println(f"{«a»}"); } f(«a» = 1);\n#- other.xe\nfn g() { a := 1; }',
        "const «$0k» = 1; macro m(a) => a * a * «k»; println(m!(«k»), m!(2));",
        "fn «$0g»() -> i32 { return 1; } fn f(n: i32 = «g»()) {} f(); f();",
        "struct «$0s»[=T=] {} v := «s»[=i32=] {}; if (v is «s» {}) {}",
    ],
)
def test_named_arguments_holes_and_macros(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert references_at(fixture.workspace, fixture.module, fixture.offset, with_declaration=True) == fixture.marked
