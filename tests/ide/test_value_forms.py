"""The editor on `match`, blocks and `loop` as values, and on guards."""

import pytest

from tests.support.actions import offered
from tests.support.fixtures import Fixture
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.definition import definitions_at
from xero_lsp.ide.folding_ranges import folds
from xero_lsp.ide.signature_help import signature_help_at

DECLARATIONS = "enum color { red; green; }\nfn next() -> i32 { println(); return 1; }\n"
FUNCTION = DECLARATIONS + "fn f(n: i32, found: option[=string=], tint: color) -> i32 {\n    %s\n    return 0;\n}\n"


def labels(line, folder):
    fixture = Fixture(FUNCTION % line, folder)
    found = completions_at(fixture.module, fixture.offset)
    return [item.label for item in found.items] if found else []


@pytest.mark.parametrize(
    ("line", "wanted", "unwanted"),
    [
        ("$0", "loop match", "break"),
        ("x := $0", "loop match if", "while return"),
        ("loop { $0 }", "break continue n", "true"),
        ("x := loop { inner := 1; break $0 };", "inner n", "while"),
        ("x := loop { inner := 1; $0 };", "inner break", "x"),
        ("while ({ $0 }) {}", "n return", "break"),
        ("x := { inner := 1; $0 };", "inner while true", "x"),
        ("x := { inner := 1; in$0 };", "inner", "x"),
        ("x := { inner := 1; inner + $0 };", "inner", "while"),
        ('x := { inner := "a"; inner.$0 };', "len", "inner"),
        ("x := { inner := 1; inner };\n    $0", "x", "inner"),
        ("x := { inner := 1; inner } + $0", "n", "inner"),
        ('x := { "a" }.$0', "len", "n"),
        ("x := match (tint) { $0 };", "color::red else", "while"),
        ("x := match (tint) { color::red => 1; $0 };", "color::green", "while"),
        ("x := match (tint) { color::red => { 1 } $0 };", "color::green", "while"),
        ("x := match (tint) {\n color::red => 1;\n color::$0\n };", "green", "while"),
        ("x := match (found) { option::some(text) => $0 };", "text return match", "while break"),
        ("x := match (found) { option::some(text) => te$0; _ => 1; };", "text", "while"),
        ("x := match (found) { option::some(text) => text.$0 };", "len", "text"),
        ("x := match (found) { option::some(text) => 1; _ => $0 };", "n", "text"),
        ("x := match (found) { option::some(text) if ($0) => 1; };", "text true", "while"),
        ("x := match (found) { option::some(text) if (text.$0 };", "len", "text"),
        ("x := match (n) { 1 if (found is option::some(text)) => $0 };", "text", "while"),
        ("x := match (n) { 1 if (found i$0) => 1; };", "is", "if"),
        ("x := match (n) { 1 i$0 };", "if", "is"),
        ("match (found) { option::some(text) i$0 }", "if", "is"),
        ("match (found) { option::some(text) i$0 => {} _ => {} }", "if", "is"),
        ("match (found) { option::some(text) => $0 }", "text return while", "break"),
        ("match (tint) { color::red => n += 1; $0 }", "color::green", "while"),
        ("g := fn () => { $0 };", "n", "return"),
    ],
)
def test_completion(line, wanted, unwanted, tmp_path):
    found = set(labels(line, tmp_path))
    assert set(wanted.split()) <= found and found.isdisjoint(unwanted.split())


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("x: color = match (n) { 1 => $0 };", "tint"),
        ("x := match (n) { 1 => color::red; _ => $0 };", "tint"),
        ("x: color = loop { break $0; };", "tint"),
        ("x := match (tint) { color::red => 1; color::green if (n > 0) => 2; $0 };", "color::green"),
    ],
)
def test_what_fits_comes_first(line, first, tmp_path):
    found = [label for label in labels(line, tmp_path) if label in (first, "n", "found", "next", "_")]
    assert found[0] == first


@pytest.mark.parametrize(
    "line",
    [
        "x := { «n» := 1; $0n };",
        "x := match (found) { option::some(«n») if ($0n.len() > 0) => 1; _ => 2; };",
        "x := match (1) { _ if (found is option::some(«n»)) => $0n.len(); _ => 2; };",
        "x := loop { «n» := 1; break $0n; };",
    ],
)
def test_definition(line, tmp_path):
    fixture = Fixture(FUNCTION % line, tmp_path)
    assert definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


def test_signature_help_stops_at_a_block(tmp_path):
    outside = Fixture(FUNCTION % "f({ 1 }, $0);", tmp_path / "outside")
    inside = Fixture(FUNCTION % "f({ x := 1; $0 });", tmp_path / "inside")
    assert signature_help_at(outside.module, outside.offset) and not signature_help_at(inside.module, inside.offset)


def test_folding(tmp_path):
    text = "x := match (1) {\n 1 => {\n  2\n }\n _ => loop {\n  break 3;\n };\n};\n"
    assert [fold[:2] for fold in folds(Fixture(text, tmp_path).module)] == [(0, 6), (1, 2), (4, 5)]


