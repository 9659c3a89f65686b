"""One file under two names is one document, and is answered under the name that the client uses."""

import json
from operator import itemgetter

import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import at, codes, edit, is_push, lsp_range

CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {"publishDiagnostics": {"relatedInformation": True}},
}
MAIN = "println(util::two());\n"
UTIL = "fn two() -> i32 { return 2; }\nfn six() -> i32 { return 6; }\n"
BAD = 'fn bad() -> i32 { return "x"; }\n'
PROJECT = "xero.project.toml"


@pytest.fixture
def editor(connect):
    return connect(CAPABILITIES)


@pytest.fixture
def linked_file(tmp_path):
    """The URIs of a program, of its link to a shared file, and of that file."""
    write_files(tmp_path, {"app/main.xe": MAIN, "shared/util.xe": UTIL})
    (tmp_path / "app/util.xe").symlink_to("../shared/util.xe")
    return [(tmp_path / name).as_uri() for name in ("app/main.xe", "app/util.xe", "shared/util.xe")]


@pytest.fixture
def link(tmp_path):
    write_files(tmp_path / "real", {PROJECT: "", "main.xe": MAIN, "util.xe": UTIL + BAD})
    (tmp_path / "链接 link").symlink_to("real")
    return tmp_path / "链接 link"


def renaming(client, uri, line, character):
    """The URI, version and lines of each file that is edited."""
    changes = client.request("textDocument/rename", {**at(uri, line, character), "newName": "pair"})["documentChanges"]
    return sorted(
        (document["uri"], document.get("version"), [each["range"]["start"]["line"] for each in edits])
        for document, edits in map(itemgetter("textDocument", "edits"), changes)
    )


def definition(client, uri, line=0, character=14):
    [found] = client.request("textDocument/definition", at(uri, line, character))
    return found["uri"], found["range"]["start"]["line"]


def shown(client):
    """The codes that the pushes since the last look leave on show, by URI."""
    last = {push["params"]["uri"]: codes(push["params"]["diagnostics"]) for push in filter(is_push, client.settle())}
    return {uri: found for uri, found in last.items() if found}


def folders(*paths):
    return [{"uri": path.as_uri(), "name": path.name} for path in paths]


def test_a_linked_file_is_edited_where_it_is_open(editor, linked_file):
    main, _, shared = linked_file
    editor.open(shared, UTIL)
    editor.change(shared, edit(0, 0, 0, 0, "fn one() {}\n"))
    editor.open(main, MAIN)
    assert definition(editor, main) == (shared, 1)
    assert renaming(editor, main, 0, 14) == [(main, 1, [0]), (shared, 2, [1])]


def test_the_call_hierarchy_passes_through_a_linked_file(editor, linked_file):
    main, _, shared = linked_file
    editor.open(shared, UTIL)
    editor.open(main, MAIN)
    [item] = editor.request("textDocument/prepareCallHierarchy", at(main, 0, 14))
    assert item["uri"] == shared
    assert [call["from"]["uri"] for call in editor.request("callHierarchy/incomingCalls", {"item": item})] == [main]


def test_an_unopened_link_keeps_its_name(editor, linked_file):
    main, util, _ = linked_file
    editor.open(main, MAIN)
    assert renaming(editor, main, 0, 14) == [(main, 1, [0]), (util, None, [0])]


def test_a_linked_file_has_its_diagnostics_once(editor, linked_file):
    main, _, shared = linked_file
    editor.open(main, MAIN)
    assert codes(editor.open(shared, UTIL + BAD)) == ["type-mismatch"]
    assert shown(editor) == {}


