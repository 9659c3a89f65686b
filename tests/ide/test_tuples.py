"""The editor on tuples, destructuring and tuple patterns."""

import pytest

from tests.support.actions import check, offered
from tests.support.edited_files import save_edits
from tests.support.fixtures import Fixture
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.definition import definitions_at
from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.inlay_hints import bare_type_hints, inlay_hints, variable_type_hints
from xero_lsp.ide.outline import outline_of_unit
from xero_lsp.ide.rename import rename

SIDE = "enum side { left; right; } "


def labels_at(text, folder):
    fixture = Fixture(text, folder)
    found = completions_at(fixture.module, fixture.offset)
    return [item.label for item in found.items] if found else []


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('t := (1, "a"); println(t.$0);', ["0", "1"]),
        ('t := (1, "a"); s: string = t.$0', ["1", "0"]),
        ("t := (1, (2, 3, 4)); println(t.1.$0);", ["0", "1", "2"]),
        ("struct p { x: i32; } t := (1, p {}); println(t.1.$0);", ["x"]),
        ("fn f(a: i32, b: string) -> (i32, string) { return (a, $0); }", ["b"]),
        ("fn f(a: i32, b: string) -> (i32, string) { return (a, $0", ["b"]),
        (SIDE + "fn f(a: side) { match (1, a) { (_, $0) => {} } }", ["side::left", "side::right"]),
        ("(first, second) := (1, 2); fn f() { println(seco$0); }", ["second"]),
        ("fn f(t: (i32, stri$0)) {}", ["string"]),
    ],
)
def test_completion(text, first, tmp_path):
    assert labels_at(text, tmp_path)[: len(first)] == first


@pytest.mark.parametrize(
    "text", ["fn f(ab: i32) { (x, a$0) := (1, 2); }", "fn f(ab: i32) { for ((x, a$0) in [(1, 2)]) {} }"]
)
def test_nothing_is_offered_for_a_new_name(text, tmp_path):
    assert labels_at(text, tmp_path) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('t := (1, "a"); println(t.$01);', "string"),
        ('(a, $0b) := (1, ("a", 2.5));', "b: (string, f64)"),
        ("fn f() { a := 1; b := 2.5; (a, $0b) = (1, 2); }", "b: f64"),
        ("fn f[=T=](t: T) { (a, $0b) := t; }", "b: _"),
        ('const $0c = (1, "a");', 'const c: (i32, string) = (1, "a")'),
    ],
)
def test_hover(text, code, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert hover_at(fixture.module, fixture.offset).code == code


@pytest.mark.parametrize(
    "text",
    [
        "(a, «b») := (1, 2); fn f() -> i32 { return $0b; }",
        "fn f() { (a, (_, «b»)) := (1, (2, 3)); (a, $0b) = (1, 2); }",
    ],
)
def test_definition(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("(a, $0b) := (1, 2); fn f() { (b, a) = (a, b); }", "(a, new) := (1, 2); fn f() { (new, a) = (a, new); }"),
        (
            "fn f() { (a, b) := (1, (2, 3)); println(a, $0b.0); }",
            "fn f() { (a, new) := (1, (2, 3)); println(a, new.0); }",
        ),
        ("if ((1, 2) is (_, $0n)) println(n);", "if ((1, 2) is (_, new)) println(new);"),
    ],
)
def test_rename(before, after, tmp_path):
    fixture = Fixture(before, tmp_path)
    save_edits(rename(fixture.workspace, fixture.module, fixture.offset, "new"))
    assert fixture.path.read_text() == after


def test_hints_and_outline(tmp_path):
    text = '(a, (b, _)) := (1, ("x", 2)); t: (array, i32) = ([1.5], a);'
    module = Fixture(text, tmp_path).module
    hints = inlay_hints(module, 0, len(text), [variable_type_hints, bare_type_hints])
    assert [hint.label for hint in hints] == [": i32", ": string", "[=f64=]"]
    assert [entry.symbol.name for entry in outline_of_unit(module.units[0])] == ["a", "b"]


@pytest.mark.parametrize(
    ("arms", "added"),
    [
        ("(side::left, _) => {}\n    (_, true) => {}", ["(side::right, false)"]),
        ("", ["(side::left, true)", "(side::left, false)", "(side::right, true)", "(side::right, false)"]),
    ],
)
def test_missing_arms(arms, added, tmp_path):
    text = f"{SIDE}a: side; b: bool;\nmatch $0(a, b) {{\n    {arms}\n}}"
    [fixed] = offered(text, tmp_path, "Add the missing arm").values()
    new_lines = [line.strip() for line in fixed.splitlines() if "=>" in line and line not in text]
    assert new_lines == [f"{one} => {{}}" for one in added]


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Replace `b`", "fn f() { (a, $0b) := (1, 2); println(a); }", "fn f() { (a, _) := (1, 2); println(a); }"),
        ("Inline", "fn f() { ($0a, b) := (1, 2); println(a, b); }", None),
        (
            "Inline",
            "fn f() { $0t := (1, 2); (a, b) := t; println(a, b); }",
            "fn f() { (a, b) := (1, 2); println(a, b); }",
        ),
        ("Extract into a variable", "fn f(a: array[=i32=], i: i32) { (i, a[«i + 1»]) = (1, 2); }", None),
        (
            "Extract into a variable",
            "fn f(a: array[=i32=], i: i32) { (a[«i + 1»], i) = (1, 2); }",
            "fn f(a: array[=i32=], i: i32) { value: i32 = i + 1; (a[value], i) = (1, 2); }",
        ),
    ],
)
def test_actions(title, before, after, tmp_path):
    check(tmp_path, title, before, after)


@pytest.mark.parametrize(
    ("selected", "used", "call", "header"),
    [
        ('a := 1; b := "x";', "a, b", "(a, b) := extracted();", "fn extracted() -> (i32, string)"),
        ("(a, b) := (1, 2); println(a);", "b", "b := extracted();", "fn extracted() -> i32"),
    ],
)
def test_an_extracted_function_returns_its_variables(selected, used, call, header, tmp_path):
    [result] = offered(f"fn f() {{ «{selected}» println({used}); }}", tmp_path, "Extract into a function").values()
    assert f"{{ {call} println" in result and header in result


def test_a_portable_function_fills_references_instead(tmp_path):
    text = "fn f(n: i32) { «t: i32; u: array = [n];» t = u[0]; }"
    [result] = offered(text, tmp_path, "Extract into a function", portable=True).values()
    assert "extracted(n, &t, &u);" in result and "fn extracted(n: i32, t: i32&, u: array[=i32=]&)" in result
