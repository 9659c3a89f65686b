"""The projects under the workspace folders, over the wire."""

from tests.support.fixtures import Fixture
from tests.support.lsp_client import is_push

SHARED = """
    #- geo/xero.package.toml
    #- geo/sq.xe
    fn «$0area»(a: i32) -> i32 { return a * a; }
    #- one/a/xero.project.toml
    packages = ["../../geo"]
    #- one/a/main.xe
    println(geo::sq::«area»(2), broken);
    #- two/b/xero.project.toml
    packages = ["../../geo"]
    #- two/b/main.xe
    println(geo::sq::«area»(2));
"""


def folder(path):
    return {"uri": path.as_uri(), "name": path.name}


def test_unopened_projects_are_reached_and_get_no_diagnostics(fresh, tmp_path):
    fixture = Fixture(SHARED, tmp_path)
    fresh.initialize(rootUri=tmp_path.as_uri())
    params, locations = fresh.open_fixture(fixture), fresh.locations(fixture)
    assert fresh.request("textDocument/references", params | {"context": {"includeDeclaration": True}}) == locations
    assert fresh.request("textDocument/rename", params | {"newName": "size"})["changes"] == {
        one["uri"]: [{"range": one["range"], "newText": "size"}] for one in locations
    }
    move = {"oldUri": fixture.path.as_uri(), "newUri": fixture.path.with_name("square.xe").as_uri()}
    assert list(fresh.request("workspace/willRenameFiles", {"files": [move]})["changes"]) == [
        one["uri"] for one in locations[1:]
    ]
    assert fresh.change(fixture.path.as_uri(), fixture.texts[fixture.path] + "\n") == []
    assert not [message for message in fresh.settle() if is_push(message) or "show" in message.get("method", "")]


def test_folders_that_come_and_go(fresh, tmp_path):
    fixture = Fixture(SHARED, tmp_path)
    fresh.initialize(workspaceFolders=[folder(tmp_path / "one")])
    params, (_, in_one, in_two) = fresh.open_fixture(fixture), fresh.locations(fixture)
    params |= {"context": {"includeDeclaration": False}}
    assert fresh.request("textDocument/references", params) == [in_one]
    event = {"added": [folder(tmp_path / "two")], "removed": [folder(tmp_path / "one")]}
    fresh.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert fresh.request("textDocument/references", params) == [in_two]


def test_a_move_that_breaks_a_program_is_told(plain_client, tmp_path):
    Fixture("b::f();\n#- b.xe\nfn f() {}", tmp_path)
    move = {"oldUri": (tmp_path / "b.xe").as_uri(), "newUri": (tmp_path / "sub/b.xe").as_uri()}
    assert plain_client.request("workspace/willRenameFiles", {"files": [move]}) is None
    assert "This move may change the program" in plain_client.expect("window/showMessage")["params"]["message"]
