"""The requests that look at a stopped program, or change it."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

from xero_core.debugger.children import count_of_items, unwrapped
from xero_core.debugger.debug_form import debug_form
from xero_core.debugger.errors import Refused
from xero_core.debugger.frames import Frame
from xero_core.debugger.memory import Unreadable
from xero_core.debugger.session import Item, Session
from xero_core.debugger.values import Shape, shape_of
from xero_dap.coordinates import Coordinates
from xero_dap.messages import Arguments, BadRequest, Message

_LONGEST_IN_A_LIST, _LONGEST_TEXT_IN_A_LIST, _LONGEST_RESULT, _LONGEST_VALUE = 200, 1000, 2000, 10_000
_MOST_IN_AN_ANSWER = 20_000
_MOST_UNPAGED_ENTRIES = 100
_FRAMES_COUNTED_AHEAD = 500
_LARGEST_COUNT = (1 << 31) - 1
"""DAP's limit."""
_THE_REST = {"name": "...", "value": "ask for the rest by its index", "variablesReference": 0}
"""Ends an answer that was asked for in whole, but had to be cut."""


class _Scope(NamedTuple):
    is_local: bool


class _Handle(NamedTuple):
    """What a `variablesReference` stands for."""

    frame: Frame
    whole: _Scope | Item