def result_of(title, line, folder):
    """The text of the function's line after the action, on one line; None if it is not offered."""
    text = next(iter(offered(FUNCTION % line, folder, title).values()), None)
    return text and " ".join(text[text.index("tint: color) -> i32 {") + 21 : text.rindex("    return 0;\n}")].split())


@pytest.mark.parametrize(
    ("line", "after"),
    [
        (
            "n = match ($0tint) { color::red => 1; };",
            'n = match (tint) { color::red => 1; color::green => panic("this case is not handled"); };',
        ),
        (
            "match ($0tint) { color::red => n = 1; color::green if (n > 0) => n = 2; }",
            "match (tint) { color::red => n = 1; color::green if (n > 0) => n = 2; color::green => {} }",
        ),
        (
            "match ($0match (n) { _ => tint; }) { color::red => {} }",
            "match (match (n) { _ => tint; }) { color::red => {} color::green => {} }",
        ),
    ],
)
def test_missing_arms(line, after, tmp_path):
    assert result_of("Add the missing", line, tmp_path) == after


@pytest.mark.parametrize(
    ("title", "line", "after"),
    [
        ("Remove the unr", "n = match (n) { _ => 1; $02 => 2; };", "n = match (n) { _ => 1; };"),
        ("Remove unused", "$0x := { next() };", "({ next() });"),
        ("Remove unused", "n = { $0x := 1; n };", "n = { n };"),
        ("Inline", "n = { $0x := n + 1; x * 2 };", "n = { (n + 1) * 2 };"),
        ("Inline", "n = { $0x := n; n += 1; x };", None),
        ("Inline", "$0x := if (n > 0) 1 else 2; n = { x };", "n = { (if (n > 0) 1 else 2) };"),
        ("Inline", "$0x := match (n) { _ => 1; }; n = { x + 1 };", "n = { (match (n) { _ => 1; }) + 1 };"),
        ("Inline", "$0x := { n }; n = match (1) { _ => x + 1; };", "n = match (1) { _ => ({ n }) + 1; };"),
        ("Inline", '$0x := { n }; println(f"{x}");', None),
        ("Inline", "$0x := loop { break n; }; n = 1 + x;", "n = 1 + loop { break n; };"),
        ("Inline", "$0x := next(); match (n) { 1 if (x > 0) => {} _ => {} }", None),
        ("Inline", "$0x := next(); n = match (n) { 1 => x; _ => 2; };", None),
        ("Inline", "$0x := next(); n = loop { if (x > n) break 1; };", None),
        ("Inline", "$0x := next(); n = { if (n > 0) return 1; x };", None),
        ("Inline", "$0x := found; match (x) { _ if ({ found = option::none; false }) => {} _ => {} }", None),
        ("Inline", "loop { $0x := { if (n > 0) break; 1 }; loop { n = x; break; } }", None),
        ("Extract into a v", "n = { x := 1; «x + n» };", "n = { x := 1; value: i32 = x + n; value };"),
        ("Extract into a v", "n = { n += 1; («n * 2») + 1 };", "n = { n += 1; value: i32 = n * 2; value + 1 };"),
        ("Extract into a v", "n = { n += 1; n } + «n * 2»;", None),
        ("Extract into a v", "n = match (n) { 1 => «next()»; _ => 2; };", None),
        ("Extract into a v", "match (n) { 1 if («next() > 0») => {} _ => {} }", None),
        ("Extract into a v", "match (found) { option::some(n) if («n.len() > 0») => {} _ => {} }", None),
        ("Extract into a v", 'n = match (n) { 1 => «panic("one")»; _ => 2; };', None),
        (
            "Extract into a v",
            "n = match (n) { 1 => return «next()»; _ => 2; };",
            "n = match (n) { 1 => { value: i32 = next(); return value; } _ => 2; };",
        ),
        (
            "Extract into a v",
            "match (n) { 1 => n = «next()»; _ => {} }",
            "match (n) { 1 => { value: i32 = next(); n = value; } _ => {} }",
        ),
        ("Extract into a v", "n = 1 + «loop { break n; }»;", "value: i32 = loop { break n; }; n = 1 + value;"),
        ("Extract into a f", "n = «{ x := n; x + 1 }»;", "n = extracted(n);"),
        ("Extract into a f", "n = { x := n; «x + 1» };", "n = { x := n; extracted(x) };"),
        ("Extract into a f", "n = { «x := n; x += 1;» x };", "n = { x := extracted(n); x };"),
        ("Extract into a f", "n = «match (n) { 1 => return 1; _ => 2; }»;", None),
        ("Extract into a f", "n = loop { «n += 1; if (n > 9) break n;» };", None),
        (
            "Extract into a f",
            "loop { «n = match (n) { 1 => break; _ => 2; };» }",
            "loop { if (extracted(&n)) { break; } }",
        ),
    ],
)
def test_actions(title, line, after, tmp_path):
    assert result_of(title, line, tmp_path) == after
