"""Completion and signature help, for clients that can do much and for those that declare nothing."""

from tests.support.lsp_client import at, lsp_range

URI = "untitled:completion"
RICH = {
    "textDocument": {
        "completion": {
            "completionItem": {
                "snippetSupport": True,
                "insertReplaceSupport": True,
                "documentationFormat": ["markdown"],
            },
            "completionItemKind": {"valueSet": list(range(1, 26))},
        },
        "signatureHelp": {
            "signatureInformation": {
                "documentationFormat": ["markdown"],
                "parameterInformation": {"labelOffsetSupport": True},
            }
        },
    }
}


def items_at(client, line, character, **more):
    found = client.request("textDocument/completion", at(URI, line, character) | more)
    return {item["label"]: item for item in found["items"]} if found else {}


def test_rich_client(connect):
    client = connect(RICH)
    client.open(URI, '# A *tool*.\nfn tool(n: i32) {}\nconst top: i32 = 1;\nprintln("😀", toxx')
    items = items_at(client, 3, 16)
    assert items["tool"]["textEdit"] == {
        "newText": "tool($0)",
        "insert": lsp_range(3, 14, 3, 16),
        "replace": lsp_range(3, 14, 3, 18),
    }
    assert items["tool"]["insertTextFormat"] == 2
    assert items["tool"]["detail"] == "fn tool(n: i32)"
    assert items["tool"]["documentation"] == {"kind": "markdown", "value": r"A \*tool\*."}
    assert items["top"]["kind"] == 21
    assert items["top"]["sortText"] < items["tool"]["sortText"]


def test_plain_client(plain_client):
    plain_client.open(URI, "# A tool.\nfn tool(n: i32) {}\nconst top: i32 = 1;\n")
    items = items_at(plain_client, 3, 0)
    assert items["tool"]["documentation"] == "A tool."
    assert all(item["textEdit"]["newText"] == label and item["kind"] <= 18 for label, item in items.items())
    assert not any("insertTextFormat" in item for item in items.values())
    assert "fori" not in items


def test_only_a_double_colon_triggers(plain_client):
    plain_client.open(URI, "n: xero::")
    context = {"triggerKind": 2, "triggerCharacter": ":"}
    assert items_at(plain_client, 0, 2, context=context) == {}
    assert "math" in items_at(plain_client, 0, 9, context=context)


def test_an_equals_sign_triggers_only_after_a_bracket(plain_client):
    plain_client.open(URI, "n: array[=i32=] =")
    context = {"triggerKind": 2, "triggerCharacter": "="}
    assert items_at(plain_client, 0, 10, context=context)["map"]["textEdit"]["newText"] == "map"
    assert items_at(plain_client, 0, 14, context=context) == {}
    assert items_at(plain_client, 0, 17, context=context) == {}


def test_an_import_gives_a_clean_program(plain_client):
    plain_client.open(URI, "fn main() {\r\n    println(sqr(2.0));\r\n}\r\n")
    item = items_at(plain_client, 1, 15)["sqrt"]
    assert item["additionalTextEdits"] == [{"range": lsp_range(0, 0, 0, 0), "newText": "use xero::math::sqrt\r\n\r\n"}]
    edits = [item["textEdit"], *item["additionalTextEdits"]]
    assert plain_client.change(URI, *({"range": edit["range"], "text": edit["newText"]} for edit in edits)) == []


def test_an_import_at_the_word_itself_is_one_edit(plain_client):
    plain_client.open(URI, "sqr")
    item = items_at(plain_client, 0, 3)["sqrt"]
    assert (item["textEdit"]["newText"], item["filterText"]) == ("use xero::math::sqrt\n\nsqrt", "sqrt")
    assert "additionalTextEdits" not in item


def test_signature_help(connect):
    rich, plain = connect(RICH), connect({})
    for client in (rich, plain):
        client.open(URI, "# Adds.\nfn 𠀀(a: i32, b: i32) {}\n𠀀(1, ")
    label = "fn 𠀀(a: i32, b: i32)"
    assert rich.request("textDocument/signatureHelp", at(URI, 2, 6))["signatures"] == [
        {
            "label": label,
            "documentation": {"kind": "markdown", "value": "Adds."},
            "parameters": [{"label": [6, 12]}, {"label": [14, 20]}],
            "activeParameter": 1,
        }
    ]
    assert plain.request("textDocument/signatureHelp", at(URI, 2, 6)) == {
        "signatures": [
            {
                "label": label,
                "documentation": "Adds.",
                "parameters": [{"label": "a: i32"}, {"label": "b: i32"}],
                "activeParameter": 1,
            }
        ],
        "activeSignature": 0,
        "activeParameter": 1,
    }
    assert plain.request("textDocument/signatureHelp", at(URI, 0, 0)) is None


def test_a_range_offers_its_end_only_on_request(plain_client):
    plain_client.open(URI, "n: i32; for (i in 0..")
    assert "n" in items_at(plain_client, 0, 21, context={"triggerKind": 1})
    assert not items_at(plain_client, 0, 21, context={"triggerKind": 2, "triggerCharacter": "."})


def test_a_portable_use_names_the_module_and_goes_below_a_script_line(fresh):
    fresh.initialize(initializationOptions={"lint": {"portable": True}})
    fresh.open(URI, "#!/usr/bin/env xero\nfn main() { sqr }")
    item = items_at(fresh, 1, 15)["sqrt"]
    assert (item["textEdit"]["newText"], item["filterText"]) == ("math::sqrt", "sqrt")
    assert item["additionalTextEdits"] == [{"range": lsp_range(1, 0, 1, 0), "newText": "use xero::math\n\n"}]