@pytest.mark.parametrize("edited", [1, 2])
def test_of_two_open_names_the_edited_one_has_the_text(editor, linked_file, edited):
    main, changed, other = linked_file[0], linked_file[edited], linked_file[3 - edited]
    editor.open(main, MAIN)
    editor.open(changed, UTIL)
    assert codes(editor.change(changed, BAD + UTIL)) == ["type-mismatch"]
    assert editor.open(other, UTIL) == []
    assert definition(editor, other, 0, 4) == (other, 0)
    assert renaming(editor, main, 0, 14) == [(main, 1, [0]), (changed, 2, [1])]
    assert [change for change in renaming(editor, other, 1, 4) if change[0] != main] == [(other, 1, [1])]
    editor.close(changed)
    assert definition(editor, main) == (other, 0)
    assert shown(editor) == {}


def test_each_open_name_shows_what_is_wrong_in_its_text(editor, linked_file):
    _, util, shared = linked_file
    assert codes(editor.open(util, BAD)) == codes(editor.open(shared, BAD)) == ["type-mismatch"]
    assert codes(editor.change(shared, "nothing;")) == ["undefined-name"]
    assert not any(is_push(message) and message["params"]["uri"] == util for message in editor.settle())


def test_a_file_that_is_two_modules_is_listed_once(editor, tmp_path):
    write_files(tmp_path, {"util.xe": UTIL + BAD})
    (tmp_path / "same.xe").symlink_to("util.xe")
    editor.open((tmp_path / "main.xe").as_uri(), "println(util::two(), same::two());")
    assert list(shown(editor).values()) == [["type-mismatch"]]
    assert [symbol["name"] for symbol in editor.request("workspace/symbol", {"query": "six"})] == ["six"]


def test_a_link_that_is_pointed_elsewhere(editor, linked_file, tmp_path):
    main, util, shared = linked_file
    editor.open(shared, UTIL)
    editor.open(main, MAIN)
    write_files(tmp_path, {"shared/next.xe": "\n\n" + UTIL})
    (tmp_path / "app/util.xe").unlink()
    (tmp_path / "app/util.xe").symlink_to("../shared/next.xe")
    assert renaming(editor, main, 0, 14) == [(main, 1, [0]), (util, None, [2])]


def test_a_run_shows_its_results_and_fault_where_the_file_is_open(editor, linked_file):
    main, _, shared = linked_file
    editor.open(shared, "fn two() -> i32 {\n    println(40 + 2);\n    a := [1];\n    return a[a[0]];\n}\n")
    editor.open(main, MAIN)
    assert editor.command("xero.run", uri=main)["exitCode"]
    assert list(shown(editor)) == [shared]
    hints = editor.request("textDocument/inlayHint", {"textDocument": {"uri": shared}, "range": lsp_range(1, 0, 2, 0)})
    assert any("42" in hint["label"] for hint in hints)


@pytest.mark.parametrize("root", ["rootUri", "workspaceFolders", "above", "none"])
def test_every_answer_keeps_to_a_linked_folder(fresh, link, root):
    roots = {
        "rootUri": {"rootUri": link.as_uri()},
        "workspaceFolders": {"workspaceFolders": folders(link)},
        "above": {"workspaceFolders": folders(link.parent)},
    }
    fresh.initialize(CAPABILITIES, **roots.get(root, {}))
    main, util = (link / "main.xe").as_uri(), (link / "util.xe").as_uri()
    [error] = fresh.open(main, MAIN + "util::six(1);")
    assert {each["location"]["uri"] for each in error["relatedInformation"]} == {util}
    assert shown(fresh) == {util: ["type-mismatch"]}
    fresh.change(main, MAIN)
    assert definition(fresh, main) == (util, 0)
    assert renaming(fresh, main, 0, 14) == [(main, 2, [0]), (util, None, [0])]
    [item] = fresh.request("textDocument/prepareCallHierarchy", at(main, 0, 14))
    for answer in (
        [item, *fresh.request("callHierarchy/incomingCalls", {"item": item})],
        fresh.request("textDocument/references", {**at(main, 0, 14), "context": {"includeDeclaration": True}}),
        fresh.request("workspace/symbol", {"query": "two"}),
    ):
        assert util in json.dumps(answer)
        assert "/real/" not in json.dumps(answer)


