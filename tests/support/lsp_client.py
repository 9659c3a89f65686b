"""A client that drives a real `xero-lsp` process over its pipes. Messages are plain JSON.

with LspClient() as client:
    client.initialize()
    assert client.open("untitled:a", "println(1);") == []
    client.request("textDocument/hover", at("untitled:a", 0, 0))
"""

import itertools
import json
import os
import queue
import tempfile
import threading
import time

from tests.support import processes
from tests.support.processes import XERO_LSP
from xero_core.source import Source

TIMEOUT_SECONDS = 30


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(error)
        self.code = error["code"]
        self.message = error["message"]


class LspClient:
    def __init__(self, *arguments, command=XERO_LSP, cwd=None):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = processes.start([*command, *arguments], cwd, stderr=self._log)
        self.encoding = "utf-16"
        self.answers = {"client/registerCapability": None, "workspace/codeLens/refresh": None}
        """Results for the server's requests, by method. Other requests are left for the test to answer."""
        self.unread = []
        """What has arrived and has not been taken by `expect`."""
        self.versions = {}
        """Of each open document, by URI."""
        self._ids = itertools.count(1)
        self._arrivals = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        # Opened again, so as not to move the server's position. Windows allows that only with the same flag.
        with open(os.open(self._log.name, os.O_RDONLY | getattr(os, "O_TEMPORARY", 0)), "rb") as log:
            return log.read(1 << 20).decode(errors="replace")

    def initialize(self, capabilities=None, **params):
        result = self.request("initialize", {"processId": None, "capabilities": capabilities or {}, **params})
        self.encoding = result["capabilities"].get("positionEncoding", self.encoding)
        self.notify("initialized", {})
        return result["capabilities"]

    # Messages

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *messages):
        """In one write, so that they arrive together."""
        self.write(b"".join(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()) for message in messages))

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def start(self, method, params=None):
        """Send a request, and give its id for `result`."""
        request_id = next(self._ids)
        self.send({"id": request_id, "method": method, "params": params})
        return request_id

    def result(self, request_id):
        response = self.expect(lambda message: "method" not in message and message["id"] == request_id)
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def request(self, method, params=None):
        return self.result(self.start(method, params))

    def start_command(self, command, **argument):
        return self.start("workspace/executeCommand", {"command": command, "arguments": [argument]})

    def command(self, command, **argument):
        return self.result(self.start_command(command, **argument))

    def expect(self, wanted):
        """Take the first message for which `wanted` holds, waiting for it if need be. A string is a method."""
        matches = wanted if callable(wanted) else lambda message: message.get("method") == wanted
        deadline = time.monotonic() + TIMEOUT_SECONDS
        index = 0
        while True:
            if index == len(self.unread):
                self._receive(deadline)
            if matches(self.unread[index]):
                return self.unread.pop(index)
            index += 1

    def settle(self):
        """Wait until the server has dealt with all that was sent, and take what it has said."""
        self.request("textDocument/definition", at("untitled:never-opened", 0, 0))
        messages, self.unread = self.unread, []
        return messages

    # Documents

    def open(self, uri, text):
        """Gives the document's diagnostics, as `change` does."""
        self.versions[uri] = 1
        self.notify(
            "textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "xero", "version": 1, "text": text}}
        )
        return self.diagnostics(uri, version=1)

    def change(self, uri, *changes):
        self.send(self.change_message(uri, *changes))
        return self.diagnostics(uri, version=self.versions[uri])

    def change_message(self, uri, *changes):
        """A change is the whole new text, or an `edit`."""
        self.versions[uri] += 1
        params = {
            "textDocument": {"uri": uri, "version": self.versions[uri]},
            "contentChanges": [{"text": change} if isinstance(change, str) else change for change in changes],
        }
        return {"method": "textDocument/didChange", "params": params}

    def close(self, uri):
        del self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri, version=None):
        """Those of the next push for `uri`, or for that version of it."""

        def is_wanted(message):
            return (
                is_push(message)
                and message["params"]["uri"] == uri
                and version in (None, message["params"].get("version"))
            )

        return self.expect(is_wanted)["params"]["diagnostics"]

    def open_fixture(self, fixture):
        """Opens the file that has the cursor, and gives the parameters of a request there."""
        text = fixture.texts[fixture.path]
        self.open(fixture.path.as_uri(), text)
        return {"textDocument": {"uri": fixture.path.as_uri()}, "position": self.position(text, fixture.offset or 0)}

    def locations(self, fixture):
        """The fixture's marked ranges, as the server should write them."""
        return [
            {"uri": path.as_uri(), "range": self.range(fixture.texts[path], start, end)}
            for path, start, end, _ in fixture.marks
        ]

    def position(self, text, offset):
        line, column = Source("", text).line_and_column(offset)
        codec, unit = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[self.encoding]
        return {"line": line, "character": len(text[offset - column : offset].encode(codec)) // unit}

    def range(self, text, start, end):
        return {"start": self.position(text, start), "end": self.position(text, end)}

    def _receive(self, deadline):
        try:
            message = self._arrivals.get(timeout=max(0, deadline - time.monotonic()))
        except queue.Empty:
            raise AssertionError(f"no such message among {self.unread!s:.2000}\n{self.log}") from None
        if message is None:
            self._arrivals.put(None)
            raise AssertionError(f"the server has ended\n{self.log}")
        if "id" in message and message.get("method") in self.answers:
            self.send({"id": message["id"], "result": self.answers[message["method"]]})
        self.unread.append(message)

    def _read(self):
        stream = self.process.stdout
        try:
            while line := stream.readline():
                length = int(line.removeprefix(b"Content-Length:"))
                while stream.readline().strip():
                    pass
                self._arrivals.put(json.loads(stream.read(length)))
        finally:
            self._arrivals.put(None)


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def at(uri, line, character):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


def lsp_range(start_line, start_character, end_line, end_character):
    return {
        "start": {"line": start_line, "character": start_character},
        "end": {"line": end_line, "character": end_character},
    }


def edit(start_line, start_character, end_line, end_character, text):
    return {"range": lsp_range(start_line, start_character, end_line, end_character), "text": text}


def is_push(message):
    return message.get("method") == "textDocument/publishDiagnostics"


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]
