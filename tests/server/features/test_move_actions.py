from tests.support.commands import write_files
from tests.support.lsp_client import lsp_range

INVOKED, AUTOMATIC = 1, 2


def test_a_move_is_listed_when_asked_for_and_edits_unopened_files(connect, tmp_path):
    write_files(tmp_path, {"a.xe": "fn f() {}\n", "b.xe": "", "main.xe": "a::f();\n"})
    client = connect({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}})
    uri = {name: (tmp_path / f"{name}.xe").as_uri() for name in ("a", "b", "main")}
    client.open(uri["a"], "fn f() {}\n")

    def moves(trigger):
        context = {"diagnostics": [], "only": ["refactor.move"], "triggerKind": trigger}
        params = {"textDocument": {"uri": uri["a"]}, "range": lsp_range(0, 3, 0, 3), "context": context}
        return client.request("textDocument/codeAction", params)

    assert moves(AUTOMATIC) == []
    (action,) = moves(INVOKED)
    assert action["title"] == "Move `f` to `b`"
    changes = client.request("codeAction/resolve", action)["edit"]["changes"]
    texts = {name: [edit["newText"] for edit in changes[own]] for name, own in uri.items()}
    assert texts == {"a": [""], "b": ["fn f() {}\n"], "main": ["b::f"]}
