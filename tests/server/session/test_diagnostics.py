import re

import pytest

from tests.support.commands import write_files
from tests.support.lsp_client import at, codes, edit, is_push, lsp_range

URI = "untitled:diagnostics"
UNTIDY = "fn f() { unused: i32 = 1; }\nfn f() {}"
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


def pushes(messages):
    return [(push["params"]["uri"], codes(push["params"]["diagnostics"])) for push in messages if is_push(push)]


@pytest.fixture
def project(tmp_path):
    """The URIs of a project's file and of its two modules."""
    files = {"xero.project.toml": "", "main.xe": "fn main() { shapes::draw(1); }", "shapes.xe": "fn draw(n: i32) {}"}
    write_files(tmp_path, files)
    return [(tmp_path / name).as_uri() for name in files]


def test_a_warning_moves_with_its_text_and_is_reworded_when_its_uses_change(client):
    first, second = client.open(URI, "fn main() {}\nfn 甲() {}\nfn b() {}")
    assert (first["range"], "`甲` is never used" in first["message"]) == (lsp_range(1, 3, 1, 4), True)
    moved = client.change(URI, edit(0, 11, 0, 11, "\n"))
    assert moved == [first | {"range": lsp_range(2, 3, 2, 4)}, second | {"range": lsp_range(3, 3, 3, 4)}]
    assert "`甲` is used only by code" in client.change(URI, edit(3, 8, 3, 8, "甲();"))[0]["message"]


def test_a_diagnostic(client):
    [found] = client.open(URI, 'n: i32 = "one";')
    assert found["range"] == lsp_range(0, 9, 0, 14)
    assert (found["code"], found["severity"], found["source"]) == ("type-mismatch", 1, "xero")
    assert "i32" in found["message"] and "string" in found["message"]


def test_tags_and_related_information_follow_the_capabilities(client, plain_client):
    unused, repeated = client.open(URI, UNTIDY)
    assert (unused["severity"], unused["tags"]) == (2, [1])
    assert repeated["relatedInformation"][0]["location"] == {"uri": URI, "range": lsp_range(0, 3, 0, 4)}
    for found in plain_client.open(URI, UNTIDY):
        assert found.keys() == {"range", "message", "severity", "code", "source"}


@pytest.mark.parametrize(
    "text",
    [
        "fn twice[=T=](v: T) -> T {\n    return v * 2;\n}\nprintln(twice(true));",
        "macro twice(v) =>\n    v * 2;\n\nprintln(twice!(true));",
    ],
)
def test_an_error_in_a_specialisation_or_an_expansion_shows_both_places(client, plain_client, text):
    [found] = client.open(URI, text)
    assert found["range"]["start"]["line"] == 3
    assert found["relatedInformation"][0]["location"]["range"]["start"]["line"] == 1
    [plain] = plain_client.open(URI, text)
    assert re.search(rf"\nnote: {URI}:2:\d+: ", plain["message"])


def test_each_version_gets_one_push_even_if_nothing_changed(client):
    assert client.open(URI, "") == []
    assert client.change(URI, " ") == []
    assert client.change(URI) == []
    assert client.settle() == []


def test_a_version_is_skipped_when_a_newer_one_is_waiting(client):
    client.open(URI, "bad;")
    client.send(*(client.change_message(URI, edit(0, 0, 0, 0, "\n")) for _ in range(200)))
    reports = [push["params"] for push in client.settle()]
    assert len(reports) < 200 and reports[-1]["version"] == 201
    for report in reports:
        assert report["diagnostics"][0]["range"]["start"]["line"] == report["version"] - 1


def test_a_waiting_change_that_proves_faulty_excuses_nothing(client):
    client.open(URI, "")
    client.send(client.change_message(URI, "bad;"), client.change_message(URI, {"no text": 1}))
    assert codes(client.diagnostics(URI, version=2)) == ["undefined-name"]


def test_a_changed_signature_reaches_a_module_that_is_not_open(client, project):
    _, main, shapes = project
    client.open(shapes, "fn draw(n: i32) {}")
    client.change(shapes, "fn draw() {}")
    assert pushes(client.settle()) == [(main, ["argument-count"])]
    client.close(shapes)
    assert pushes(client.settle()) == [(main, [])]


