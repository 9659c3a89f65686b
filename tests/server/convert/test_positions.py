import random

import pytest
from lsprotocol import types as lsp

from tests.support.fixtures import Fixture
from tests.support.lsp_client import at, codes, edit, lsp_range
from xero_core.source import Source, Span
from xero_lsp.server.convert.positions import Positions

URI = "untitled:positions"


def ranges(diagnostics):
    return [diagnostic["range"] for diagnostic in diagnostics]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 21), ("utf-16", 16), ("utf-32", 15)])
def test_wide_and_astral_characters(connect, encoding, column):
    client = connect({"general": {"positionEncodings": [encoding]}})
    assert ranges(client.open(URI, 'n: i32 = 1;\nprintln("é你😀", bad);')) == [lsp_range(1, column, 1, column + 3)]
    assert client.change(URI, edit(1, column, 1, column + 3, "n")) == []
    assert client.request("textDocument/hover", at(URI, 1, column))["range"] == lsp_range(1, column, 1, column + 1)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_lf_crlf_and_cr_end_a_line(client, line_end):
    text = line_end.join(["# a\fb\x85c\u2028d\x0be", "n: i32 = 1;", "println(bad);"])
    assert ranges(client.open(URI, text)) == [lsp_range(2, 8, 2, 11)]
    assert client.change(URI, edit(2, 8, 2, 11, "n")) == []


def test_a_bom_counts_in_a_buffer_and_not_on_disk(client, tmp_path):
    (tmp_path / "other.xe").write_text("fn f() {}", encoding="utf-8-sig")
    uri = (tmp_path / "main.xe").as_uri()
    assert ranges(client.open(uri, "\ufeffprintln(bad); other::f();")) == [lsp_range(0, 9, 0, 12)]
    assert ranges(client.request("textDocument/definition", at(uri, 0, 22))) == [lsp_range(0, 3, 0, 4)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_range_is_the_positions_of_its_ends(encoding):
    positions, source = Positions(encoding), Source("", "a 你😀\r\n\tb\rc\u2028d\ne")
    for end in range(len(source.text) + 2):
        for start in range(end + 1):
            ends = positions.position(source, start), positions.position(source, end)
            assert positions.range(Span(source, start, end)) == lsp.Range(*ends)


def test_edits_that_join_and_split_cr_and_lf(client):
    assert ranges(client.open(URI, "#\r#\nbad;")) == [lsp_range(2, 0, 2, 3)]
    assert ranges(client.change(URI, edit(1, 0, 1, 1, ""))) == [lsp_range(1, 0, 1, 3)]
    # No position lies between CR and LF, so this lands before both.
    assert ranges(client.change(URI, edit(0, 2, 0, 2, "\r#"))) == [lsp_range(2, 0, 2, 3)]


@pytest.mark.parametrize(
    "change",
    [
        edit(0, 99, 0, 99, " n: i32;"),
        edit(0, 2**53, 0, 2**53, " n: i32;"),
        edit(-1, -1, 0, 0, "n: i32;"),
        edit(1, 0, 2**32, 0, "println(1);"),
        edit(1, 9, 1, 8, "1"),
        {"range": None, "text": "println(1);"},
    ],
)
def test_edits_out_of_range_are_clamped(client, change):
    assert codes(client.open(URI, ";\r\nprintln(n);")) == ["undefined-name"]
    assert client.change(URI, change) == []


def test_half_of_a_surrogate_pair(client):
    assert ranges(client.open(URI, "## \ud83d ## bad;")) == [lsp_range(0, 8, 0, 11)]


def test_ranges_in_another_file_use_its_text(connect, tmp_path):
    client = connect({"general": {"positionEncodings": ["utf-8"]}})
    fixture = Fixture("other::$0f();\n#- other.xe\n## 😀 ## fn «f»() {}", tmp_path)
    assert client.request("textDocument/definition", client.open_fixture(fixture)) == client.locations(fixture)


def test_each_change_of_a_batch_sees_those_before_it(client):
    client.open(URI, "old")
    changes = ["bad;", edit(0, 0, 0, 0, "## 😀\n##"), edit(1, 2, 1, 2, " "), edit(0, 0, 0, 0, "\r")]
    assert ranges(client.change(URI, *changes)) == [lsp_range(2, 3, 2, 6)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_offsets_survive_the_round_trip(encoding):
    positions = Positions(encoding)
    source = Source("a", "".join(random.Random(1).choices("ab\r\né你😀\f", k=300)))
    for offset in range(len(source.text) + 1):
        is_inside_crlf = source.text[offset - 1 : offset + 1] == "\r\n"
        assert positions.offset(source, positions.position(source, offset)) == offset - is_inside_crlf


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 4), ("utf-16", 2)])
def test_a_position_inside_a_character_is_its_start(encoding, column):
    assert Positions(encoding).offset(Source("a", "a😀b"), lsp.Position(0, column)) == 1
