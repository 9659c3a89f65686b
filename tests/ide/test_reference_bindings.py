"""The editor on `name&`, and on a `for` with two variables."""

import pytest

from tests.support.actions import check, offered
from tests.support.edited_files import save_edits
from tests.support.fixtures import Fixture
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.definition import definitions_at
from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.rename import rename

POINT = "struct point { x: i32; }\npoints := [point {}];\nfound := option::some(point {});\n"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("for (p& in points) p.$0", "x"),
        ("for (p& in po$0", "points"),
        ("for (index, p& in $0", "points"),
        ("for (index, p& in points) println(in$0", "index"),
        ("for (key, p& in [1: point {}]) { p.$0 }", "x"),
        ("if (found is option::some(p&)) p.$0", "x"),
    ],
)
def test_completion(text, wanted, tmp_path):
    fixture = Fixture(POINT + text, tmp_path)
    assert wanted in {item.label for item in completions_at(fixture.module, fixture.offset).items}


@pytest.mark.parametrize(
    "text",
    [
        "for («p»& in points) $0p.x = 1;",
        "for («i», p& in points) p.x = $0i;",
        "if (found is option::some(«p»&)) $0p.x = 1;",
    ],
)
def test_definition(text, tmp_path):
    fixture = Fixture(POINT + text, tmp_path)
    assert definitions_at(fixture.workspace, fixture.module, fixture.offset) == fixture.marked


@pytest.mark.parametrize("text", ["for ($0p& in points) p.x = 1;", "if (found is option::some(p&)) $0p.x = 1;"])
def test_hover_shows_a_reference_and_rename_keeps_it(text, tmp_path):
    fixture = Fixture(POINT + text, tmp_path)
    assert "p: point&" in str(hover_at(fixture.module, fixture.offset))
    save_edits(rename(fixture.workspace, fixture.module, fixture.offset, "new"))
    assert fixture.path.read_text() == POINT + text.replace("$0", "").replace("p&", "new&").replace("p.x", "new.x")


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Rename to `_p`", "for ($0p& in points) {}", "for (_p& in points) {}"),
        ("Replace `p` with `_`", "for ($0p& in points) {}", "for (_ in points) {}"),
        ("Replace `i` with `_`", "for ($0i, p& in points) p.x = 1;", "for (_, p& in points) p.x = 1;"),
        ("Rename to `_p`", "if (found is option::some($0p&)) {}", "if (found is option::some(_p&)) {}"),
        ("Replace `p` with `_`", "if (found is option::some($0p&)) {}", "if (found is option::some(_)) {}"),
        ("Make `p` a reference", "for (i, p in points) $0p.x = i;", "for (i, p& in points) p.x = i;"),
    ],
)
def test_fix(title, before, after, tmp_path):
    check(tmp_path, title, POINT + before, POINT + after)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Make", "for (i in 0..3) $0i = 1;"),
        ("Make", "for (i, p in points) $0i = p.x;"),
        ("Make", "for (k in [1: 2]) $0k = 1;"),
        ("Extract into a variable", "a := [found]; if («a[0]» is option::some(p&)) p.x = 1; println(a);"),
        ("Extract into a variable", "a := [found]; match («a[0]») { option::some(p&) => p.x = 1; _ => {} }"),
        ("Extract into a variable", "a := [points]; for (p& in «a[0]») p.x = 1; println(a);"),
        ("Inline", "$0copy := found; if (copy is option::some(p&)) { found = option::none; println(p); }"),
        ("Inline", "$0copy := points; for (p& in copy) p.x = 1; println(points);"),
        ("Inline", "for (p& in points) { $0old := points[0].x; p.x = 1; println(old); }"),
    ],
)
def test_not_offered(title, text, tmp_path):
    assert not offered(POINT + text, tmp_path, title)
