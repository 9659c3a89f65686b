"""A client of `xero-dap`. A program's lines are named by comments such as `# <first>`."""

import json
import re
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from textwrap import dedent

from tests.support.commands import TIMEOUT_SECONDS, write_files
from xero_lsp.framing import framed, read_bodies


class Failed(Exception):
    """A request's response was a failure."""


class Debugger:
    def __init__(self, command=(sys.executable, "-P", "-m", "xero_dap"), **client):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.events = []
        """All so far."""
        self._unseen = []
        self._messages = SimpleQueue()
        self._numbers = count(1)
        threading.Thread(target=self._read, daemon=True).start()
        self.capabilities = self.ask("initialize", adapterID="xero", **client)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            assert self.process.wait(5) == 0
        finally:
            self.process.kill()

    def send(self, command, **arguments):
        number = next(self._numbers)
        request = {"seq": number, "type": "request", "command": command, "arguments": arguments}
        self.process.stdin.write(framed(json.dumps(request).encode()))
        self.process.stdin.flush()
        return number

    def response(self, command, **arguments):
        number = self.send(command, **arguments)
        while (message := self._next()).get("request_seq") != number:
            pass
        return message

    def ask(self, command, **arguments):
        response = self.response(command, **arguments)
        if not response["success"]:
            raise Failed(response["message"])
        return response.get("body")

    def wait_for(self, *names):
        """The body of the next such event, with its name as `event`."""
        while True:
            while self._unseen:
                if (event := self._unseen.pop(0))["event"] in names:
                    return {"event": event["event"], **event.get("body", {})}
            self._next()

    def launch(self, source, name="main.xe", **arguments):
        """Save the program in the current folder, and launch it. It starts at `start`."""
        source = dedent(source).lstrip("\n")
        write_files(".", {name: source})
        self.path = str(Path(name).absolute())
        lines = enumerate(source.split("\n"), 1)
        self.lines = {label: number for number, line in lines for label in re.findall(r"# <(\w+)>", line)}
        self.ask("launch", **{"program": self.path, **arguments})
        return self

    def break_at(self, *labels, **details):
        breakpoints = [{"line": self.lines.get(label, label), **details} for label in labels]
        return self.ask("setBreakpoints", source={"path": self.path}, breakpoints=breakpoints)["breakpoints"]

    def start(self):
        return self.move("configurationDone")

    def move(self, command, **arguments):
        """Why and where it stops, as `"step first"` or `"step 7"`; or else `"exit 0"`."""
        self.ask(command, threadId=1, **arguments)
        return self.stop()

    def stop(self):
        event = self.wait_for("stopped", "exited")
        if event["event"] == "exited":
            return f"exit {event['exitCode']}"
        line = self.frames(levels=1)[0]["line"]
        return f"{event['reason']} {next((label for label, at in self.lines.items() if at == line), line)}"

    def frames(self, **paging):
        return self.ask("stackTrace", threadId=1, **paging)["stackFrames"]

    def scope(self, index=0, depth=0):
        frame = self.frames(startFrame=depth, levels=1)[0]
        return self.ask("scopes", frameId=frame["id"])["scopes"][index]

    def children(self, whole, **paging):
        variables = self.ask("variables", variablesReference=whole["variablesReference"], **paging)["variables"]
        return {variable["name"]: variable for variable in variables}

    def values(self, whole):
        return {name: variable["value"] for name, variable in self.children(whole).items()}

    def locals(self, depth=0):
        return self.values(self.scope(0, depth))

    def globals(self):
        return self.values(self.scope(1))

    def evaluated(self, expression, context="watch", depth=0):
        frame = self.frames(startFrame=depth, levels=1)[0]
        return self.ask("evaluate", expression=expression, frameId=frame["id"], context=context)

    def evaluate(self, *arguments, **details):
        return self.evaluated(*arguments, **details)["result"]

    def set(self, whole, name, value):
        return self.ask("setVariable", variablesReference=whole["variablesReference"], name=name, value=value)["value"]

    def watch(self, *paths):
        ids = [self.ask("dataBreakpointInfo", name=path)["dataId"] for path in paths]
        return self.ask("setDataBreakpoints", breakpoints=[{"dataId": one} for one in ids])["breakpoints"]

    def output(self, category="stdout"):
        bodies = [event["body"] for event in self.events if event["event"] == "output"]
        return "".join([body["output"] for body in bodies if body["category"] == category])

    def _next(self):
        message = self._messages.get(timeout=TIMEOUT_SECONDS)
        assert message is not None, "the adapter has ended"
        assert "internal error" not in str(message), message
        if message["type"] == "event":
            self.events.append(message)
            self._unseen.append(message)
        return message

    def _read(self):
        with self.process.stdout as output:
            for body in read_bodies(output):
                self._messages.put(json.loads(body))
        self._messages.put(None)
