import json
import sys

import pytest

from tests.support.commands import run_command
from tests.support.lsp_client import XERO_LSP, LspClient, ResponseError, at, codes, framed, lsp_range
from xero_core.version import VERSION

URI = "untitled:protocol"
AT_THE_START = {"textDocument": {"uri": URI}, "range": lsp_range(0, 0, 0, 0)}
HOVER = "textDocument/hover"


def error_code(client, method, params=None):
    with pytest.raises(ResponseError) as raised:
        client.request(method, params)
    return raised.value.code


def test_life_cycle(fresh):
    assert error_code(fresh, HOVER, at(URI, 0, 0)) == -32002
    assert error_code(fresh, "shutdown") == -32002
    assert error_code(fresh, "initialize", {"capabilities": 5}) == -32602
    capabilities = fresh.initialize()
    assert capabilities["textDocumentSync"]["change"] == 2
    assert set(capabilities["executeCommandProvider"]["commands"]) >= {"xero.run", "xero.stop", "xero.emitIr"}
    assert "diagnosticProvider" not in capabilities
    assert error_code(fresh, "initialize", {"capabilities": {}}) == -32600
    assert fresh.request("shutdown") is None
    assert error_code(fresh, HOVER, at(URI, 0, 0)) == -32600
    fresh.notify("exit")
    assert fresh.process.wait(30) == 0
    assert fresh.log == ""


def test_exit_without_shutdown(fresh):
    fresh.initialize()
    fresh.notify("exit")
    assert fresh.process.wait(30) == 1


def test_messages_before_the_end_of_input_are_answered():
    messages = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}}, {"id": 2, "method": "shutdown"}]
    with LspClient("--stdio", "--clientProcessId=0", "--unheard-of") as client:
        client.send(*messages, {"method": "exit"})
        client.process.stdin.close()
        assert client.result(2) is None
        assert client.process.wait(30) == 0


def test_version():
    assert run_command([*XERO_LSP, "--version"]).stdout == f"xero-lsp {VERSION}\n"


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/nonsense", {}, -32601),
        ("$/nonsense", None, -32601),
        ("textDocument/moniker", {"wrong": 1}, -32601),
        ("textDocument/didSave", {"textDocument": {"uri": URI}}, -32601),
        (HOVER, None, -32602),
        (HOVER, [1], -32602),
        (HOVER, {"textDocument": {"uri": URI}}, -32602),
        (HOVER, at(None, 0, 0), -32602),
        (HOVER, at(URI, "first", 0), -32602),
        (HOVER, at(URI, -1, 0), -32602),
        *[
            ("textDocument/codeAction", {**AT_THE_START, "context": {"diagnostics": [], **wrong}}, -32602)
            for wrong in ({"only": [1]}, {"only": [[]]}, {"triggerKind": {}})
        ],
        ("workspace/executeCommand", {"command": "xero.nonsense", "arguments": [{}]}, -32602),
        ("workspace/executeCommand", {"command": "xero.run", "arguments": [{}]}, -32602),
        ("workspace/executeCommand", {"command": "xero.run", "arguments": [URI]}, -32602),
    ],
)
def test_faulty_request(client, method, params, code):
    assert error_code(client, method, params) == code


@pytest.mark.parametrize(
    ("data", "request_id", "code"),
    [
        (framed(b'{"jsonrpc": "2.0", "id": 1,'), None, -32700),
        (framed(b'"\xff"'), None, -32700),
        (framed(b"[" * 200_000), None, -32700),
        (framed(b""), None, -32700),
        (b"Content-Length: many\r\n\r\n", None, -32700),
        (framed(b"[]"), None, -32600),
        (framed(b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}'), None, -32600),
        (framed(b'{"jsonrpc": "2.0", "id": "a", "method": 5}'), "a", -32600),
        (framed(b'{"id": "a", "method": "shutdown"}'), "a", -32600),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_broken_message(client, data, request_id, code):
    client.write(data)
    [reply] = client.settle()
    assert (reply["id"], reply["error"]["code"]) == (request_id, code)


def test_headers_in_any_case_and_order(client):
    body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": HOVER, "params": at(URI, 0, 0)}, ensure_ascii=False)
    client.write(b"Content-Type: application/json\r\ncontent-length:%d\r\n\r\n%s" % (len(body) + 1, body.encode()))
    assert client.result("é") is None


def test_faulty_notifications_and_stray_responses_get_no_reply(client):
    client.notify("nonsense", {"jsonrpc": "2.0"})
    client.notify("textDocument/didOpen", {"textDocument": 5})
    client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
    client.notify("textDocument/didChange", {"textDocument": {"uri": URI, "version": 2}, "contentChanges": []})
    client.notify("$/cancelRequest", {"id": "never sent"})
    client.notify("$/cancelRequest", {"id": []})
    client.notify("shutdown")
    client.send({"id": "never asked", "result": None}, {"id": None, "error": {"code": 1, "message": ""}})
    assert client.settle() == []


def test_a_request_that_is_cancelled_while_it_waits(client):
    client.open(URI, "")
    slow_change = client.change_message(URI, "println(1 + 2);\n" * 5000)
    cancellation = {"method": "$/cancelRequest", "params": {"id": "late"}}
    client.send(slow_change, {"id": "late", "method": HOVER, "params": at(URI, 0, 0)}, cancellation)
    with pytest.raises(ResponseError) as raised:
        client.result("late")
    assert raised.value.code == -32800


def test_unknown_values_in_capabilities(connect):
    client = connect(
        {
            "general": {"positionEncodings": ["utf-7", "utf-32"]},
            "workspace": {"symbol": {"symbolKind": {"valueSet": [1, 99]}}, "workspaceEdit": {"failureHandling": "new"}},
            "textDocument": {
                "hover": {"contentFormat": ["asciidoc", "markdown"]},
                "publishDiagnostics": {"tagSupport": {"valueSet": [1, 7]}},
                "completion": {"completionItemKind": {"valueSet": [1, 99]}, "insertTextMode": 9},
                "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["new"]}}},
                "unheardOf": {},
            },
        }
    )
    client.open(URI, "println(1);")
    assert client.encoding == "utf-32"
    assert client.request(HOVER, at(URI, 0, 0))["contents"]["kind"] == "markdown"


def test_a_refused_initialize_can_be_sent_again(fresh):
    capabilities = {"general": {"positionEncodings": [[]]}}
    assert error_code(fresh, "initialize", {"processId": None, "capabilities": capabilities}) == -32602
    assert fresh.initialize()["hoverProvider"]


FAULTY_SERVER = """
import os
from xero_core.workspace import Workspace
from xero_lsp.cli import main
from xero_lsp.ide import hover

def fail(*_):
    os.write(1, b"stray output")
    raise RuntimeError("planted")

check = Workspace.check
Workspace.check = lambda self, file, **options: fail() if file == "untitled:bad" else check(self, file, **options)
hover.hover_at = fail
main()
"""


def test_an_exception_is_logged_and_stops_nothing():
    with LspClient(command=[sys.executable, "-c", FAULTY_SERVER]) as client:
        client.initialize()
        client.open("untitled:bad", "")
        assert "failed to check" in client.expect("window/showMessage")["params"]["message"]
        assert codes(client.open(URI, "println(x);")) == ["undefined-name"]
        assert error_code(client, HOVER, at(URI, 0, 0)) == -32603
        assert client.request("textDocument/definition", at(URI, 0, 0))
        assert "RuntimeError: planted" in client.log and "stray output" in client.log
