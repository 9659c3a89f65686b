"""The language server in this process. It is given no worker, so it runs no program."""

import gc
import io
import logging
import threading
from collections import Counter
from functools import cache
from logging.handlers import BufferingHandler
from pathlib import Path
from unittest.mock import patch

from tests.fuzz.conversations import conversation, objects_in, stream_of
from tests.support.lsp_client import at, edit, lsp_range
from xero_core.backend.worker.client import WorkerError, Workers
from xero_lsp.server.main_loop import serve
from xero_lsp.server.rpc import connection
from xero_lsp.server.session import state

_HERE = "<folder>"
_URI = f"{_HERE}/main.xe"
_TEXT = 'fn twice(n: i32) -> i32 { return n * 2; }\nprintln(twice(1), "名😀");\ntest "t" { twice(x); }\n'
_PATIENCE_SECONDS = 20
_INTERNAL_ERROR = -32603

_FOLDER = {"uri": _HERE, "name": "here"}
_SETTINGS = {"lint": {"portable": True}, "runOnSave": True}
_CAPABILITIES = {
    "general": {"positionEncodings": ["utf-8"]},
    "workspace": {"configuration": True, "symbol": {"symbolKind": {"valueSet": [12]}}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "foldingRange": {"rangeLimit": 1},
        "publishDiagnostics": {"tagSupport": {"valueSet": [1]}},
        "codeAction": {"resolveSupport": {"properties": ["edit"]}},
    },
    "experimental": {"xeroLiveRun": True},
}
_INITIALIZE = {
    "processId": None,
    "rootUri": _HERE,
    "rootPath": None,
    "workspaceFolders": [_FOLDER],
    "trace": "off",
    "clientInfo": {"name": "a"},
    "initializationOptions": _SETTINGS,
    "capabilities": _CAPABILITIES,
}
_DOCUMENT, _CURSOR, _RANGE = {"textDocument": {"uri": _URI}}, at(_URI, 1, 9), lsp_range(0, 3, 0, 8)
_RANGED, _OPTIONS = {**_DOCUMENT, "range": _RANGE}, {"options": {"tabSize": 4, "insertSpaces": True}}
_ITEM = {"item": {"name": "twice", "kind": 12, "uri": _URI, "range": _RANGE, "selectionRange": _RANGE, "data": _URI}}
_DIAGNOSTIC = {"range": _RANGE, "message": "a", "code": "a", "severity": 1}
_RUN = {"uri": _URI, "args": ["a"], "stdin": "a", "optimize": False, "timeoutSeconds": 1, "runId": "a"}
_TESTS = {"tests": [{"uri": _URI, "name": "t"}], "scope": "project", "timeoutSeconds": 1, "runId": "a"}


def _request(method, params):
    return {"jsonrpc": "2.0", "id": method, "method": method, "params": params}


