"""The protocol's messages, and checked access to a request's arguments."""

from __future__ import annotations

from typing import Any, TypeVar

Message = dict[str, Any]
_Value = TypeVar("_Value")

THREAD = 1
FIRST_ID = "xero/firstId"
"""An argument that the front adds to a request with breakpoints: the id of the first."""

_KINDS = {str: "a string", int: "an integer", bool: "true or false", list: "an array", dict: "an object"}


class BadRequest(Exception):
    """The message is for the user."""


class Arguments:
    """A null counts as absent."""

    def __init__(self, values: object, name: str = "arguments") -> None:
        if not isinstance(values, dict | None):
            raise BadRequest(f"`{name}` must be an object")
        self.values: Message = values or {}

    def get(self, name: str, kind: type[_Value]) -> _Value | None:
        value = self.values.get(name)
        if value is not None and type(value) is not kind:
            raise BadRequest(f"`{name}` must be {_KINDS[kind]}")
        return value

    def need(self, name: str, kind: type[_Value]) -> _Value:
        value = self.get(name, kind)
        if value is None:
            raise BadRequest(f"`{name}` is missing")
        return value

    def text(self, name: str) -> str:
        return self.get(name, str) or ""

    def objects(self, name: str) -> list[Arguments]:
        return [Arguments(one, f"each of `{name}`") for one in self.get(name, list) or ()]


def event(name: str, **body: object) -> Message:
    return {"type": "event", "event": name, "body": body}


def success(request: Message, body: Message | None = None) -> Message:
    return {**_response(request), "success": True, "body": body or {}}


def failure(request: Message, text: str, **body: object) -> Message:
    """A client fills in the braces of `format`, so a text that has any goes through a variable."""
    has_braces = "{" in text or "}" in text
    error = {"format": "{text}", "variables": {"text": text}} if has_braces else {"format": text}
    is_shown = request.get("command") in ("launch", "restart")
    return {
        **_response(request),
        "success": False,
        "message": text,
        "body": {"error": {"id": 1, **error, "showUser": is_shown}, **body},
    }


def _response(request: Message) -> Message:
    return {"type": "response", "request_seq": request.get("seq", 0), "command": request.get("command", "")}
