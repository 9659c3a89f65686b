from tests.support.lsp_client import edit, lsp_range

URI = "untitled:formatting"
PARAMS = {"textDocument": {"uri": URI}, "options": {"tabSize": 2, "insertSpaces": False}}


def test_document_and_range(plain_client):
    plain_client.open(URI, 'print("😀",1);\r\n{\r\nprint(2);\r\n}\r\n')
    space = {"range": lsp_range(0, 11, 0, 11), "newText": " "}
    indentation = {"range": lsp_range(2, 0, 2, 0), "newText": "    "}
    assert plain_client.request("textDocument/formatting", PARAMS) == [space, indentation]
    in_range = plain_client.request("textDocument/rangeFormatting", PARAMS | {"range": lsp_range(2, 1, 2, 3)})
    assert in_range == [indentation]


def messages_on_formatting(client):
    assert client.request("textDocument/formatting", PARAMS) == []
    return [one["params"]["message"] for one in client.settle() if one.get("method") == "window/showMessage"]


def test_broken_code_gets_no_edits_and_each_mistake_is_named_once(plain_client):
    plain_client.open(URI, "print(1);\nprint( 1")
    [message] = messages_on_formatting(plain_client)
    assert message.startswith(f"Not formatted, because of a syntax error at {URI}:2:")
    plain_client.change(URI, edit(0, 0, 0, 0, "print(0);\n"))
    assert messages_on_formatting(plain_client) == []
    plain_client.change(URI, edit(0, 0, 0, 0, "x := ;\n"))
    assert len(messages_on_formatting(plain_client)) == 1


def test_asking_again_without_an_edit_is_answered_again(plain_client):
    plain_client.open(URI, "print( 1")
    assert [len(messages_on_formatting(plain_client)) for _ in range(2)] == [1, 1]


def test_other_errors_get_no_message(plain_client):
    plain_client.open(URI, "print(missing);\n")
    assert messages_on_formatting(plain_client) == []


def test_a_project_file_is_not_formatted(plain_client, tmp_path):
    params = PARAMS | {"textDocument": {"uri": (tmp_path / "xero.project.toml").as_uri()}}
    assert plain_client.request("textDocument/formatting", params) is None
    assert plain_client.request("textDocument/rangeFormatting", params | {"range": lsp_range(0, 0, 1, 0)}) is None
