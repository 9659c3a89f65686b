"""The program's input, where `launch` gave none: it is typed in the console, or sent by `xero/input`."""

from __future__ import annotations

from collections.abc import Callable

from xero_core.debugger.streams import Input
from xero_dap.messages import Arguments, BadRequest, Message, event

_ENDS_OF_INPUT = ("^D", "^Z")
_INVITATION = "The program waits for input. Type it here, and end it with a line that says ^D.\n"


def is_input(request: Message) -> bool:
    """Whether it is input, if it comes while the program runs."""
    arguments = request.get("arguments")
    is_typed = request["command"] == "evaluate" and isinstance(arguments, dict) and arguments.get("context") == "repl"
    return is_typed or request["command"] == "xero/input"


class TypedInput:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self.destination: Input | None = None
        """None while the program takes no typed input."""
        self.is_awaited = False
        self._send = send
        self._has_invited = False

    def take(self, command: str, arguments: Arguments) -> Message:
        text, ends = arguments.text("text"), arguments.get("end", bool)
        if command == "evaluate":
            ends = (line := arguments.need("expression", str)) in _ENDS_OF_INPUT
            text = "" if ends else f"{line}\n"
        if (destination := self.destination) is None:
            raise BadRequest("the program takes no typed input; pause it to evaluate something")
        destination.add(text)
        if ends:
            self.destination = None
            destination.end()
        return {"result": "", "variablesReference": 0} if command == "evaluate" else {}

    def set_awaited(self, is_awaited: bool) -> None:
        if is_awaited and not self._has_invited:
            self._has_invited = True
            self._send(event("output", category="console", output=_INVITATION))
        if is_awaited != self.is_awaited:
            self._send(event("xero/input", isWaiting=is_awaited))
        self.is_awaited = is_awaited
