import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import lsp_range

URI = "untitled:actions"
PROGRAM = 'fn grow(n: i32&) {}\nx: i32;\nprintln("😀"); grow(x);\nprintln(x * 2);\n'
PORTABLE_PROJECT = 'modules = ["main.xe"]\n[lint]\nportable = true\n'
CAPABLE = {
    "textDocument": {"codeAction": {"isPreferredSupport": True}, "codeLens": {}},
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}
ARGUMENT = lsp_range(2, 20, 2, 20)
INSERTION = {"range": ARGUMENT, "newText": "&"}
RUN = {
    "title": "Run",
    "kind": "source.run",
    "command": {"title": "Run", "command": "xero.run", "arguments": [{"uri": URI}]},
}
COUNT = {
    "title": "Run with line counts",
    "kind": "source.run",
    "command": {"title": "Run with line counts", "command": "xero.runWithLineCounts", "arguments": [{"uri": URI}]},
}


def actions(client, range, uri=URI, **context):
    params = {"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": [], **context}}
    return client.request("textDocument/codeAction", params)


def test_a_fix_needs_no_diagnostic_from_the_client(plain_client):
    diagnostics = plain_client.open(URI, PROGRAM)
    fix = {
        "title": "Pass `&x`",
        "kind": "quickfix",
        "diagnostics": diagnostics,
        "edit": {"changes": {URI: [INSERTION]}},
    }
    assert actions(plain_client, ARGUMENT) == [fix, RUN, COUNT]


def test_a_capable_client_gets_a_version_and_the_preferred_fix(connect):
    client = connect(CAPABLE)
    client.open(URI, PROGRAM)
    [fix] = actions(client, ARGUMENT)
    assert fix["isPreferred"] is True
    assert fix["edit"] == {"documentChanges": [{"textDocument": {"uri": URI, "version": 1}, "edits": [INSERTION]}]}


@pytest.mark.parametrize(
    ("only", "kinds"),
    [
        (None, ["quickfix", "refactor.extract", "source.run"]),
        (["refactor"], ["refactor.extract"]),
        (["quickfix", "refactor.inline"], ["quickfix"]),
        (["source.fixAll", "ref"], []),
    ],
)
def test_only_the_kinds_that_are_asked_for(plain_client, only, kinds):
    plain_client.open(URI, "println(1 + 2); prnit(3);")
    found = actions(plain_client, lsp_range(0, 8, 0, 13), only=only)
    assert list(dict.fromkeys(action["kind"] for action in found)) == kinds


def test_trying_out_actions_leaves_the_document_as_it_was(plain_client):
    diagnostics = plain_client.open(URI, PROGRAM)
    assert actions(plain_client, ARGUMENT) == actions(plain_client, ARGUMENT) != []
    assert plain_client.change(URI, PROGRAM + "\n") == diagnostics


def test_an_empty_or_unknown_document_has_no_actions(plain_client):
    plain_client.open(URI, "")
    assert actions(plain_client, lsp_range(0, 0, 9, 9)) == actions(plain_client, ARGUMENT, "untitled:unknown") == []


def test_a_project_can_ask_for_a_portable_use(plain_client, tmp_path):
    text = "fn main() { println(sqrt(2.0)); }"
    write_files(tmp_path, {"xero.project.toml": PORTABLE_PROJECT, "main.xe": text})
    uri = (tmp_path / "main.xe").as_uri()
    plain_client.open(uri, text)
    best, *_ = actions(plain_client, lsp_range(0, 21, 0, 21), uri)
    assert best["title"] == "Add `use xero::math` and write `math::sqrt`"


@pytest.mark.parametrize(
    ("title", "place"),
    [("Extract into a variable", lsp_range(1, 15, 1, 20)), ("Extract into a function", lsp_range(1, 31, 1, 40))],
)
def test_an_extraction_starts_a_rename_in_a_client_that_can(connect, plain_client, title, place):
    def command_for(client):
        client.open(URI, 'x: i32;\r\nprintln("😀"); println("value",x * 2);\r\n')
        return {one["title"]: one for one in actions(client, lsp_range(1, 31, 1, 36))}[title].get("command")

    rename = {"title": "Rename", "command": "xero.startRename", "arguments": [{"uri": URI, "range": place}]}
    assert command_for(connect({"experimental": {"xeroStartRename": True}})) == rename
    assert command_for(plain_client) is None
