"""The requests that set breakpoints. They may come before `launch`, and are then placed again after it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count

from xero_core.debugger.breakpoints import Breakpoint, Wish, statement_from
from xero_core.debugger.session import Item, Session
from xero_core.debugger.watchpoints import Watchpoint
from xero_core.source import FileId, Span
from xero_core.workspace import UnreadableFile, Workspace
from xero_dap.coordinates import Coordinates
from xero_dap.messages import FIRST_ID, Arguments, Message, event


class BreakpointRequests:
    def __init__(self, coordinates: Coordinates, send: Callable[[Message], None]) -> None:
        self._coordinates = coordinates
        self._send = send
        self._session: Session | None = None
        self._ids: dict[Breakpoint | Watchpoint, int] = {}
        self._early: dict[FileId | None, list[tuple[Wish, Message]]] = {}
        """What was set before `launch`, with its answer, by file. None stands for the functions."""
        self._early_on_data: list[Message] = []
        """The answers for the data breakpoints that were set then, which can only be those of an earlier run."""
        self._watchable: dict[str, Watchpoint] = {}

    def adopt(self, session: Session, is_restart: bool) -> None:
        """After a restart the client has the last run's answers and not the early ones, so it is told of each."""
        self._session = session
        for file, early in self._early.items():
            for breakpoint, (_, before) in zip(
                self._set(session, file, [wish for wish, _ in early]), early, strict=True
            ):
                self._ids[breakpoint] = before["id"]
                if (now := self._answer(breakpoint)) != before or is_restart:
                    self._report_change(now)
        for answer in self._early_on_data if is_restart else ():
            self._report_change(answer)

    def ids_of(self, met: Iterable[Breakpoint | Watchpoint]) -> list[int]:
        return [self._ids[one] for one in met if one in self._ids]

    def set_on_lines(self, arguments: Arguments) -> Message:
        file = self._coordinates.file_of(Arguments(arguments.need("source", dict)).need("path", str))
        listed = arguments.objects("breakpoints") or [
            Arguments({"line": one}) for one in arguments.get("lines", list) or ()
        ]
        wishes = [_wish(one.need("line", int) - self._coordinates.first_line, one) for one in listed]
        return self._replace(file, wishes, _new_ids(arguments))

    def set_on_functions(self, arguments: Arguments) -> Message:
        wishes = [_wish(one.need("name", str), one) for one in arguments.objects("breakpoints")]
        return self._replace(None, wishes, _new_ids(arguments))

    def offer_to_watch(self, session: Session, item: Item) -> Message:
        name = item.expression or item.name
        # Random, so that one from before a restart is never taken for another.
        data_id = os.urandom(8).hex()
        self._watchable[data_id] = session.watchpoint(item)
        return {"dataId": data_id, "description": name, "accessTypes": ["write"], "canPersist": False}

    def set_on_data(self, arguments: Arguments) -> Message:
        answers, watchpoints = list[Message](), []
        for one, id in zip(arguments.objects("breakpoints"), _new_ids(arguments), strict=False):
            watchpoint = self._watchable.get(one.need("dataId", str))
            if watchpoint is None:
                answers.append(_refusal(id, "this variable belongs to an earlier run"))
            elif one.text("condition") or one.text("hitCondition") or one.text("accessType") not in ("", "write"):
                answers.append(_refusal(id, "a data breakpoint stops at each change, and only there"))
            else:
                watchpoints.append(watchpoint)
                self._ids[watchpoint] = id
                answers.append({"id": id, "verified": True})
        if self._session:
            self._session.set_watchpoints(watchpoints)
        else:
            self._early_on_data = answers
        return {"breakpoints": answers}

    def _report_change(self, answer: Message) -> None:
        self._send(event("breakpoint", reason="changed", breakpoint=answer))

    def _replace(self, file: FileId | None, wishes: list[Wish], ids: Iterator[int]) -> Message:
        if self._session:
            breakpoints = self._set(self._session, file, wishes)
            self._ids |= zip(breakpoints, ids, strict=False)
            return {"breakpoints": list(map(self._answer, breakpoints))}
        answers = [self._worded(next(ids), span, "") for span in _guessed_places(file, wishes)]
        self._early[file] = list(zip(wishes, answers, strict=True))
        return {"breakpoints": answers}

    def _set(self, session: Session, file: FileId | None, wishes: list[Wish]) -> list[Breakpoint]:
        return session.set_function_breakpoints(wishes) if file is None else session.set_breakpoints(file, wishes)

    def _answer(self, breakpoint: Breakpoint) -> Message:
        return self._worded(self._ids[breakpoint], breakpoint.span, breakpoint.complaint)

    def _worded(self, id: int, span: Span | None, complaint: str) -> Message:
        if span is None:
            return _refusal(id, complaint) if complaint else {"id": id, "verified": False, "reason": "pending"}
        place = self._coordinates.place(span)
        return {"id": id, "verified": True, "source": place["source"], "line": place["line"]}


def _refusal(id: int, complaint: str) -> Message:
    return {"id": id, "verified": False, "message": complaint, "reason": "failed"}


def _new_ids(arguments: Arguments) -> Iterator[int]:
    return count(arguments.get(FIRST_ID, int) or 0)


def _wish(where: int | str, arguments: Arguments) -> Wish:
    return Wish(where, arguments.text("condition"), arguments.text("hitCondition"), arguments.text("logMessage"))


def _guessed_places(file: FileId | None, wishes: list[Wish]) -> list[Span | None]:
    """Where they would stand in the file as it is on disk."""
    if file is not None and wishes:
        with suppress(UnreadableFile):
            module = Workspace().module(file)
            return [statement_from(module, int(wish.where)) for wish in wishes]
    return [None] * len(wishes)
