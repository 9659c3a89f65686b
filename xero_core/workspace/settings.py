"""The values of a project or package file, each checked for its type, and the mistakes found on the way."""

import re
import tomllib
from collections.abc import Collection
from typing import Any, TypeVar

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, Related
from xero_core.diagnostics.resemblance import CLOSE, closest
from xero_core.source import Source, Span
from xero_core.workspace.toml_places import KeyPath, TomlPlaces

_Value = TypeVar("_Value")

_KINDS = {
    str: "a string",
    bool: "`true` or `false`",
    list: "a list",
    dict: "a table",
    int: "a number",
    float: "a number",
}
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


class Settings:
    def __init__(self, source: Source) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.places = TomlPlaces(source)
        self.is_toml = True
        self._source = source
        self._root = self._parse()

    def get(self, path: KeyPath, default: _Value) -> _Value:
        """The value at `path`. If it is absent, or of another type than `default`, that stands in for it."""
        value = self._find(path)
        if value is None:
            return default
        if isinstance(value, type(default)):
            return value
        name = ".".join(key for key in path if isinstance(key, str))
        subject = f"each element of `{name}`" if isinstance(path[-1], int) else f"`{name}`"
        found = _KINDS.get(type(value), "a date or time")
        self.refuse(path, f"{subject} must be {_KINDS[type(default)]}", label=f"found {found}")
        return default

    def is_list(self, key: str) -> bool:
        return isinstance(self._root.get(key), list)

    def strings(self, *key: str) -> list[tuple[KeyPath, str]]:
        elements: list[object] = self.get(key, [])
        paths: list[KeyPath] = [(*key, index) for index in range(len(elements))]
        return [(path, text) for path in paths if (text := self.get(path, "")) == self._find(path)]

    def table(self, path: KeyPath, known: Collection[str] | None = None) -> list[str]:
        """The keys of a table, with a warning for each that is not `known`."""
        table: dict[str, object] = self.get(path, {})
        for key in table:
            if known is not None and key not in known:
                span = self.places.key((*path, key))
                message = f"unknown key `{'.'.join(map(str, (*path, key)))}` is ignored"
                help = choices(key, known)
                self.diagnostics.append(Diagnostic(Code.INVALID_PROJECT, Severity.WARNING, span, message, help=help))
        return list(table)

    def refuse(
        self, path: KeyPath, message: str, label: str = "", help: str = "", first: KeyPath | None = None
    ) -> None:
        """Report the value at `path`. In text that is not TOML the values are guesses, and are not judged."""
        if self.is_toml:
            related = (Related(self.places.value(first), "the first is here"),) if first else ()
            span = self.places.value(path)
            self.diagnostics.append(
                Diagnostic(Code.INVALID_PROJECT, Severity.ERROR, span, message, label, help, related)
            )

    def _find(self, path: KeyPath) -> Any:
        value: Any = self._root
        for key in path:
            if isinstance(key, str) and not (isinstance(value, dict) and key in value):
                return None
            value = value[key]
        return value

    def _parse(self) -> dict[str, Any]:
        if self.places.too_deep is not None:
            message = "this is nested too deeply for a file of settings"
            self.diagnostics.append(Diagnostic(Code.INVALID_PROJECT, Severity.ERROR, self.places.too_deep, message))
            return {}
        try:
            return tomllib.loads(re.sub(r"\r\n?", "\n", self._source.text.removeprefix("\ufeff")))
        except ValueError as error:
            self._refuse_text(str(error))
        # The lists are guessed, so that the user sees this one mistake and not an error in every module.
        return {key: listed for key in ("modules", "packages") if (listed := self.places.strings_in(key))}

    def _refuse_text(self, reason: str) -> None:
        self.is_toml = False
        position = _POSITION.search(reason)
        start = end = len(self._source.text.rstrip())
        if position and position[1]:
            line = int(position[1]) - 1
            line_start = self._source.line_start(line)
            start, end = line_start + int(position[2]) - 1, line_start + len(self._source.line_text(line))
        reason = _POSITION.sub("", reason)
        message = f"this is not valid TOML: {reason[0].lower()}{reason[1:]}"
        span = Span(self._source, min(start, end), end)
        self.diagnostics.append(Diagnostic(Code.INVALID_PROJECT, Severity.ERROR, span, message))


def choices(written: str, known: Collection[str]) -> str:
    """The help text for a word that is none of `known`: the closest one, or else all of them."""
    meant = closest(written, known, CLOSE)
    return (
        f"did you mean `{meant}`?" if meant is not None else f"choose from {', '.join(f'`{word}`' for word in known)}"
    )
