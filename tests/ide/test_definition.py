import pytest

from tests.support.commands import write_files
from tests.support.fixtures import Fixture
from xero_core.workspace import Workspace
from xero_core.workspace.files import BUILTINS_PATH, LIBRARY_PATH
from xero_lsp.ide.definition import definitions_at


@pytest.mark.parametrize(
    "text",
    [
        "«n»: i32; println(n$0);",
        "fn f() { n: i32; { «n»: i32 = n; println($0n); } }",
        "fn f() { «n»: i32; { n: i32 = $0n; } }",
        "fn f(«n»: i32) { g: function = fn () { h: function = fn () { println($0n); }; }; }",
        "for («i» in 0..3) { println($0i); }",
        "fn f() { fn «g»() { $0g(); } }",
        "fn «$0f»() {}",
        "fn f(n: i32) {} fn «f»(s: string) {} $0f('c');",
        "fn «first»(a: array) {} $0first([1]);",
        "fn f(«a»: array) { println($0a.len()); }",
        "fn «max»() -> i32 { return 1; } max: i32 = $0max();",
        "struct s { «x»: i32; } println(s { $0x = 1 });",
        "struct s { «x»: i32; } match (s {}) { s { $0x = 1 } => {} else => {} }",
        "struct «s» {} fn f(a: array[=s$0=]) {}",
        "struct s { fn «@neg»() -> s { return self; } } println($0-s {});",
        "enum e { a; «b»; } match (e::a) { e::$0b => {} else => {} }",
        "enum «e» { a; } println($0e::a);",
        "println(other::$0n);\n#- other.xe\nconst «n»: i32 = 1;",
        "println($0other::n);\n#- other.xe\n«»const n: i32 = 1;",
        "use other::f; $0f(1);\n#- other.xe\nfn f() {} fn «f»(n: i32) {}",
        "fn «f»() {}\nfn g() { bad(; $0f(",
        "fn «f»(n: i32) {} fn «f»(c: char) {} $0f();",
        "fn «f»(n: i32) {} fn «f»(c: char) {} g: function = $0f;",
        "struct s { «x»: i32; } fn f(a: array) { println(a[0].x$0); } f([s {}]);",
        "struct s { fn «m»() {} } struct t { fn «m»() {} } fn f(a: array) { a[0].$0m(); } f([s {}]); f([t {}]);",
        "struct s { «x»: i32; } other::f([s {}]);\n#- other.xe\nfn f(a: array) { println(a[0].$0x); }",
        "println(ba$0d);",
        "println($01);",
        "n: i32; # $0n",
    ],
)
def test_definition(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


@pytest.mark.parametrize(
    ("text", "file", "line"),
    [
        ("a: array = [1]; a.$0push_back(2);", BUILTINS_PATH, "native fn push_back(value: T)"),
        ("println(1 $0%% 2);", BUILTINS_PATH, "native fn @modf(other: number) -> number"),
        ('println("ab"$0[0]);', BUILTINS_PATH, "native fn @pick(index: i64) -> char"),
        ("n: $0i64;", BUILTINS_PATH, "struct i64 {}"),
        ("println(xero::math::$0sqrt(2.0));", LIBRARY_PATH / "math.xe", "fn sqrt(x: f64) -> f64"),
    ],
)
def test_built_ins_and_the_library(text, file, line, tmp_path):
    fixture = Fixture(text, tmp_path)
    [(source, start, _)] = definitions_at(fixture.workspace, fixture.module, fixture.offset)
    assert source.file == file and line in source.line_text(source.line_of(start))


@pytest.mark.parametrize(
    "text",
    [
        '«n» := 1; println(f"{$0n}");',
        "fn f(«a»: i32 = 1) {} a := 2; f($0a = a);",
        "fn f(a: i32 = 1) {} «a» := 2; f(a = $0a);",
        "extern fn cos(«x»: f64) -> f64; cos($0x = 1.0);",
        "fn f[=«T»=](v: T) { w: array[=$0T=]; }",
        "trait «t» {} struct s[=T: $0t=] {}",
        "trait t { fn «m»(); } fn f(v: t) { v.$0m(); }",
        "struct s[=T=] { static fn «new»() {} } s[=i32=]::$0new();",
        "struct «s» {} enum e { a($0s); }",
        "struct «s» {} f: fn(i32) -> $0s;",
        "enum e { «a»(i32); } if (e::a(1) is e::$0a(_)) {}",
        "n := 1; if (option::some(1) is option::some(«n») && $0n > 0) {}",
        "type «meters» = f64; m: $0meters;",
        "use b::f as g; $0g();\n#- b.xe\nfn «f»() {}",
        "macro «m»(a) => a; println($0m!(1));",
        "macro m(«a») => $0a + 1;",
        "const «k» = 1; macro m(a) => a + $0k;",
        "struct s { «x»: i32; } macro m(a) => a.$0x; println(m!(s {}));",
        "macro m(a) { t := 1; println(a); } fn f() { «t» := 2; m!($0t); }",
        "macro m(a) => a; fn f() { «n» := 2; println(m!(1 + $0n",
    ],
)
def test_generics_patterns_and_macros(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


def test_a_module_that_is_only_a_folder_has_no_definition(tmp_path):
    files = {
        "xero.project.toml": 'packages = ["lib"]',
        "lib/xero.package.toml": "",
        "lib/geo/area.xe": "fn unit() {}",
        "main.xe": "fn main() { lib::geo::area::unit(); }",
    }
    write_files(tmp_path, files)
    workspace = Workspace()
    module = workspace.module(tmp_path / "main.xe")
    found = [definitions_at(workspace, module, files["main.xe"].index(name)) for name in ("geo", "area")]
    assert [[span.source.file.name for span in spans] for spans in found] == [[], ["area.xe"]]
