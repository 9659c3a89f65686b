"""Long requests give way. Messages sent in one write are all waiting when the server first looks for them."""

import time

import pytest

from tests.support.fixtures import Fixture
from tests.support.lsp_client import ResponseError, at, codes, edit, framed, is_push

URI, OTHER = "untitled:long", "untitled:other"
COUNT = 4_000
TEXT = "fn leaf(_n: i32) {}\n" + "".join(f"fn f{n}() {{ for (i in 0..{n}) {{ leaf(i+1); }} }}\n" for n in range(COUNT))
REQUESTS = {
    "rename": at(URI, 0, 3) | {"newName": "other"},
    "references": at(URI, 0, 3) | {"context": {"includeDeclaration": True}},
    "formatting": {"textDocument": {"uri": URI}, "options": {"tabSize": 4, "insertSpaces": True}},
}
CANCELLED, CONTENT_MODIFIED = -32800, -32801


def request(method):
    return {"id": "long", "method": f"textDocument/{method}", "params": REQUESTS[method]}


def error_of(client):
    with pytest.raises(ResponseError) as refusal:
        client.result("long")
    return refusal.value.code


def size_of(result):
    return len(result["changes"][URI] if isinstance(result, dict) else result)


@pytest.mark.parametrize("method", REQUESTS)
def test_cancelling_one_that_has_begun(plain_client, method):
    plain_client.open(URI, TEXT)
    plain_client.send(request(method))
    time.sleep(0.02)
    plain_client.notify("$/cancelRequest", {"id": "long"})
    assert error_of(plain_client) == CANCELLED
    assert plain_client.change(URI, edit(0, 0, 0, 0, "\n")) == []


@pytest.mark.parametrize("method", REQUESTS)
def test_typing_in_its_document_ends_it(plain_client, method):
    plain_client.open(URI, TEXT)
    plain_client.send(request(method), plain_client.change_message(URI, edit(1, 0, 1, 0, "nowhere();\n")))
    assert error_of(plain_client) == CONTENT_MODIFIED
    assert codes(plain_client.diagnostics(URI, version=2)) == ["undefined-name"]
    assert size_of(plain_client.request(f"textDocument/{method}", REQUESTS[method])) > COUNT


@pytest.mark.parametrize("method", REQUESTS)
def test_typing_elsewhere_goes_first(plain_client, method):
    plain_client.open(URI, TEXT)
    plain_client.open(OTHER, "")
    plain_client.send(request(method), plain_client.change_message(OTHER, "nowhere();"))
    first = plain_client.expect(lambda message: is_push(message) or message.get("id") == "long")
    assert codes(first["params"]["diagnostics"]) == ["undefined-name"]
    assert size_of(plain_client.result("long")) > COUNT


def test_a_rename_that_starts_again_edits_the_new_text(plain_client, tmp_path):
    fixture = Fixture(f"#- large.xe\n{TEXT.replace('leaf', '$0leaf', 1)}#- main.xe\nlarge::leaf(1);", tmp_path)
    params, main = plain_client.open_fixture(fixture) | {"newName": "other"}, (tmp_path / "main.xe").as_uri()
    plain_client.open(main, "large::leaf(1);")
    renaming = {"id": "long", "method": "textDocument/rename", "params": params}
    plain_client.send(renaming, plain_client.change_message(main, edit(0, 0, 0, 0, "\n")))
    assert [one["range"]["start"] for one in plain_client.result("long")["changes"][main]] == [
        {"line": 1, "character": 7}
    ]


def test_deeply_nested_json_that_arrives_meanwhile(plain_client):
    plain_client.open(URI, TEXT)
    plain_client.send(request("rename"))
    time.sleep(0.02)
    plain_client.write(framed(b"[" * 1_000_000))
    assert size_of(plain_client.result("long")) > COUNT
    assert plain_client.expect(lambda message: "error" in message)["error"]["code"] == -32700
