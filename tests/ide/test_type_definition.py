import pytest

from tests.support.fixtures import Fixture
from xero_core.workspace.files import BUILTINS_PATH
from xero_lsp.ide.definition import type_definitions_at


@pytest.mark.parametrize(
    "text",
    [
        "struct «s» {} fn f(v: s&) { println($0v); }",
        "struct «s» {} $0v: array = [[s {}]];",
        "enum «e» { a; } println(e::$0a);",
        "struct «s» {} struct t { inner: s; } println(t {}.$0inner);",
        "println(b::$0f());\n#- b.xe\nstruct «s» {} fn f() -> s { return s {}; }",
        "struct «s» {} enum «e» { a; } $0f: function = fn (v: s) -> e { return e::a; };",
        "struct «s» {}\nfn f(v: s) { g($0v, ",
        "fn $0f() {}",
        "println(1,$0 2);",
        "println($0unknown);",
    ],
)
def test_type_definition(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert type_definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


@pytest.mark.parametrize(("text", "name"), [("$0a: array = [1];", "array"), ("println($01.5);", "f64")])
def test_built_in_types(text, name, tmp_path):
    fixture = Fixture(text, tmp_path)
    [found] = type_definitions_at(fixture.workspace, fixture.module, fixture.offset)
    assert (found.source.file, found.text) == (BUILTINS_PATH, name)


@pytest.mark.parametrize(
    "text",
    [
        "struct «box»[=T=] { v: T; } struct «s» {} $0b: box[=s=];",
        "struct «s» {} $0o := option::some(s {});",
        "enum «k» { a; } struct «s» {} $0m: map[=k, s=];",
        "trait «t» {} fn f(v: t) { println($0v); }",
        "fn f[=«T»=](v: T) { println($0v); }",
        "struct «s» {} type other = s; v: $0other;",
        "struct «s» {} v: any; if (v is $0w: s) { w. }",
    ],
)
def test_generic_types_traits_and_aliases(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert type_definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked
