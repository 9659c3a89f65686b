"""Where the keys and values of a TOML text stand, which `tomllib` does not tell. Broken text gives a best guess."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

from xero_core.source import Source, Span

KeyPath = tuple[str | int, ...]
"""The keys and array indices that lead to a value, such as `("build", "link", 0)`."""

_DEEPEST = 64
"""The limit on nesting, since `tomllib` recurses without one. No setting comes near it."""
_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | "{3} (?:\\.|[^\\])*? "{3,5} | '{3} .*? '{3,5}
    | " (?:\\[^\n]|[^"\\\n])* "? | '[^'\n]* '?
    | [\n\[\]{}=,.]
    | [^\s\[\]{}=,.\#"'\ufeff]+
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(slots=True)
class _Bracket:
    path: KeyPath
    length: int | None
    """The number of elements so far in an array; None in a table."""


class TomlPlaces:
    def __init__(self, source: Source) -> None:
        self.too_deep: Span | None = None
        self._source = source
        self._keys: dict[KeyPath, Span] = {}
        self._values: dict[KeyPath, Span] = {}
        self._scan()

    def key(self, path: KeyPath) -> Span:
        """The key at `path`; failing that the nearest table around it, or the start of the text."""
        while path and path not in self._keys:
            path = path[:-1]
        return self._keys.get(path) or Span(self._source, 0, 0)

    def value(self, path: KeyPath) -> Span:
        """The first token of the value at `path`, or else its key."""
        return self._values.get(path) or self.key(path)

    def has_key(self, path: KeyPath) -> bool:
        return path in self._keys

    def keys_in(self, table: KeyPath) -> list[str]:
        return [str(path[-1]) for path in self._keys if path[:-1] == table]

    def path_at(self, start: int) -> tuple[KeyPath, bool] | None:
        """The path of the key or value that starts there, and whether it is a key."""
        places = ((self._keys, True), (self._values, False))
        return next(((path, is_key) for spans, is_key in places for path in spans if spans[path].start == start), None)

    def strings_in(self, key: str) -> list[str]:
        """The quoted elements of the top-level array `key`."""
        elements = (span.text for path, span in self._values.items() if path[:-1] == (key,))
        return [unquoted(text) for text in elements if text[0] in "\"'"]

    def _scan(self) -> None:
        brackets = [_Bracket((), None)]
        key: KeyPath = ()
        previous = ""
        is_header = False
        for span in tokens_of(self._source):
            text, inner = span.text.replace("\r", "\n"), brackets[-1]
            if text in ("]", "}") and is_header:
                inner.path = key
            elif text in ("]", "}"):
                brackets = brackets[:-1] or brackets
            elif text in ("\n", ",", ".", "=") or text.startswith("#"):
                is_header = is_header and text == "."
            elif previous == "=" or inner.length is not None:
                if inner.length is not None:
                    key = (*inner.path, inner.length)
                    inner.length += 1
                self._values.setdefault(key, span)
                if text in ("[", "{"):
                    brackets.append(_Bracket(key, 0 if text == "[" else None))
            elif text == "[":
                is_header, inner.path = True, ()
            else:
                key = (*(key if previous == "." else inner.path), unquoted(text))
                self._keys.setdefault(key, span)
            if len(key) > _DEEPEST:
                self.too_deep = span
                return
            previous = text


def tokens_of(source: Source) -> Iterator[Span]:
    """The tokens, comments and line ends."""
    return (Span(source, *match.span()) for match in _TOKEN.finditer(source.text.replace("\r", "\n")))


def quoted(text: str) -> str:
    # A JSON string is a TOML string too.
    return json.dumps(text, ensure_ascii=False)


def unquoted(token: str) -> str:
    try:
        return str(tomllib.loads(f"text = {token}")["text"]) if token[0] in "\"'" else token
    except tomllib.TOMLDecodeError:
        return token.strip("\"'")