class Inspection:
    def __init__(self, session: Session, coordinates: Coordinates) -> None:
        self._session = session
        self._coordinates = coordinates
        self._numbers = count(1)
        """No number is used twice, so that one from an earlier stop is never taken for another."""
        self._frames: dict[int, Frame] = {}
        self._frame_numbers: dict[int, int] = {}
        self._handles: dict[int, _Handle] = {}

    def forget(self) -> None:
        """The program is about to move."""
        self._frames, self._frame_numbers, self._handles = {}, {}, {}

    def stack_trace(self, arguments: Arguments) -> Message:
        first, wanted = _page(arguments, "startFrame", "levels")
        frames = list(islice(self._session.stack(), first + wanted + _FRAMES_COUNTED_AHEAD))
        # DAP lets the total grow as the client pages through a long stack.
        return {"stackFrames": list(map(self._frame, frames[first : first + wanted])), "totalFrames": len(frames)}

    def scopes(self, arguments: Arguments) -> Message:
        frame = self.frame_of(arguments)
        own, top_level = (self._refer(frame, _Scope(is_local)) for is_local in (True, False))
        return {
            "scopes": [
                {"name": "Locals", "presentationHint": "locals", "variablesReference": own, "expensive": False},
                {"name": "Globals", "variablesReference": top_level, "expensive": False},
            ]
        }

    def variables(self, arguments: Arguments) -> Message:
        frame, whole = self._handle(arguments)
        first, wanted = _page(arguments, "start", "count")
        is_paged = isinstance(whole, Item) and self._paged_count(whole) is not None
        if arguments.text("filter") == ("named" if is_paged else "indexed"):
            return {"variables": []}
        items = islice(self._parts(frame, whole, first), wanted + 1)
        variables = [{"name": item.name, **self._described(frame, item, "value")} for item in items]
        if len(variables) > wanted and not arguments.get("count", int):
            return {"variables": [*variables[:wanted], _THE_REST]}
        return {"variables": variables[:wanted]}

    def evaluate(self, arguments: Arguments) -> Message:
        frame, context = self.frame_of(arguments), arguments.text("context")
        item = self._session.evaluate(frame, arguments.need("expression", str), lasts=context == "repl")
        if item is None:
            return {"result": "", "variablesReference": 0}
        return self._described(
            frame, item, "result", _LONGEST_VALUE if context in ("repl", "clipboard") else _LONGEST_RESULT
        )

    def set_variable(self, arguments: Arguments) -> Message:
        frame, _ = self._handle(arguments)
        self._session.assign(frame, self.item_of(arguments), arguments.need("value", str))
        return self._described(frame, self.item_of(arguments), "value")

    def item_of(self, arguments: Arguments) -> Item:
        """What a `name` stands for, in a container or else as a path."""
        name = arguments.need("name", str)
        if not arguments.get("variablesReference", int):
            item = self._session.at_path(self.frame_of(arguments), name)
        elif isinstance((handle := self._handle(arguments)).whole, Item):
            item = self._session.child(handle.whole, name)
        else:
            item = next((one for one in self._parts(*handle, 0) if one.name == name), None)
        if item is None:
            raise Refused(f"`{name}` is no variable here, nor a part of one")
        return item

    def frame_of(self, arguments: Arguments) -> Frame:
        """By default the innermost."""
        number = arguments.get("frameId", int)
        frame = self._frames.get(number) if number else next(self._session.stack(), None)
        if frame is None:
            raise BadRequest("there is no such frame; the program may have moved on")
        return frame

    def _handle(self, arguments: Arguments) -> _Handle:
        handle = self._handles.get(arguments.need("variablesReference", int))
        if handle is None:
            raise BadRequest("there is no such variable; the program may have moved on")
        # A change may have moved the value, or taken it away.
        whole = self._session.found_again(handle.whole) if isinstance(handle.whole, Item) else handle.whole
        if whole is None:
            raise BadRequest("this value is no longer there")
        return handle._replace(whole=whole)

    def _frame(self, frame: Frame) -> Message:
        assert frame.span
        if frame.address not in self._frame_numbers:
            self._frame_numbers[frame.address] = next(self._numbers)
        number = self._frame_numbers[frame.address]
        self._frames[number] = frame
        return {"id": number, "name": frame.name, **self._coordinates.place(frame.span.now)}

    def _parts(self, frame: Frame, whole: _Scope | Item, first: int) -> Iterable[Item]:
        if isinstance(whole, Item):
            return self._session.children(whole, first)
        return (self._session.locals(frame) if whole.is_local else self._session.globals())[first:]

    def _described(self, frame: Frame, item: Item, key: str, most: int = 0) -> Message:
        shape = shape_of(item.value.type)
        most = most or (_LONGEST_TEXT_IN_A_LIST if shape is Shape.TEXT else _LONGEST_IN_A_LIST)
        described: Message = {key: debug_form(self._session.reader, item.value, most), "type": item.type.full_name}
        is_compound = shape not in (Shape.SCALAR, Shape.TEXT)
        has_parts = is_compound and next(self._session.children(item), None)
        described["variablesReference"] = self._refer(frame, item) if has_parts else 0
        if is_compound and (length := self._paged_count(item)) is not None:
            described["indexedVariables"] = min(length, _LARGEST_COUNT)
        if item.expression and key == "value":
            described["evaluateName"] = item.expression
        if item.is_fixed:
            described["presentationHint"] = {"attributes": ["readOnly"]}
        return described

    def _paged_count(self, item: Item) -> int | None:
        """An array is always paged, and a map or a set if it is large."""
        with suppress(Unreadable):
            reader = self._session.reader
            length = count_of_items(reader, item.value)
            is_array = shape_of(unwrapped(reader, item.value).type) is Shape.ELEMENTS
            return length if is_array or (length or 0) > _MOST_UNPAGED_ENTRIES else None
        return None

    def _refer(self, frame: Frame, whole: _Scope | Item) -> int:
        self._handles[number := next(self._numbers)] = _Handle(frame, whole)
        return number


def _page(arguments: Arguments, start: str, length: str) -> tuple[int, int]:
    first, wanted = arguments.get(start, int) or 0, arguments.get(length, int) or _MOST_IN_AN_ANSWER
    if not (0 <= first < 1 << 62 and wanted > 0):
        raise BadRequest(f"`{start}` and `{length}` must be counts")
    return first, min(wanted, _MOST_IN_AN_ANSWER)
