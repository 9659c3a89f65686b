from tests.support.lsp_client import lsp_range

URI = "untitled:formatting"
PARAMS = {"textDocument": {"uri": URI}, "options": {"tabSize": 2, "insertSpaces": False}}


def test_document_and_range(plain_client):
    plain_client.open(URI, 'print("😀",1);\r\n{\r\nprint(2);\r\n}\r\n')
    space = {"range": lsp_range(0, 11, 0, 11), "newText": " "}
    indentation = {"range": lsp_range(2, 0, 2, 0), "newText": "    "}
    assert plain_client.request("textDocument/formatting", PARAMS) == [space, indentation]
    in_range = plain_client.request("textDocument/rangeFormatting", PARAMS | {"range": lsp_range(2, 1, 2, 3)})
    assert in_range == [indentation]


def test_broken_code_gets_no_edits(plain_client):
    plain_client.open(URI, "print( 1")
    assert plain_client.request("textDocument/formatting", PARAMS) == []


def test_a_project_file_is_not_formatted(plain_client, tmp_path):
    params = PARAMS | {"textDocument": {"uri": (tmp_path / "xero.project.toml").as_uri()}}
    assert plain_client.request("textDocument/formatting", params) is None
    assert plain_client.request("textDocument/rangeFormatting", params | {"range": lsp_range(0, 0, 1, 0)}) is None
