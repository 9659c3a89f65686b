import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.hover import hover_at

PADDED = "struct flagged { on: bool; weight: f64; count: i32; }\n"


@pytest.fixture
def hover(tmp_path):
    def at_cursor(text):
        fixture = Fixture(text, tmp_path)
        return hover_at(fixture.module, fixture.offset)

    return at_cursor


def test_a_struct_shows_its_offsets_and_padding(hover):
    found = hover(PADDED + "f: $0flagged;")
    assert found.code.splitlines()[1:-1] == [
        "    on: bool;     # offset 0, size 1, then padding 7",
        "    weight: f64;  # offset 8, size 8",
        "    count: i32;   # offset 16, size 4, then padding 4",
    ]
    assert found.note == "Size 24 bytes, alignment 8, padding 11."


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("struct $0s { c: char; inner: flagged; }", "Size 32 bytes, alignment 8, padding 4."),
        ("struct $0s { kids: array[=s=]; }", "Size 40 bytes, alignment 8, padding 0."),
        ("struct $0s {}", "Size 1 byte, alignment 1, padding 1."),
        ("struct s { a: i32; $0b: bool; }", "At offset 4, size 1, then padding 3."),
    ],
)
def test_notes(hover, text, note):
    assert hover(PADDED + text).note == note


@pytest.mark.parametrize(
    "text",
    [
        "struct $0s { again: s; }",
        "struct $0s { a: unknown; }",
        "struct $0s { a: array; }",
        "struct $0s { a: t; } struct t { b: ; }",
        "enum $0e { a; }",
        "s: $0string;",
    ],
)
def test_what_has_no_layout_shows_none(hover, text):
    found = hover(text)
    assert (found.note, "offset" in found.code) == ("", False)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("struct pair[=T=] { on: bool; v: T; } p: $0pair[=i16=];", "Size 4 bytes, alignment 2, padding 1."),
        ("struct pair[=T=] { on: bool; v: T; } p := $0pair { v = 1.5 };", "Size 16 bytes, alignment 8, padding 7."),
        ("struct $0pair[=T=] { on: bool; v: T; }", ""),
        ("struct $0s { a: i8; p: ptr[=i8=]; }", "Size 16 bytes, alignment 8, padding 7."),
        ("struct $0s { a: i8; o: option[=i32=]; }", "Size 12 bytes, alignment 4, padding 3."),
        ("struct $0s { o: option[=unknown=]; }", ""),
        ("struct $0s { o: option[=s=]; }", "Size 16 bytes, alignment 8, padding 0."),
        ("struct $0s { again: s; }", ""),
    ],
)
def test_generic_structs_and_newer_fields(hover, text, note):
    assert hover(text).note == note