def test_a_buffer_overrides_the_disk_until_it_is_closed(client, project):
    _, main, shapes = project
    client.open(main, "fn main() { shapes::draw(1); }")
    client.open(shapes, "fn draw() {}")
    assert codes(client.diagnostics(main, version=1)) == ["argument-count"]
    client.close(shapes)
    assert client.diagnostics(main, version=1) == []


def test_a_script_is_wrong_only_while_it_is_imported(client, tmp_path):
    script, user = (tmp_path / "script.xe").as_uri(), (tmp_path / "user.xe").as_uri()
    assert client.open(script, "fn f() {}\nf();") == []
    client.open(user, "script::f();")
    assert codes(client.diagnostics(script)) == ["statement-in-module"]
    client.close(user)
    assert client.diagnostics(script) == []


def test_a_script_that_its_helper_names_is_judged_as_the_compiler_does(client, tmp_path):
    client.open((tmp_path / "helper.xe").as_uri(), "fn g() { script::f(); }")
    diagnostics = client.open((tmp_path / "script.xe").as_uri(), "fn f() {}\nhelper::g();")
    assert codes(diagnostics) == ["statement-in-module"]


def test_a_project_file_on_disk_and_as_a_document(client, project, tmp_path):
    manifest, main, _ = project
    write_files(tmp_path, {"xero.project.toml": 'modules = ["main.xe", "shapes.xe"]\nname = 5'})
    client.open(main, "fn main() { shapes::draw(1); }")
    [found] = client.diagnostics(manifest)
    assert (found["code"], found["range"]["start"]["line"]) == ("invalid-project", 1)
    assert client.open(manifest, 'modules = ["main.xe"]') == []
    assert codes(client.diagnostics(main)) == ["undefined-name"]
    assert "`modules`" in client.request("textDocument/hover", at(manifest, 0, 0))["contents"]["value"]


def test_polling_notices_files_that_come_change_and_go(plain_client, tmp_path):
    main, other = (tmp_path / "main.xe").as_uri(), tmp_path / "other.xe"
    assert codes(plain_client.open(main, "other::f();")) == ["undefined-name"]
    other.write_text("fn f() {}")
    assert plain_client.diagnostics(main) == []
    other.write_text("fn f() { bad; }")
    assert codes(plain_client.diagnostics(other.as_uri())) == ["undefined-name"]
    other.unlink()
    assert plain_client.diagnostics(other.as_uri()) == []
    assert codes(plain_client.diagnostics(main)) == ["undefined-name"]


def test_a_client_that_watches_files_is_asked_to_and_is_heard_at_once(fresh, project, tmp_path):
    manifest, main, _ = project
    fresh.initialize(WATCHING)
    [registration] = fresh.expect("client/registerCapability")["params"]["registrations"]
    assert {"globPattern": "**/xero.project.toml"} in registration["registerOptions"]["watchers"]
    fresh.open(main, "fn main() { shapes::draw(1); }")
    write_files(tmp_path, {"xero.project.toml": 'modules = ["main.xe"]'})
    fresh.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": manifest, "type": 2}]})
    assert pushes(fresh.settle()) == [(main, ["undefined-name"])]


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_closed_file_that_is_gone_is_cleared_and_stays_so(client, project, tmp_path, is_moved):
    _, main, _ = project
    broken, moved = tmp_path / "broken.xe", tmp_path / "moved.xe"
    broken.write_text("fn f() { bad; }")
    client.open(main, "fn main() {shapes::draw(1);}")
    client.open(broken.as_uri(), broken.read_text())
    client.settle()
    broken.rename(moved if is_moved else tmp_path / "broken.txt")
    client.close(broken.as_uri())
    client.change(main, "fn main() { shapes::draw(1); }")
    expected = [(broken.as_uri(), []), *([(moved.as_uri(), ["undefined-name"])] if is_moved else [])]
    assert sorted(pushes(client.settle())) == expected


def test_closing_a_loose_file_clears_it(client):
    client.open(URI, "bad;")
    client.close(URI)
    assert pushes(client.settle()) == [(URI, [])]
