"""What the user waits for goes first. Messages sent in one write are all waiting when the server takes the first."""

import sys

import pytest

from tests.support.lsp_client import LspClient, ResponseError, at, codes, edit, is_push

URI = "untitled:large"
DOCUMENT = {"textDocument": {"uri": URI}}
CONTENT_MODIFIED = -32801


def functions(count):
    return "fn leaf(_n: i32) {}\n" + "".join(f"fn f{n}() {{ leaf({n}); }}\n" for n in range(count))


def request(request_id, method, params):
    return {"id": request_id, "method": f"textDocument/{method}", "params": params}


def behind_a_long_check(client, *messages):
    """An edit that re-checks every caller keeps the server busy until all the messages have arrived."""
    client.send(client.change_message(URI, edit(0, 12, 0, 15, "i64")), *messages)


def test_a_request_is_answered_during_a_long_check_which_then_ends(client):
    client.open(URI, functions(3_000) + "nowhere();")
    behind_a_long_check(client, request("hover", "hover", at(URI, 1, 11)))
    first = client.expect(lambda message: is_push(message) or message.get("id") == "hover")
    assert "fn leaf(_n: i64)" in str(first["result"])
    assert codes(client.diagnostics(URI, version=2)) == ["undefined-name"]


def test_hover_overtakes_what_only_decorates(client):
    client.open(URI, functions(3_000))
    behind_a_long_check(
        client, request("outline", "documentSymbol", DOCUMENT), request("hover", "hover", at(URI, 1, 11))
    )
    assert client.expect(lambda message: message.get("id") in ("outline", "hover"))["id"] == "hover"
    assert len(client.result("outline")) == 3_001


@pytest.mark.parametrize("method", ["documentSymbol", "foldingRange", "semanticTokens/full"])
def test_a_survey_of_a_large_document_gives_way_to_a_waiting_edit(client, method):
    client.open(URI, functions(3_000))
    first = client.change_message(URI, edit(0, 12, 0, 15, "i64"))
    client.send(first, request("survey", method, DOCUMENT), client.change_message(URI, edit(0, 0, 0, 0, " ")))
    with pytest.raises(ResponseError) as refusal:
        client.result("survey")
    assert refusal.value.code == CONTENT_MODIFIED
    assert client.diagnostics(URI, version=3) == []


def test_a_survey_of_a_small_document_is_always_answered(client):
    client.open(URI, functions(3))
    client.send(request("survey", "documentSymbol", DOCUMENT), client.change_message(URI, ""))
    assert len(client.result("survey")) == 4


def test_a_long_check_shows_its_progress():
    with LspClient() as client:
        client.answers["window/workDoneProgress/create"] = None
        client.initialize({"window": {"workDoneProgress": True}})
        client.open(URI, functions(20_000))
        steps = [message["params"]["value"] for message in client.unread if message.get("method") == "$/progress"]
    assert [steps[0]["kind"], steps[1]["kind"], steps[-1]["kind"]] == ["begin", "report", "end"]
    percentages = [step["percentage"] for step in steps[:-1]]
    assert percentages == sorted(set(percentages))


IMPATIENT_SERVER = """
from xero_lsp.cli import main
from xero_lsp.server.session import progress
progress._SECONDS_BEFORE_SHOWING = 0
main()
"""


def test_a_wait_for_a_worker_shows_progress_which_ends_before_the_program_does(tmp_path, monkeypatch):
    def steps():
        found = [client.expect("$/progress")["params"]["value"]]
        while found[-1]["kind"] != "end":
            found.append(client.expect("$/progress")["params"]["value"])
        return found

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with LspClient(command=[sys.executable, "-c", IMPATIENT_SERVER]) as client:
        client.answers["window/workDoneProgress/create"] = None
        client.initialize({"window": {"workDoneProgress": True}})
        client.open(URI, "while (true) {}")
        run = client.start_command("xero.run", uri=URI)
        shown = steps()
        assert (shown[0]["title"], shown[-2]["percentage"]) == ("Compiling", 100)
        client.command("xero.stop", uri=URI)
        assert client.result(run)["exitCode"] is None

        client.command("xero.emitIr", uri=URI)
        assert steps() == [{"kind": "begin", "title": "Generating IR"}, {"kind": "end"}]


def test_no_progress_is_sent_on_a_token_that_the_client_refused():
    with LspClient() as client:
        client.initialize({"window": {"workDoneProgress": True}})
        opened = {"uri": URI, "languageId": "xero", "version": 1, "text": functions(20_000)}
        client.notify("textDocument/didOpen", {"textDocument": opened})
        creation = client.expect("window/workDoneProgress/create")
        client.send({"id": creation["id"], "error": {"code": -32603, "message": "no room"}})
        assert client.diagnostics(URI, version=1) == []
        assert [message for message in client.settle() if message.get("method") == "$/progress"] == []
