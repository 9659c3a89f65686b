import pytest

from tests.support.lsp_client import edit, lsp_range

URI = "untitled:tokens"
DOCUMENT = {"textDocument": {"uri": URI}}
FULL = "textDocument/semanticTokens/full"
WITH_GRAMMAR = {"requests": {}, "tokenTypes": [], "tokenModifiers": [], "formats": [], "augmentsSyntaxTokens": True}


def places(data):
    """The line, column and length of each token."""
    found, line, column = [], 0, 0
    for down, along, length in zip(data[::5], data[1::5], data[2::5], strict=True):
        line, column = line + down, along + (0 if down else column)
        found.append((line, column, length))
    return found


@pytest.mark.parametrize(("encoding", "extra"), [("utf-8", 3), ("utf-16", 1), ("utf-32", 0)])
def test_places(connect, encoding, extra):
    client = connect({"general": {"positionEncodings": [encoding]}, "textDocument": {"semanticTokens": WITH_GRAMMAR}})
    client.open(URI, "𠀀: i32; ; 𠀀 = 1;\r\n# \u2028\r;\n  n: i32;")
    first_line = [(0, 0, 1 + extra), (0, 3 + extra, 3), (0, 10 + extra, 1 + extra)]
    assert places(client.request(FULL, DOCUMENT)["data"]) == [*first_line, (3, 2, 1), (3, 5, 3)]
    found = client.request("textDocument/semanticTokens/range", DOCUMENT | {"range": lsp_range(0, 5, 3, 3)})
    assert places(found["data"]) == [*first_line[1:], (3, 2, 1)]


def test_a_client_without_a_grammar_gets_lexical_tokens(plain_client):
    plain_client.open(URI, "## a\nb ## if")
    assert places(plain_client.request(FULL, DOCUMENT)["data"]) == [(0, 0, 4), (1, 0, 4), (1, 5, 2)]


def test_deltas_lead_to_the_full_result(plain_client):
    client = plain_client
    client.open(URI, "a: i32;\n" + "println(a);\n" * 20)
    last = client.request(FULL, DOCUMENT)
    for change in (
        edit(3, 0, 3, 0, "println(a);\n"),
        edit(5, 0, 7, 0, ""),
        edit(0, 0, 0, 1, "b"),
        edit(0, 0, 0, 0, ""),
    ):
        client.change(URI, change)
        delta = client.request(f"{FULL}/delta", DOCUMENT | {"previousResultId": last["resultId"]})
        data = last["data"]
        for each in delta["edits"]:
            data[each["start"] : each["start"] + each["deleteCount"]] = each["data"]
        last = client.request(FULL, DOCUMENT)
        assert data == last["data"]
    assert delta["edits"] == []
    assert client.request(f"{FULL}/delta", DOCUMENT | {"previousResultId": "forgotten"})["data"] == last["data"]
