"""The source actions that rewrite a file, and the requests that concern a project file."""

import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import at, edit, lsp_range

URI = "untitled:whole"
TEXT = "use xero::math;\nuse xero::io;\n\nuse xero::os;\nprintln(io::read_line(), math::abs(1));\n"
FIXED = {"range": lsp_range(3, 0, 4, 0), "newText": ""}


def actions(client, uri, **context):
    params = {"textDocument": {"uri": uri}, "range": lsp_range(0, 0, 0, 0), "context": {"diagnostics": [], **context}}
    return client.request("textDocument/codeAction", params)


@pytest.mark.parametrize(
    ("only", "kinds"),
    [
        (["source.fixAll", "source.organizeImports"], ["source.organizeImports", "source.fixAll"]),
        (["source.organizeImports"], ["source.organizeImports"]),
        (None, []),
    ],
)
def test_they_are_given_on_saving_but_not_as_the_cursor_moves(plain_client, only, kinds):
    plain_client.open(URI, TEXT)
    assert [action["kind"] for action in actions(plain_client, URI, only=only, triggerKind=2)] == kinds


def test_only_the_changed_lines_are_edited_and_a_clean_file_has_no_action(plain_client):
    plain_client.open(URI, TEXT)
    [action] = actions(plain_client, URI, only=["source.fixAll"])
    assert action["edit"] == {"changes": {URI: [FIXED]}}
    plain_client.change(URI, edit(3, 0, 4, 0, ""))
    assert actions(plain_client, URI, only=["source.fixAll"]) == []


def test_a_menu_leaves_fix_all_until_it_is_picked(connect):
    client = connect({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}})

    def offered(**context):
        return [one for one in actions(client, URI, **context) if one["kind"] == "source.fixAll"]

    client.open(URI, TEXT)
    for context in ({"only": ["source.fixAll"], "triggerKind": 1}, {"only": ["source"], "triggerKind": 2}):
        assert offered(**context)[0]["edit"] == {"changes": {URI: [FIXED]}}
    [action] = offered(triggerKind=1)
    assert "edit" not in action
    assert client.request("codeAction/resolve", action)["edit"] == {"changes": {URI: [FIXED]}}

    client.change(URI, "n: i32 = 1.5;\n")
    assert offered(triggerKind=1) == []
    client.change(URI, "println(1 + true);\n" * 30)
    [action] = offered(triggerKind=1)
    assert "edit" not in client.request("codeAction/resolve", action)
    shown = client.expect(lambda message: message.get("method") == "window/showMessage")
    assert "no fix is sure" in shown["params"]["message"]


def test_the_preferred_fix_lists_a_file_in_the_project(connect, tmp_path):
    client = connect({"textDocument": {"codeAction": {"isPreferredSupport": True}}})
    write_files(tmp_path, {"xero.project.toml": 'modules = ["main.xe"]', "main.xe": "", "math.xe": "fn abs(n: i32) {}"})
    uri = (tmp_path / "main.xe").as_uri()
    client.open(uri, "math::abs(1);")
    [fix] = [action for action in actions(client, uri, only=["quickfix"]) if action.get("isPreferred")]
    added = {"range": lsp_range(0, 20, 0, 20), "newText": ', "math.xe"'}
    assert fix["edit"] == {"changes": {(tmp_path / "xero.project.toml").as_uri(): [added]}}


def test_a_project_file_has_hover_and_completion(plain_client, tmp_path):
    uri = (tmp_path / "xero.project.toml").as_uri()
    plain_client.open(uri, 'name = "😀"\n[lint]\nport')
    assert "name of the outputs" in plain_client.request("textDocument/hover", at(uri, 0, 1))["contents"]["value"]
    [item] = plain_client.request("textDocument/completion", at(uri, 2, 4))["items"]
    assert item["textEdit"] == {"range": lsp_range(2, 0, 2, 4), "newText": "portable = "}
