"""The editor on map literals, sets and derived equality."""

import pytest

from tests.support.actions import check, offered
from tests.support.edited_files import save_edits
from tests.support.fixtures import Fixture
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.folding_ranges import folds
from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.inlay_hints import conversion_hints, inlay_hints, parameter_name_hints, variable_type_hints
from xero_lsp.ide.rename import rename

ENUMS = "enum color { red; }\nenum size { big; }\n"


def labels(text, folder):
    fixture = Fixture(text, folder)
    return [item.label for item in completions_at(fixture.module, fixture.offset).items]


@pytest.mark.parametrize(
    ("statement", "best"),
    [
        ("s: set[=color=] = [$0];", "color::red"),
        ("s: set[=color=]; s.add($0);", "color::red"),
        ("m: map[=color, size=] = [$0];", "color::red"),
        ("m: map[=color, size=] = [color::red: $0];", "size::big"),
        ("m: map[=color, size=] = [color::red: $0", "size::big"),
        ("m: map[=color, size=] = [color::red: size::big, $0];", "color::red"),
        ("m: map[=color, size=] = [color::red: size::big, r$0];", "color::red"),
    ],
)
def test_completion_knows_what_is_expected(statement, best, tmp_path):
    assert labels(f"{ENUMS}fn f() {{\n    {statement}\n}}", tmp_path)[0] == best


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("s: set[=i32=]; s.$0", "add", "keys"),
        ('println(["a": 1].$0);', "is_empty", "add"),
        ('text := "a"; m := [text.$0: 1];', "len", "keys"),
        ("s: se$0", "set", "structure"),
    ],
)
def test_completion(text, wanted, unwanted, tmp_path):
    found = labels(text, tmp_path)
    assert wanted in found and unwanted not in found


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('const $0ages = ["a": 1, "b": 2, "a": 3];', '["a": 3, "b": 2]'),
        ("const $0few: set[=i32=] = [2, 1, 2];", "[2, 1]"),
        ("s: set[=char=]; s.$0add('a');", "add(key: char) -> bool"),
        ("struct point {}\np: point; println(p $0== p);", "@eq(other: point) -> bool"),
    ],
)
def test_hover(text, shown, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert shown in str(hover_at(fixture.module, fixture.offset))


def test_hints(tmp_path):
    module = Fixture(
        'fn f(_prices: map[=string, i32=], _n: i32) {}\nm := ["a": 1, "b": 2.5];\nf(["a": 1], 2);', tmp_path
    ).module
    producers = [variable_type_hints, conversion_hints, parameter_name_hints]
    shown = "".join(hint.label for hint in inlay_hints(module, 0, len(module.source.text), producers))
    assert ": map[=string, f64=]" in shown and "_prices:" in shown


def test_a_long_map_literal_folds(tmp_path):
    assert len(folds(Fixture('m := [\n    "a": 1,\n    "b": 2,\n];\n', tmp_path).module)) == 1


def test_rename_reaches_keys_and_values(tmp_path):
    fixture = Fixture("$0n := 1; println([n: n + 1]);", tmp_path)
    save_edits(rename(fixture.workspace, fixture.module, fixture.offset, "new"))
    assert fixture.path.read_text() == "new := 1; println([new: new + 1]);"


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Inline", "$0s: set[=i32=] = [1, 1];\nprintln(s);", None),
        ("Inline", '$0m: map[=string, f64=] = ["a": 1];\nprintln(m);', None),
        ("Inline", '$0m := ["a": 1];\nprintln(m);', 'println(["a": 1]);'),
        (
            "Extract into a variable",
            "fn f(_s: set[=i32=]) {}\nf(«[1, 1]»);",
            "fn f(_s: set[=i32=]) {}\nvalue: set[=i32=] = [1, 1];\nf(value);",
        ),
    ],
)
def test_actions(title, before, after, tmp_path):
    check(tmp_path, title, before, after)


def test_a_created_function_takes_the_map(tmp_path):
    (text,) = offered('$0show(["a": 1, "b": 2.5]);', tmp_path, "Create").values()
    assert "fn show(value: map[=string, f64=])" in text
