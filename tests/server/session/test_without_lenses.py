"""Running from a client that has no lenses, such as Helix."""

from pathlib import Path

import pytest

from tests.support.hints import code_actions
from tests.support.lsp_client import ResponseError, at
from xero_lsp.server.convert.uris import file_of

URI = "untitled:run"
INVOKED, AUTOMATIC = 1, 2
OPENS_DOCUMENTS = {"window": {"showDocument": {"support": True}}}
HAS_LENSES = {"textDocument": {"codeLens": {}}}
SHOW_DOCUMENT = "window/showDocument"


def runs_offered(client, **context):
    return [action for action in code_actions(client, URI, 0, **context) if action["kind"] == "source.run"]


def without_argument(client, command="xero.run", **params):
    return client.request("workspace/executeCommand", {"command": command, **params})


def shown(client):
    """The message, and the file if there is one."""
    said = {each.get("method"): each.get("params") for each in client.settle()}
    file = Path(file_of(said[SHOW_DOCUMENT]["uri"])) if SHOW_DOCUMENT in said else None
    return said["window/showMessage"]["message"], file


@pytest.mark.parametrize(
    "context", [{}, {"triggerKind": INVOKED}, {"only": ["source"]}, {"only": ["source.run"], "triggerKind": INVOKED}]
)
def test_the_action_runs_the_document(plain_client, context):
    plain_client.open(URI, "println(1);")
    action, counting = runs_offered(plain_client, **context)
    assert counting["title"] == "Run with line counts"
    command = {key: action["command"][key] for key in ("command", "arguments")}
    assert (action["title"], plain_client.request("workspace/executeCommand", command)["stdout"]) == ("Run", "1\n")


@pytest.mark.parametrize(
    "context",
    [
        *({"only": [kind], "triggerKind": AUTOMATIC} for kind in ("", "source", "source.run", "source.fixAll")),
        *({"only": [kind]} for kind in ("source.fixAll", "source.organizeImports", "quickfix")),
        {"triggerKind": AUTOMATIC},
    ],
)
def test_saving_and_moving_the_cursor_are_offered_no_run(plain_client, context):
    plain_client.open(URI, "println(1);")
    assert runs_offered(plain_client, **context) == []


def test_there_is_no_action_without_an_entry_point(plain_client):
    plain_client.open(URI, "fn f() {}")
    assert runs_offered(plain_client, only=["source"]) == []


def test_stop_is_offered_during_a_run(plain_client):
    plain_client.open(URI, "while (true) {}")
    run = plain_client.start_command("xero.run", uri=URI)
    offered = [action["command"]["command"] for action in runs_offered(plain_client)]
    assert offered == ["xero.run", "xero.stop", "xero.runWithLineCounts"]
    without_argument(plain_client, "xero.stop")
    assert plain_client.result(run)["exitCode"] is None
    assert len(runs_offered(plain_client)) == 2


def test_a_command_without_an_argument_acts_on_the_latest_document(fresh, tmp_path):
    fresh.initialize()
    with pytest.raises(ResponseError, match="no document"):
        without_argument(fresh)
    fresh.open("untitled:a", "print(1);")
    fresh.open("untitled:b", "print(2);")
    assert without_argument(fresh)["stdout"] == "2"
    fresh.change("untitled:a", "print(3);")
    assert without_argument(fresh, arguments=[])["stdout"] == "3"
    fresh.request("textDocument/hover", at("untitled:b", 0, 0))
    assert without_argument(fresh, arguments=None)["stdout"] == "2"
    fresh.close("untitled:b")
    assert without_argument(fresh)["stdout"] == "3"
    assert "define" in without_argument(fresh, "xero.emitIr")["text"]
    (tmp_path / "c.xe").write_text("print(4);")
    fresh.request("textDocument/hover", at((tmp_path / "c.xe").as_uri(), 0, 0))
    assert without_argument(fresh)["stdout"] == "4"


def test_looking_for_changed_imports_does_not_change_the_latest_document(fresh, tmp_path):
    fresh.initialize({"workspace": {"inlayHint": {"refreshSupport": True}}})
    first, second = (tmp_path / "a.xe").as_uri(), (tmp_path / "b.xe").as_uri()
    fresh.open(first, "print(1);")
    fresh.open(second, "print(2);")
    fresh.change(first, "print(xero::math::max(3, 0));")
    fresh.expect("workspace/inlayHint/refresh")
    assert without_argument(fresh)["stdout"] == "3"


def test_helix_gets_lines_marked_in_the_message_and_kept_in_a_file(fresh):
    fresh.initialize(clientInfo={"name": "helix"})
    fresh.open(URI, 'println("hello");')
    without_argument(fresh)
    assert shown(fresh) == (f"{URI} finished ⏎ hello", None)

    fresh.change(URI, 'println("# 一\\t[a](b)"); println(); println("二"); panic("no");')
    fresh.command("xero.run", uri=URI)
    message, first = shown(fresh)
    assert message.startswith(f"{URI} ended with status 101 ⏎ # 一 [a](b) ⏎  ⏎ 二 ⏎ ")
    lines = first.read_text(encoding="utf-8").splitlines()
    assert lines[1:4] == ["# 一\t[a](b)", "", "二"] and "runtime error[panic]: no" in lines[4]

    fresh.change(URI, "println(missing);")
    fresh.command("xero.run", uri=URI)
    _, second = shown(fresh)
    assert second != first and "1 | println(missing);\n" in second.read_text(encoding="utf-8")

    fresh.request("shutdown")
    fresh.notify("exit")
    assert fresh.process.wait() == 0 and not second.parent.exists()


@pytest.mark.parametrize(
    ("capabilities", "lines", "has_file"),
    [
        ({}, 1000, False),
        (OPENS_DOCUMENTS, 2, True),
        (OPENS_DOCUMENTS | HAS_LENSES, 2, False),
        (OPENS_DOCUMENTS | HAS_LENSES, 1000, True),
    ],
)
def test_other_clients_get_lines_in_the_message_and_a_file_if_they_need_one(fresh, capabilities, lines, has_file):
    fresh.initialize(capabilities)
    fresh.open(URI, f"for (i in 0..{lines}) {{ println(i); }}")
    output = without_argument(fresh)["stdout"]
    message, file = shown(fresh)
    assert message.startswith(f"{URI} finished\n0\n1")
    assert (file and file.read_text(encoding="utf-8")) == (f"{URI} finished\n{output}" if has_file else None)
    fresh.request("shutdown")
    fresh.notify("exit")
    assert fresh.process.wait() == 0
