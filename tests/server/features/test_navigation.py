"""References, rename and navigation over the wire."""

import pytest

from tests.support.fixtures import Fixture
from tests.support.lsp_client import LspClient, ResponseError, at, lsp_range

CAPABLE = {
    "textDocument": {
        "rename": {"prepareSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": {"valueSet": list(range(1, 27))}},
        "foldingRange": {"rangeLimit": 1},
    },
    "workspace": {"workspaceEdit": {"documentChanges": True}, "fileOperations": {"willRename": True}},
}
TWO_FILES = 'println("😀", shapes::«$0area»());\r\n#- shapes.xe\n## 😀 ## fn «area»() -> i32 { return 1; }'
REQUEST_FAILED = -32803
URI = "untitled:navigation"
DOCUMENT = {"textDocument": {"uri": URI}}


def test_references_reach_an_unopened_file_that_hides_its_byte_order_mark(plain_client, tmp_path):
    fixture = Fixture(TWO_FILES, tmp_path)
    shapes = fixture.marks[1].path
    shapes.write_text(fixture.texts[shapes], encoding="utf-8-sig")
    params = plain_client.open_fixture(fixture) | {"context": {"includeDeclaration": True}}
    assert plain_client.request("textDocument/references", params) == plain_client.locations(fixture)


def test_highlights_and_type_definition(plain_client):
    plain_client.open(URI, "struct s {}\nv: s;\nprintln(v);")
    assert plain_client.request("textDocument/documentHighlight", at(URI, 1, 0)) == [
        {"range": lsp_range(1, 0, 1, 1), "kind": 3},
        {"range": lsp_range(2, 8, 2, 9), "kind": 2},
    ]
    found = plain_client.request("textDocument/typeDefinition", at(URI, 2, 8))
    assert found == [{"uri": URI, "range": lsp_range(0, 7, 0, 8)}]


def test_implementations(plain_client, tmp_path):
    fixture = Fixture("trait t { fn $0m(); }\n#- shapes.xe\nstruct s { fn «m»() {} }", tmp_path)
    found = plain_client.request("textDocument/implementation", plain_client.open_fixture(fixture))
    assert found == plain_client.locations(fixture)


def test_rename_for_a_plain_client_uses_what_is_on_disk_now(plain_client, tmp_path):
    fixture = Fixture(TWO_FILES, tmp_path)
    params = plain_client.open_fixture(fixture) | {"newName": "面积"}
    fixture.marks[1].path.write_text("\nfn area() -> i32 { return 2; }")
    use, declaration = plain_client.locations(fixture)
    assert plain_client.request("textDocument/rename", params) == {
        "changes": {
            use["uri"]: [{"range": use["range"], "newText": "面积"}],
            declaration["uri"]: [{"range": lsp_range(1, 3, 1, 7), "newText": "面积"}],
        }
    }


def test_rename_with_versions(connect, tmp_path):
    client, fixture = connect(CAPABLE), Fixture(TWO_FILES, tmp_path)
    params = client.open_fixture(fixture)
    locations = client.locations(fixture)
    assert client.request("textDocument/prepareRename", params) == locations[0]["range"]
    assert client.request("textDocument/rename", params | {"newName": "size"})["documentChanges"] == [
        {"textDocument": {"uri": one["uri"], "version": version}, "edits": [{"range": one["range"], "newText": "size"}]}
        for one, version in zip(locations, (1, None), strict=True)
    ]


def test_a_refusal_gives_its_reason_and_leaves_no_trace(plain_client):
    text = "a: i32;\nb: i32;\nprintln(a, b);"
    plain_client.open(URI, text)
    for method, params, reason in [
        ("textDocument/rename", at(URI, 0, 0) | {"newName": "b"}, "declared twice"),
        ("textDocument/prepareRename", at(URI, 2, 0), "library"),
    ]:
        with pytest.raises(ResponseError, match=reason) as refusal:
            plain_client.request(method, params)
        assert refusal.value.code == REQUEST_FAILED
    assert plain_client.change(URI, text + "\n") == []


