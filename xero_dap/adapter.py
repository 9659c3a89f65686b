"""Answers requests, and keeps the program moving between them."""

from __future__ import annotations

import gc
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING

from xero_core.backend.errors import CompileErrors, describe_failure
from xero_core.bulk_work import bulk_work
from xero_core.debugger.endings import Ending
from xero_core.debugger.errors import Refused
from xero_core.debugger.motions import Cause, Motion, Motions, Stop
from xero_core.debugger.session import Session
from xero_core.diagnostics.rendering import render
from xero_dap.breakpoints import BreakpointRequests
from xero_dap.coordinates import Coordinates
from xero_dap.inspection import Inspection
from xero_dap.launching import launch
from xero_dap.messages import THREAD, Arguments, BadRequest, Message, event, failure, success
from xero_dap.typed_input import TypedInput, is_input

if TYPE_CHECKING:
    from xero_dap.completion import Completion

_MOTIONS: dict[str, Callable[[Motions], Motion]] = {
    "continue": Motions.go_on,
    "next": Motions.step_over,
    "stepIn": Motions.step_in,
    "stepOut": Motions.step_out,
    "stepBack": Motions.step_back,
    "reverseContinue": Motions.go_back,
}
_NUDGE: Message = {}
"""Stands in the queue for input that has been taken already, to wake a program that waits for it."""


