"""Listing tests, and offering to run them."""

import pytest

from tests.support.commands import write_files
from tests.support.hints import code_actions
from tests.support.lsp_client import ResponseError, lsp_range

URI = "untitled:listed"
PROJECT = 'modules = ["main.xe", "util.xe"]\npackages = ["kit"]\n'


def listed(client, **params):
    return [(test["module"], test["name"]) for test in client.request("xero/tests", params)]


def offered(client, uri, line, **context):
    actions = code_actions(client, uri, line, **context)
    return {action["title"]: action["command"] for action in actions if action["kind"] == "source.test"}


def test_a_document_with_errors_lists_its_tests(plain_client):
    plain_client.open(URI, 'fn f( {}\r\ntest "加😀\\"" {\r\n    nowhere();\r\n}\r\n# test "no" {}\r\ntest "open" {\r\n')
    first, second = plain_client.request("xero/tests", {"uri": URI})
    place = {"range": lsp_range(1, 0, 3, 1), "selectionRange": lsp_range(1, 5, 1, 12)}
    assert first == {"uri": URI, "module": "main", "name": '加😀"', **place}
    assert second["name"] == "open"


def test_what_is_not_a_module_has_no_tests(plain_client, tmp_path):
    (tmp_path / "utf16.xe").write_text('test "a" {}', encoding="utf-16")
    (tmp_path / "xero.project.toml").write_text('test "a" {}')
    for name in ("utf16.xe", "xero.project.toml", "absent.xe", ""):
        assert listed(plain_client, uri=(tmp_path / name).as_uri()) == []
    assert listed(plain_client, uri="untitled:absent") == listed(plain_client) == []
    with pytest.raises(ResponseError, match="must be a string"):
        listed(plain_client, uri=1)


def test_the_workspace_follows_the_disk_and_the_editor(fresh, tmp_path):
    files = {
        "app/xero.project.toml": PROJECT,
        "app/main.xe": 'println(1);\ntest # why\n"in main" {}',
        "app/util.xe": "fn f() {}",
        "app/kit/xero.package.toml": "",
        "app/kit/deep/more.xe": '\ufefftest "deep" {}',
        "app/build/copy.xe": 'test "built" {}',
        ".hidden/a.xe": 'test "hidden" {}',
        "松 散/loose.xe": 'test "loose" {}',
    }
    write_files(tmp_path, files)
    fresh.initialize(rootUri=tmp_path.as_uri())
    assert listed(fresh) == [("kit::deep::more", "deep"), ("main", "in main"), ("loose", "loose")]
    assert fresh.request("xero/tests")[2]["uri"] == (tmp_path / "松 散/loose.xe").as_uri()

    (tmp_path / "app/kit/deep/more.xe").unlink()
    (tmp_path / "app/util.xe").write_text('test "saved" {}')
    fresh.open((tmp_path / "app/main.xe").as_uri(), 'test "edited" {}')
    fresh.open((tmp_path / "new.xe").as_uri(), 'test "unsaved" {}')
    assert listed(fresh) == [("main", "edited"), ("util", "saved"), ("new", "unsaved"), ("loose", "loose")]
    fresh.close((tmp_path / "app/main.xe").as_uri())
    assert listed(fresh)[0] == ("main", "in main")


def test_each_test_has_a_lens_on_its_first_word(plain_client):
    plain_client.open(URI, '# Adds.\ntest\n"a" {}\n\n  test "b" {}\n')
    assert plain_client.request("textDocument/codeLens", {"textDocument": {"uri": URI}}) == [
        {"range": place, "command": {"title": "Run test", "command": "xero.test", "arguments": [argument]}}
        for place, argument in [
            (lsp_range(1, 0, 1, 4), {"uri": URI, "name": "a"}),
            (lsp_range(4, 2, 4, 6), {"uri": URI, "name": "b"}),
        ]
    ]


def test_actions_run_the_test_at_the_cursor_or_the_file(plain_client):
    plain_client.open(URI, 'fn f() {}\n  test "a\\nb" {\n}\n')
    whole = ["Run this file's tests", "Run this file's tests with coverage"]
    assert list(offered(plain_client, URI, 0)) == whole
    inside = offered(plain_client, URI, 1, only=["source.test"])
    assert list(inside) == ['Run test "a\\nb"', *whole]
    assert inside['Run test "a\\nb"']["arguments"] == [{"uri": URI, "name": "a\nb"}]
    assert offered(plain_client, URI, 1, only=["source"], triggerKind=2) == {}


def test_a_module_without_tests_offers_those_of_its_project(plain_client, tmp_path):
    files = {"xero.project.toml": PROJECT, "main.xe": "", "util.xe": 'test "a" {}', "kit/xero.package.toml": ""}
    write_files(tmp_path, files)
    uri = (tmp_path / "main.xe").as_uri()
    commands = offered(plain_client, uri, 0)
    assert list(commands) == ["Run the project's tests", "Run the project's tests with coverage"]
    assert commands["Run the project's tests"]["arguments"] == [{"uri": uri, "scope": "project"}]