def test_renaming_a_file(fresh, tmp_path):
    fixture = Fixture("«shapes»::f();\n#- shapes.xe\nfn f() {}", tmp_path / "a #1 %")
    assert fresh.initialize(CAPABLE)["workspace"]["fileOperations"]["willRename"]["filters"]
    moved = {"oldUri": (fixture.folder / "shapes.xe").as_uri(), "newUri": (fixture.folder / "forms.xe").as_uri()}
    edit = fresh.request("workspace/willRenameFiles", {"files": [moved, {"oldUri": URI, "newUri": URI}]})
    [path] = fresh.locations(fixture)
    assert edit["documentChanges"] == [
        {"textDocument": {"uri": path["uri"], "version": None}, "edits": [{"range": path["range"], "newText": "forms"}]}
    ]


def test_the_outline_suits_the_client(connect, plain_client):
    capable = connect(CAPABLE)
    for client in (capable, plain_client):
        client.open(URI, "enum e { a; }")
    [enum] = capable.request("textDocument/documentSymbol", DOCUMENT)
    assert (enum["range"], enum["selectionRange"]) == (lsp_range(0, 0, 0, 13), lsp_range(0, 5, 0, 6))
    assert [(child["name"], child["kind"]) for child in enum["children"]] == [("a", 22)]
    flat = plain_client.request("textDocument/documentSymbol", DOCUMENT)
    assert [(one["name"], one["kind"], one.get("containerName")) for one in flat] == [("e", 10, None), ("a", 14, "e")]


def test_workspace_symbols_of_a_root_with_nothing_open(fresh, tmp_path):
    fixture = Fixture("#- xero.project.toml\nmodules = ['src/b.xe']\n#- src/b.xe\nfn «area»() {}", tmp_path)
    fresh.initialize(rootUri=fixture.folder.as_uri())
    assert fresh.request("workspace/symbol", {"query": "ar"}) == [
        {"name": "area", "kind": 12, "containerName": "b", "location": fresh.locations(fixture)[0]}
    ]


@pytest.mark.parametrize("root", [None, "file://", "file://./"])
def test_a_root_that_names_no_folder_is_not_searched(root, tmp_path):
    (tmp_path / "near.xe").write_text("fn near() {}")
    with LspClient(cwd=tmp_path) as client:
        client.initialize(rootUri=root)
        client.open(URI, "fn opened() {}")
        assert [one["name"] for one in client.request("workspace/symbol", {"query": ""})] == ["opened"]


def test_call_hierarchy_from_a_built_in_up_and_down(plain_client):
    def step(direction, item):
        [call] = plain_client.request(f"callHierarchy/{direction}Calls", {"item": item})
        return call.get("from") or call["to"], call["fromRanges"]

    plain_client.open(URI, "fn f(n: i32) { println(n); }\nfn f() {}\nf(1);")
    [println] = plain_client.request("textDocument/prepareCallHierarchy", at(URI, 0, 15))
    function, sites = step("incoming", println)
    assert (function["name"], function["detail"], sites) == ("f", "(n: i32)", [lsp_range(0, 15, 0, 22)])
    module, sites = step("incoming", function)
    assert step("outgoing", module) == (function, sites) and sites == [lsp_range(2, 0, 2, 1)]


def test_folding_keeps_to_the_limit(connect):
    client = connect(CAPABLE)
    client.open(URI, "# a\n# b\n{\n;\n;\n}")
    assert client.request("textDocument/foldingRange", DOCUMENT) == [{"startLine": 2, "endLine": 4}]


def test_selection_ranges_in_a_long_sum(plain_client):
    plain_client.open(URI, "println(1" + " + 1" * 10_000 + ");")
    positions = [{"line": 0, "character": 8}, {"line": 9, "character": 9}]
    first, _ = plain_client.request("textDocument/selectionRange", DOCUMENT | {"positions": positions})
    assert (first["range"], first["parent"]["range"]) == (lsp_range(0, 8, 0, 9), lsp_range(0, 8, 0, 13))
