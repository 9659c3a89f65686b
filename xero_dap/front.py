"""The adapter's own process. It numbers the messages, and starts, restarts and ends the child that answers them."""

from __future__ import annotations

import json
import threading
from contextlib import suppress
from typing import BinaryIO

from xero_dap.child import Child
from xero_dap.messages import FIRST_ID, Message, event, failure, success
from xero_lsp.framing import framed, read_bodies

_CAPABILITIES = (
    "ConfigurationDoneRequest", "ConditionalBreakpoints", "HitConditionalBreakpoints", "LogPoints",
    "FunctionBreakpoints", "DataBreakpoints", "StepBack", "SetVariable", "EvaluateForHovers", "CompletionsRequest",
    "ExceptionInfoRequest", "RestartRequest", "TerminateRequest", "DelayedStackTraceLoading", "ClipboardContext",
)  # fmt: skip
_REPEATED_ON_RESTART = ("launch", "setBreakpoints", "setFunctionBreakpoints", "setDataBreakpoints")
_QUIET = "quiet"
"""Marks a request that the client did not make, and whose response is dropped."""


class Front:
    def __init__(self, reader: BinaryIO, writer: BinaryIO) -> None:
        self._reader, self._writer = reader, writer
        self._lock = threading.RLock()
        self._sequence = 0
        self._setup: dict[object, Message] = {}
        """The requests that a new child must be given, to be where the last one started from."""
        self._next_id = 1
        """Breakpoints are numbered here, so that they keep their ids in a new child."""
        self._unanswered: list[Message] = []
        self._has_terminated = False
        self._child: Child | None = Child(self._on_message)

    def serve(self) -> Message | None:
        """Until the input ends, or brings a `disconnect`, which is given."""
        for body in read_bodies(self._reader):
            request = _decoded(body)
            if request is None:
                self._send(failure({}, "this is no request: it must be a JSON object with a `command`"))
            elif request["command"] == "disconnect":
                return request
            else:
                self._take(request)
        return None

    def leave(self, disconnect: Message | None) -> None:
        self._end_child()
        if disconnect:
            self._send(success(disconnect))

    def _end_child(self) -> None:
        # Without the lock, which is held for good if the client has stopped reading.
        child, self._child = self._child, None
        if child:
            child.end()
        self._fail_unanswered()

    def _take(self, request: Message) -> None:
        command, arguments = request["command"], request.get("arguments")
        arguments = arguments if isinstance(arguments, dict) else {}
        if command == "initialize":
            self._setup[command] = request
            self._pass_on({**request, _QUIET: True})
            capabilities = {f"supports{name}": True for name in _CAPABILITIES}
            self._send(success(request, {**capabilities, "completionTriggerCharacters": [".", ":"]}))
            self._send(event("initialized"))
        elif command == "terminate":
            self._end_child()
            self._send(success(request))
            self._terminate()
        elif command == "restart":
            self._restart(request, arguments.get("arguments"))
        else:
            if isinstance(listed := arguments.get("breakpoints") or arguments.get("lines"), list):
                request = {**request, "arguments": {**arguments, FIRST_ID: self._next_id}}
                self._next_id += len(listed)
            if command in _REPEATED_ON_RESTART:
                source = arguments.get("source")
                self._setup[command, repr(source.get("path")) if isinstance(source, dict) else ""] = request
            self._pass_on(request)

    def _restart(self, request: Message, arguments: object) -> None:
        launch = self._setup.get(("launch", ""))
        if launch is None:
            self._send(failure(request, "nothing has been launched"))
            return
        launch = self._setup["launch", ""] = {**launch, "arguments": arguments} if arguments else launch
        self._end_child()
        self._child, self._has_terminated = Child(self._on_message), False
        for earlier in self._setup.values():
            if earlier is not launch:
                self._pass_on({**earlier, _QUIET: True})
        self._pass_on({**request, "arguments": launch.get("arguments")})
        self._pass_on({"command": "configurationDone", _QUIET: True})

    def _pass_on(self, request: Message) -> None:
        with self._lock:
            child = self._child
            if _QUIET not in request:
                self._unanswered.append(request)
        if child:
            child.send({**request, "seq": None} if _QUIET in request else request)
        else:
            self._fail_unanswered()

    def _on_message(self, child: Child, message: Message | None) -> None:
        """It comes from another thread. None says that the child has ended."""
        if message is None:
            status, description = child.outcome()
        with self._lock:
            if child is not self._child:
                return
            if message is None:
                self._child = None
                self._fail_unanswered(f"the program {description}")
                if not self._has_terminated:
                    self._send(event("output", category="console", output=f"The program {description}.\n"))
                    self._send(event("exited", exitCode=status))
                self._terminate()
            elif message["type"] == "response":
                if message["request_seq"] is not None:
                    self._unanswered = [one for one in self._unanswered if one["seq"] != message["request_seq"]]
                    self._send(message)
            elif message["event"] == "terminated":
                self._terminate()
            else:
                self._send(message)

    def _terminate(self) -> None:
        with self._lock:
            if not self._has_terminated:
                self._send(event("terminated"))
            self._has_terminated = True

    def _fail_unanswered(self, why: str = "the program has ended") -> None:
        with self._lock:
            unanswered, self._unanswered = self._unanswered, []
            for request in unanswered:
                self._send(failure(request, why))

    def _send(self, message: Message) -> None:
        # If the client has gone, its end of the input follows.
        with self._lock, suppress(OSError):
            self._sequence += 1
            self._writer.write(framed(json.dumps({"seq": self._sequence, **message}).encode()))
            self._writer.flush()


def _decoded(body: bytes) -> Message | None:
    with suppress(ValueError, RecursionError):
        message = json.loads(body)
        if isinstance(message, dict) and isinstance(message.get("command"), str):
            number = message.get("seq")
            return {
                "seq": number if type(number) is int else 0,
                "command": message["command"],
                "arguments": message.get("arguments"),
            }
    return None
