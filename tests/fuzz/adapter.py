"""The debug adapter, with its front and its child in this process, which it takes over.

Only `PROGRAM` and the `EXPRESSIONS` ever run. Anything else that is launched is compiled, and then refused.
"""

import gc
import io
import marshal
import os
from collections import Counter, deque
from contextlib import chdir, contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tests.fuzz.conversations import conversation, objects_in, stream_of
from xero_core.debugger.errors import Refused
from xero_core.debugger.expressions import Expressions
from xero_core.debugger.program import DebuggedProgram
from xero_core.debugger.session import Session
from xero_core.debugger.travel import finish
from xero_dap import front, launching
from xero_dap.adapter import Adapter

PROGRAM = """\
total := 0;
fn add(n: i32, parts: array[=i32=]) {
    named := ["a": (n, "名")];
    total += parts[0] + named["a"].0;
}
for (i in 0..3) add(i, [1, 2]);
use xero::io::read_line;
println(read_line());
println([1][total]);
"""
EXPRESSIONS = ["n + 1", "n > 0", "n", "5", "^D"]

_BREAKPOINT = {"line": 4, "condition": "n > 0", "hitCondition": "1"}
_ON_LINES = {"source": {"path": "main.xe"}, "breakpoints": [_BREAKPOINT, {"line": 3, "logMessage": "{n}"}]}
_LAUNCH = {"program": "main.xe", "cwd": ".", "args": ["a"], "env": {"A": "b"}, "stopOnEntry": False, "noDebug": False}
_START = [
    ("initialize", {"adapterID": "xero", "linesStartAt1": True, "columnsStartAt1": True, "pathFormat": "path"}),
    ("setBreakpoints", _ON_LINES),
    ("launch", _LAUNCH),
    ("configurationDone", {}),
]
_LOOK = [("stackTrace", {"threadId": 1, "startFrame": 0, "levels": 1}), ("scopes", {"frameId": 1})]
_VARIABLE = {"variablesReference": 2, "name": "n", "frameId": 1}
_SEQUELS = [
    [("setBreakpoints", {"source": {"path": "main.xe"}, "lines": [3]}), ("threads", {}), ("pause", {})],
    [("setFunctionBreakpoints", {"breakpoints": [{"name": "add", "condition": "n > 0"}]}), ("continue", {})],
    [*_LOOK, *[("variables", {"variablesReference": n, "start": 0, "count": 9, "filter": ""}) for n in (2, 4, 5)]],
    [*_LOOK, ("evaluate", {"expression": "n + 1", "frameId": 1, "context": "watch"})],
    [*_LOOK, ("setVariable", {**_VARIABLE, "value": "5"}), ("xero/lastChange", _VARIABLE)],
    [
        ("dataBreakpointInfo", {"name": "total"}),
        ("setDataBreakpoints", {"breakpoints": [{"dataId": "1 total", "accessType": "write"}]}),
        ("reverseContinue", {"threadId": 1}),
    ],
    [("completions", {"text": "parts.le", "line": 1, "column": 9}), ("setExceptionBreakpoints", {"filters": []})],
    [(command, {"threadId": 1}) for command in ("next", "stepIn", "stepOut", "stepBack")],
    [
        *[("continue", {})] * 2,
        ("evaluate", {"expression": "^D", "context": "repl"}),
        ("xero/input", {"text": "a\n", "end": False}),
        ("exceptionInfo", {"threadId": 1}),
    ],
    [("restart", {"arguments": {**_LAUNCH, "stdin": "a", "buffers": {"other.xe": "a := 1;"}, "test": None}})],
    [("terminate", {}), ("restart", {})],
]


def _requests(listed):
    numbered = enumerate(listed, 1)
    return [{"seq": seq, "type": "request", "command": name, "arguments": values} for seq, (name, values) in numbered]


SEEDS = [conversation(*_requests([*_START, *sequel])) for sequel in _SEQUELS]
_LAST = {"seq": 1_000_001, "command": "threads"}


def adapter(data, folder):
    """Every request is answered once, none with an internal error. Gives what the adapter has sent."""
    Path(folder, "main.xe").write_bytes(PROGRAM.encode())
    stream, written = stream_of(data, [_LAST]), io.BytesIO()
    with chdir(folder), _in_this_process():
        served = front.Front(io.BytesIO(stream), written)
        disconnect = served.serve()
        assert not served._unanswered
        served.leave(disconnect)
    sent = objects_in(written.getvalue())
    for one in sent:
        assert "internal error" not in str(one), one
    asked = Counter(one["command"] for one in objects_in(stream) if isinstance(one.get("command"), str))
    answered = Counter(one["command"] for one in sent if one["type"] == "response")
    del asked[""], answered[""]  # What is no request is answered under that name.
    assert disconnect or asked == answered
    assert disconnect or any(one.get("request_seq") == _LAST["seq"] for one in sent)
    return sent


class _Idle(Exception):
    """The adapter would wait for a request."""


class _Requests(deque):
    put = deque.append

    def empty(self):
        return not self

    def get(self):
        if not self:
            raise _Idle
        return self.popleft()


class _Child:
    """It answers before `send` returns."""

    def __init__(self, on_message):
        self._adapter = Adapter(lambda message: on_message(self, marshal.loads(marshal.dumps(message))))
        self._adapter._requests = _Requests()

    def send(self, message):
        self._adapter.receive(marshal.loads(marshal.dumps(message)))
        with suppress(_Idle):
            self._adapter.serve()

    def end(self):
        if self._adapter._motion:
            self._adapter._motion.close()


@contextmanager
def _in_this_process():
    compile_expression = Expressions.compile

    def compile_if_known(expressions, span, request):
        if request.text not in EXPRESSIONS:
            raise Refused("the fuzzer runs no expression that it has made")
        return compile_expression(expressions, span, request)

    with (
        patch.object(front, "Child", _Child),
        patch.multiple(launching, DebuggedProgram=_program, Session=_rewound_session),
        patch.object(Expressions, "compile", compile_if_known),
        patch.dict(os.environ),
        patch.object(gc, "freeze"),  # It would keep the garbage of each launch for good.
    ):
        yield


def _program(file, buffers, test):
    if file == Path("main.xe").absolute() and file not in buffers and test is None:
        return _session().program
    DebuggedProgram(file, buffers, test)
    raise Refused("the fuzzer runs no program that it has made")


@cache
def _session():
    """All launches share it, since a session is never freed. It gives back the standard streams."""
    file = Path("main.xe").absolute()
    own = {number: os.dup(number) for number in (1, 2)}
    session = Session(DebuggedProgram(file, {file: PROGRAM}), ["main.xe"], lambda *_: None)
    for number, copy in own.items():
        os.dup2(copy, number)
    return session


def _rewound_session(*_):
    session = _session()
    session.set_breakpoints(Path("main.xe").absolute(), [])
    session.set_function_breakpoints([])
    session.set_watchpoints([])
    if session._machine.saved.clock:
        finish(session.move(session.motions.go_back()))
    return session
