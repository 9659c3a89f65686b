import pytest

from tests.support.lsp_client import ResponseError, lsp_range

URI = "untitled:calls"
PROGRAM = 'fn f() -> i32 { return f() + 1; }\nprintln("😀", f());\n'
ONE, EVERY = "Inline this call of `f`", "Inline every call of `f`, and remove it"
EDIT = {"changes": {URI: [{"range": lsp_range(1, 14, 1, 17), "newText": "f() + 1"}]}}
INVOKED, AUTOMATIC = 1, 2


def actions(client, trigger):
    context = {"diagnostics": [], "only": ["refactor.inline"], "triggerKind": trigger}
    params = {"textDocument": {"uri": URI}, "range": lsp_range(1, 14, 1, 14), "context": context}
    return {action["title"]: action for action in client.request("textDocument/codeAction", params)}


def test_a_plain_client_gets_what_holds_when_its_user_asks(plain_client):
    plain_client.open(URI, PROGRAM)
    assert actions(plain_client, AUTOMATIC) == {}
    assert actions(plain_client, INVOKED) == {ONE: {"title": ONE, "kind": "refactor.inline", "edit": EDIT}}


def test_a_refusal_is_a_disabled_action(connect):
    client = connect({"textDocument": {"codeAction": {"disabledSupport": True}}})
    client.open(URI, PROGRAM)
    assert "calls itself" in actions(client, INVOKED)[EVERY]["disabled"]["reason"]


def test_edits_wait_until_the_action_is_resolved(connect):
    client = connect(
        {"textDocument": {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}}}
    )
    client.open(URI, PROGRAM)
    offered = actions(client, AUTOMATIC)
    assert "edit" not in offered[ONE]
    assert client.request("codeAction/resolve", offered[ONE])["edit"] == EDIT
    assert "edit" not in client.request("codeAction/resolve", offered[EVERY])
    shown = client.expect(lambda message: message.get("method") == "window/showMessage")
    assert "calls itself" in shown["params"]["message"]

    client.change(URI, "\n" + PROGRAM)
    for action in (offered[ONE], offered[ONE] | {"data": [1]}):
        with pytest.raises(ResponseError):
            client.request("codeAction/resolve", action)
