import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import LspClient, at, codes, edit, is_push

PROGRAM = 'fn greet() { println("hello"); }\ngreet();'


@pytest.mark.parametrize(
    "uri", ["untitled:Untitled-1", "git:/a/b.xe?%7B%22ref%22%7D", "odd://[host/a.xe", "file://host/a.xe", "file://"]
)
def test_a_buffer_of_any_scheme(client, uri):
    assert client.open(uri, PROGRAM) == []
    assert "fn greet()" in client.request("textDocument/hover", at(uri, 1, 0))["contents"]["value"]
    assert client.request("textDocument/definition", at(uri, 1, 0))[0]["uri"] == uri
    [lens] = client.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
    assert client.request("workspace/executeCommand", lens["command"])["stdout"] == "hello\n"


@pytest.mark.parametrize(
    ("opened", "other"),
    [
        ("file:///c%3A/none/a.xe", "file:///C:/none/a.xe"),
        ("file:///none/%c3%a9.xe", "file:///none/%C3%A9.xe"),
        ("file:///none/你好.xe", "file:/none/%E4%BD%A0%E5%A5%BD.xe"),
        ("file://localhost/none/a.xe", "FILE:///none/b/../a.xe"),
    ],
)
def test_one_file_under_several_spellings(client, opened, other):
    assert client.open(opened, PROGRAM) == []
    assert client.request("textDocument/definition", at(other, 1, 0))[0]["uri"] == opened
    change = {"textDocument": {"uri": other, "version": 7}, "contentChanges": [edit(1, 0, 1, 1, "")]}
    client.notify("textDocument/didChange", change)
    assert codes(client.diagnostics(opened, version=7)) == ["undefined-name"]


def test_a_file_that_is_open_under_two_spellings_keeps_two_texts(client):
    first, second = "file:///none/%c3%a9.xe", "file:///none/é.xe"
    assert codes(client.open(first, "bad;")) == ["undefined-name"]
    assert client.open(second, PROGRAM) == []
    assert client.change(first, edit(0, 0, 0, 3, "println(1)")) == []
    client.close(first)
    assert "fn greet()" in client.request("textDocument/hover", at(second, 1, 0))["contents"]["value"]


def test_opening_a_file_under_another_spelling_clears_the_first(client, tmp_path):
    write_files(tmp_path, {"other.xe": "fn f() { bad; }"})
    usual = (tmp_path / "other.xe").as_uri()
    client.open((tmp_path / "main.xe").as_uri(), "other::f();")
    assert client.diagnostics(usual)
    respelt = usual.replace("other.xe", "%6Fther.xe")
    assert client.open(respelt, "fn f() { bad; }")
    assert client.diagnostics(usual) == []


@pytest.mark.posix
def test_special_characters_in_a_path(client, tmp_path):
    folder = tmp_path / "a #1 100% é?;%41"
    write_files(folder, {"other.xe": 'fn f() { println("found"); }'})
    uri = (folder / "main.xe").as_uri()
    assert client.open(uri, "other::f();") == []
    assert client.request("textDocument/definition", at(uri, 0, 7))[0]["uri"] == (folder / "other.xe").as_uri()
    assert client.command("xero.run", uri=uri)["stdout"] == "found\n"


def test_a_folder_reached_through_a_link(client, tmp_path):
    write_files(tmp_path / "real", {"main.xe": "", "other.xe": ""})
    (tmp_path / "link").symlink_to("real")
    main, other = ((tmp_path / "link" / name).as_uri() for name in ("main.xe", "other.xe"))
    client.open(other, "fn f() {}")
    assert client.open(main, "other::f();") == []
    assert client.request("textDocument/definition", at(main, 0, 7))[0]["uri"] == other


@pytest.mark.parametrize("root", [None, "file://./", "file://"])
def test_a_root_that_is_no_folder_starts_no_scan(root, tmp_path):
    write_files(tmp_path, {"xero.project.toml": "name = 5", "broken.xe": "bad;"})
    with LspClient(cwd=tmp_path) as client:
        client.initialize(rootUri=root, workspaceFolders=root and [{"uri": root, "name": ""}])
        assert client.open("untitled:a", PROGRAM) == []
        assert not any(map(is_push, client.settle()))
