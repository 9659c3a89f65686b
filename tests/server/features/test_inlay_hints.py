"""Inlay hints, their settings, and the requests to fetch them and the tokens again."""

from tests.support.lsp_client import lsp_range

URI = "untitled:hints"
TEXT = "a: array = [1.5];\nfor (x in a) a.insert(a.len(), 1);"
HINTS_REFRESH, TOKENS_REFRESH = "workspace/inlayHint/refresh", "workspace/semanticTokens/refresh"
REFRESHING = {"workspace": {"inlayHint": {"refreshSupport": True}, "semanticTokens": {"refreshSupport": True}}}


def hints(client):
    return client.request("textDocument/inlayHint", {"textDocument": {"uri": URI}, "range": lsp_range(0, 0, 9, 0)})


def test_defaults(plain_client):
    plain_client.open(URI, TEXT)
    assert hints(plain_client) == [
        {"position": {"line": 0, "character": 8}, "label": "[=f64=]", "kind": 1},
        {"position": {"line": 1, "character": 6}, "label": ": f64", "kind": 1},
        {"position": {"line": 1, "character": 31}, "label": "value:", "kind": 2, "paddingRight": True},
    ]


def test_hints_follow_a_renamed_parameter(plain_client):
    plain_client.open(URI, "fn grow(by: i32, up: bool) {}\ngrow(1, !true);")
    assert [hint["label"] for hint in hints(plain_client)] == ["by:"]
    plain_client.change(URI, "fn grow(amount: i32, up: bool) {}\ngrow(1, !true);")
    assert [hint["label"] for hint in hints(plain_client)] == ["amount:"]


def test_settings(fresh):
    fresh.initialize(REFRESHING)
    fresh.open(URI, TEXT)
    flipped = {"bareTypes": False, "loopVariableTypes": False, "parameterNames": False, "implicitConversions": True}
    fresh.notify("workspace/didChangeConfiguration", {"settings": {"xero": {"inlayHints": flipped}}})
    fresh.expect(HINTS_REFRESH)
    assert [hint["label"] for hint in hints(fresh)] == ["f64(", ")"]


def test_inferred_types_have_a_setting_each(fresh):
    fresh.initialize()
    fresh.open(URI, "o := option::some(1);")
    for settings, labels in [
        ({}, [": option[=i32=]", "[=i32=]"]),
        ({"variableTypes": False}, ["[=i32=]"]),
        ({"typeArguments": False}, [": option[=i32=]"]),
    ]:
        fresh.notify("workspace/didChangeConfiguration", {"settings": {"inlayHints": settings}})
        assert [hint["label"] for hint in hints(fresh)] == labels


def test_a_change_in_an_imported_file_asks_for_a_refresh(fresh, tmp_path):
    shapes = tmp_path / "shapes.xe"
    shapes.write_text("fn grow(by: i32) {}")
    fresh.initialize(REFRESHING)
    fresh.answers |= dict.fromkeys((HINTS_REFRESH, TOKENS_REFRESH))
    fresh.open((tmp_path / "main.xe").as_uri(), "shapes::grow(1);")
    fresh.expect(HINTS_REFRESH)
    fresh.expect(TOKENS_REFRESH)
    shapes.write_text("fn grow(amount: i32) {}")
    assert fresh.expect(HINTS_REFRESH)["id"] != fresh.expect(TOKENS_REFRESH)["id"]