def test_a_fault_in_an_unopened_file_of_a_linked_folder(editor, link):
    write_files(link, {"util.xe": "fn two() -> i32 { a := [1]; return a[a[0]]; }"})
    main = (link / "main.xe").as_uri()
    editor.open(main, MAIN)
    assert editor.command("xero.run", uri=main)["stderr"].startswith("util.xe:1:")
    [fault] = editor.diagnostics((link / "util.xe").as_uri())
    assert [each["location"]["uri"] for each in fault["relatedInformation"]] == [main]


def test_an_answer_keeps_to_the_name_that_was_asked_about(editor, link):
    for folder in (link, link.resolve()):
        editor.open((folder / "main.xe").as_uri(), MAIN)
    for folder in (link, link.resolve()):
        main, util = (folder / "main.xe").as_uri(), (folder / "util.xe").as_uri()
        assert renaming(editor, main, 0, 14) == [(main, 1, [0]), (util, None, [0])]


def test_names_follow_the_workspace_folders(fresh, link):
    real = link.resolve()
    fresh.initialize(CAPABILITIES, rootUri=link.as_uri(), workspaceFolders=folders(link))
    [symbol] = fresh.request("workspace/symbol", {"query": "six"})
    assert symbol["location"]["uri"] == (link / "util.xe").as_uri()
    fresh.open((real / "main.xe").as_uri(), MAIN)
    assert list(shown(fresh)) == [(link / "util.xe").as_uri()]
    fresh.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders(link)}})
    assert fresh.diagnostics((link / "util.xe").as_uri()) == []
    assert codes(fresh.diagnostics((real / "util.xe").as_uri())) == ["type-mismatch"]
    fresh.close((real / "main.xe").as_uri())
    assert fresh.request("workspace/symbol", {"query": "six"}) == []
    fresh.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": folders(link), "removed": []}})
    assert fresh.request("workspace/symbol", {"query": "six"}) == [symbol]


def test_links_that_a_project_names_are_kept(fresh, link, tmp_path):
    project = 'modules = ["main.xe", "lib/util.xe"]\npackages = ["geo"]'
    text = MAIN + "print(geo::flat::two());\nprint(geo::deep::solid::two(), util::six());\n"
    write_files(link, {PROJECT: project})
    far = {"a/util.xe": UTIL, "b/xero.package.toml": "", "b/flat.xe": UTIL, "c/solid.xe": UTIL}
    write_files(tmp_path / "far", far)
    for name, target in {"lib": "a", "geo": "b", "geo/deep": "c"}.items():
        (link / name).symlink_to(tmp_path / "far" / target)
    fresh.initialize(CAPABILITIES, rootUri=link.as_uri())
    main = (link / "main.xe").as_uri()
    assert fresh.open(main, text) == []
    found = [definition(fresh, main, *position)[0] for position in ((0, 14), (1, 18), (2, 25))]
    assert found == [(link / name).as_uri() for name in ("lib/util.xe", "geo/flat.xe", "geo/deep/solid.xe")]


def test_renaming_a_link_to_a_package(connect, tmp_path):
    files = {"app/main.xe": "shape::s::f();", f"app/{PROJECT}": "packages = ['shape']", "geo/s.xe": "fn f() {}"}
    write_files(tmp_path, {**files, "geo/xero.package.toml": ""})
    (tmp_path / "app/shape").symlink_to("../geo", target_is_directory=True)
    move = {"oldUri": (tmp_path / "app/shape").as_uri(), "newUri": (tmp_path / "app/form").as_uri()}
    changes = connect({}).request("workspace/willRenameFiles", {"files": [move]})["changes"]
    assert {uri.rpartition("/")[2]: [each["newText"] for each in own] for uri, own in changes.items()} == {
        "main.xe": ["form"],
        PROJECT: ['"form"'],
    }