class Adapter:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._coordinates = Coordinates()
        self._breakpoints = BreakpointRequests(self._coordinates, send)
        self._input = TypedInput(send)
        self._session: Session | None = None
        self._inspector: Inspection | None = None
        self._motion: Motion | None = None
        self._completion: Completion | None = None
        self._requests = SimpleQueue[Message]()
        self._afterwards: list[Callable[[], None]] = []
        """What must follow the response that is being made."""
        self._is_configured = self._has_started = self._has_ended = self._stops_on_entry = False

    def receive(self, request: Message) -> None:
        """It is called from another thread. Input is handed over here, since C may be waiting for it."""
        if self._motion and is_input(request):
            try:
                self._send(success(request, self._input.take(request["command"], Arguments(request["arguments"]))))
            except BadRequest as error:
                self._send(failure(request, str(error)))
            request = _NUDGE
        self._requests.put(request)
        if self._session and self._motion:
            self._session.interrupt()

    def serve(self) -> None:
        while True:
            is_busy = self._motion and not self._input.is_awaited and self._requests.empty()
            request = _NUDGE if is_busy else self._requests.get()
            with bulk_work():
                if request is not _NUDGE:
                    self._answer(request)
                while self._afterwards:
                    self._afterwards.pop(0)()
                if self._motion:
                    self._move_on(self._motion)

    def _answer(self, request: Message) -> None:
        try:
            body = self._body_for(request["command"], Arguments(request.get("arguments")))
        except CompileErrors as error:
            # For a client that can link each error to its place.
            placed = [{"output": render(one, False), **self._coordinates.place(one.span)} for one in error.errors]
            self._send(failure(request, "\n\n".join(one["output"] for one in placed), errors=placed))
        except Exception as error:
            self._send(failure(request, _worded(error)))
        else:
            self._send(success(request, body))

    def _body_for(self, command: str, arguments: Arguments) -> Message | None:
        if command in _MOTIONS:
            self._begin(_MOTIONS[command](self._stopped().motions))
            return {"allThreadsContinued": True} if command == "continue" else None
        match command:
            case "initialize":
                self._coordinates.adopt(arguments)
            case "launch":
                self._launch(arguments, is_restart=False)
            case "restart":
                self._launch(arguments, is_restart=True)
                self._announce_motion()
            case "configurationDone":
                self._is_configured = True
                self._start_if_ready()
            case "setBreakpoints":
                return self._breakpoints.set_on_lines(arguments)
            case "setFunctionBreakpoints":
                return self._breakpoints.set_on_functions(arguments)
            case "setDataBreakpoints":
                return self._breakpoints.set_on_data(arguments)
            case "setExceptionBreakpoints":
                pass  # A fault always stops the program.
            case "threads":
                return {"threads": [] if self._has_ended else [{"id": THREAD, "name": "main"}]}
            case "pause":
                self._afterwards.append(self._pause)
            case "xero/input":
                return self._input.take(command, arguments)
            case _:
                return self._inspect(command, arguments)
        return None

    def _inspect(self, command: str, arguments: Arguments) -> Message | None:
        match command:
            case "stackTrace":
                return self._inspection().stack_trace(arguments)
            case "scopes":
                return self._inspection().scopes(arguments)
            case "variables":
                return self._inspection().variables(arguments)
            case "evaluate":
                return self._inspection().evaluate(arguments)
            case "setVariable":
                return self._inspection().set_variable(arguments)
            case "completions":
                return self._complete(arguments)
            case "exceptionInfo":
                if ending := self._stopped().ending:
                    return {"exceptionId": ending.code, "description": ending.message, "breakMode": "always"}
                raise BadRequest("the program has not stopped at a fault")
            case "dataBreakpointInfo":
                try:
                    return self._breakpoints.offer_to_watch(self._stopped(), self._inspection().item_of(arguments))
                except Refused as error:
                    return {"dataId": None, "description": str(error)}
            case "xero/lastChange":
                watchpoint = self._stopped().watchpoint(self._inspection().item_of(arguments), sees_creation=True)
                self._begin(self._stopped().motions.go_to_last_change(watchpoint))
                self._announce_motion()
                return None
        raise BadRequest(f"there is no request `{command}`")

    def _launch(self, arguments: Arguments, is_restart: bool) -> None:
        if self._session:
            raise BadRequest("a program has been launched already")
        self._stops_on_entry = bool(arguments.get("stopOnEntry", bool))
        session = self._session = launch(arguments, self._coordinates, self._show)
        self._inspector = Inspection(session, self._coordinates)
        self._input.destination = session.input if arguments.get("stdin", str) is None else None
        if arguments.get("noDebug", bool):
            self._stops_on_entry, self._is_configured = False, True
        else:
            self._breakpoints.adopt(session, is_restart)
        gc.freeze()
        self._start_if_ready()

    def _start_if_ready(self) -> None:
        if self._session and self._is_configured and not self._has_started:
            self._has_started = True
            # Helix steps no thread that it has not been told of.
            self._afterwards.append(lambda: self._send(event("thread", reason="started", threadId=THREAD)))
            self._begin(self._session.motions.start(self._stops_on_entry))

    def _begin(self, motion: Motion) -> None:
        assert self._session and self._inspector
        self._inspector.forget()
        self._motion = self._session.move(motion)

    def _announce_motion(self) -> None:
        """Unless it has asked for a step or to continue, a client goes on showing the last stop."""
        self._afterwards.append(lambda: self._send(event("continued", threadId=THREAD)))

    def _move_on(self, motion: Motion) -> None:
        try:
            self._input.set_awaited(next(motion))
        except StopIteration as end:
            self._end_motion(end.value)
        except Exception as error:
            self._show("console", f"error: {_worded(error)}\n")
            self._end_motion(Ending(1))

    def _pause(self) -> None:
        if self._motion:
            self._motion.close()
            self._end_motion(Stop(Cause.PAUSE))

    def _end_motion(self, end: Stop | Ending) -> None:
        assert self._session
        self._motion = None
        self._input.set_awaited(False)
        if isinstance(end, Ending):
            self._has_ended = True
            self._send(event("exited", exitCode=end.status))
            self._send(event("terminated"))
            return
        details: Message = {"hitBreakpointIds": self._breakpoints.ids_of(end.met)} if end.met else {}
        if end.cause is Cause.FAULT and (ending := self._session.ending):
            details |= {"description": f"runtime error[{ending.code}]", "text": ending.message}
        self._send(event("stopped", reason=end.cause.value, threadId=THREAD, allThreadsStopped=True, **details))

    def _complete(self, arguments: Arguments) -> Message:
        if self._motion:
            return {"targets": []}  # The text is input for the program.
        # Imported late, since few sessions need the editor's features.
        from xero_dap.completion import Completion

        frame = self._inspection().frame_of(arguments)
        self._completion = self._completion or Completion(self._stopped().program, self._coordinates)
        return self._completion.answer(frame, arguments)

    def _stopped(self) -> Session:
        if self._session is None or not self._has_started:
            raise BadRequest("the program has not started")
        if self._has_ended or self._motion:
            raise BadRequest("the program has ended" if self._has_ended else "the program is running; pause it first")
        return self._session

    def _inspection(self) -> Inspection:
        self._stopped()
        assert self._inspector
        return self._inspector

    def _show(self, category: str, text: str) -> None:
        self._send(event("output", category=category, output=text))


def _worded(error: Exception) -> str:
    return str(error) if isinstance(error, BadRequest | Refused) else describe_failure(error)