def _notice(method, params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def _of_document(names, params):
    return [_request(f"textDocument/{name}", params) for name in names.split()]


def _commands(names, argument):
    method = "workspace/executeCommand"
    return [_request(method, {"command": f"xero.{name}", "arguments": [argument]}) for name in names.split()]


def _opening(uri, text):
    document = {"uri": uri, "languageId": "xero", "version": 1, "text": text}
    return _notice("textDocument/didOpen", {"textDocument": document})


_START = [_request("initialize", _INITIALIZE), _notice("initialized", {}), _opening(_URI, _TEXT)]
_CHANGE = {"textDocument": {"uri": _URI, "version": 2}, "contentChanges": [{"text": _TEXT}, edit(1, 0, 1, 1, "a")]}
_ACTION = {"title": "a", "kind": "refactor", "data": {"uri": _URI, "start": 3, "end": 8, "text": "a"}}
_SEQUELS = [
    _of_document("hover definition typeDefinition implementation documentHighlight", _CURSOR),
    _of_document("completion signatureHelp", {**_CURSOR, "context": {"triggerKind": 1, "isRetrigger": False}}),
    _of_document("references", {**_CURSOR, "context": {"includeDeclaration": True}}),
    _of_document("prepareRename rename", {**_CURSOR, "newName": "double"}),
    _of_document("documentSymbol codeLens foldingRange semanticTokens/full", _DOCUMENT),
    _of_document("semanticTokens/full/delta", {**_DOCUMENT, "previousResultId": "1"}),
    _of_document("semanticTokens/range inlayHint", _RANGED),
    _of_document("formatting rangeFormatting", {**_RANGED, **_OPTIONS}),
    _of_document("selectionRange", {**_DOCUMENT, "positions": [_CURSOR["position"]]}),
    _of_document("codeAction", {**_RANGED, "context": {"diagnostics": [_DIAGNOSTIC], "only": [""], "triggerKind": 1}}),
    [_request("codeAction/resolve", _ACTION), _request("codeAction/resolve", {"title": "a", "data": None})],
    _of_document("prepareCallHierarchy", _CURSOR),
    [_request(f"callHierarchy/{side}Calls", _ITEM) for side in ("incoming", "outgoing")],
    [_request("workspace/symbol", {"query": "tw"}), _request("xero/tests", {"uri": _URI})],
    [_request("workspace/willRenameFiles", {"files": [{"oldUri": _URI, "newUri": f"{_HERE}/b.xe"}]})],
    [_notice("textDocument/didChange", _CHANGE), _notice("$/cancelRequest", {"id": "workspace/symbol"})],
    [_notice("textDocument/didSave", _DOCUMENT), _notice("textDocument/didClose", _DOCUMENT)],
    [_notice("workspace/didChangeConfiguration", {"settings": {"xero": _SETTINGS}})],
    [_notice("workspace/didChangeWatchedFiles", {"changes": [{"uri": _URI, "type": 2}]})],
    [_notice("workspace/didChangeWorkspaceFolders", {"event": {"added": [_FOLDER], "removed": [_FOLDER]}})],
    [_opening(f"{_HERE}/xero.project.toml", '[project]\nname = "a"\n')],
    [{"jsonrpc": "2.0", "id": 1, "result": [_SETTINGS]}, {"jsonrpc": "2.0", "id": 2, "error": {"code": 1}}],
    [
        *_commands("run runWithLineCounts stop", _RUN),
        _notice("xero/runInput", {"runId": "a", "text": "a", "end": True}),
    ],
    _commands("test coverage", _TESTS),
    _commands("explain emitIr optimizerNotes", {"uri": _URI, "code": "no-effect", "format": "asm", "optimize": True}),
]
SEEDS = [conversation(*_START, *sequel) for sequel in _SEQUELS]
_LAST = [
    _request("initialize", {"processId": None, "capabilities": {}}),
    _opening("untitled:last", "println(1);"),
    {**_request("textDocument/hover", at("untitled:last", 0, 0)), "id": "last"},
]


def server(data, folder):
    """Every request is answered, none with an internal error, and no exception is logged. Gives what it has sent."""
    if b'"exit"' in data or b'"shutdown"' in data:
        return []
    stream = stream_of(data.replace(_HERE.encode(), Path(folder).as_uri().encode()), _LAST)
    client, log = _Client(stream), BufferingHandler(1 << 20)
    with (
        patch.object(logging.root, "handlers", [log]),
        patch.object(connection, "make_converter", _one_converter),
        patch.object(gc, "freeze", lambda: None),
        patch.object(state, "watch_process", lambda *_: None),
        patch.multiple(Workers, warm_up=lambda _: None, _spawn=_refuse_to_spawn),
    ):
        serve(client.lines, client, None)
    gc.collect(1)  # The server has turned the schedule off, and a full collection would be slow.
    for record in log.buffer:
        if record.exc_info and record.exc_info[1]:
            raise record.exc_info[1]
    assert not client.awaited, client.awaited
    assert all(one.get("error", {}).get("code") != _INTERNAL_ERROR for one in client.received)
    [last] = [one for one in client.received if one.get("id") == "last"]
    assert "println" in str(last["result"])
    return client.received


_one_converter = cache(connection.make_converter)
"""Making one takes longer than all the rest."""


async def _refuse_to_spawn(*_):
    raise WorkerError("the fuzzer runs no program")


class _Client:
    """The server writes to it, and reads its `lines`, which end when every request has been answered."""

    def __init__(self, stream):
        requests = [one for one in objects_in(stream) if "method" in one and not one.keys() & {"result", "error"}]
        self.awaited = Counter(one["id"] for one in requests if isinstance(one.get("id"), int | str))
        self.received = []
        self.lines = _Lines(stream)

    def write(self, data):
        [message] = objects_in(data)
        self.received.append(message)
        if "method" not in message:
            self.awaited -= Counter([message["id"]])
        if not self.awaited:
            self.lines.may_end.set()

    def flush(self):
        pass


class _Lines(io.BytesIO):
    def __init__(self, stream):
        super().__init__(stream)
        self.may_end = threading.Event()

    def __iter__(self):
        yield from iter(self.readline, b"")
        self.may_end.wait(_PATIENCE_SECONDS)
