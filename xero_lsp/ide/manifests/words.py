"""The key or value that stands at an offset of a project or package file, which may be half typed."""

import re
from pathlib import Path
from typing import NamedTuple

from xero_core.source import Source, Span
from xero_core.workspace.files import PACKAGE_FILE
from xero_core.workspace.setting_keys import PACKAGE_KEYS, PROJECT_KEYS, Key
from xero_core.workspace.toml_places import KeyPath, TomlPlaces, tokens_of

_STAND_IN = "\0"
"""A word that no key repeats, so that its path is found whatever else the file has."""
_WORD_START = re.compile(r"[^\s\[\]{}=,.]")


class Word(NamedTuple):
    span: Span
    """With its quotes, if any. It is empty where a word has yet to be typed."""
    path: KeyPath
    """For a key, the table that it is in; for a value, its own path."""
    is_key: bool
    is_in_header: bool
    others: TomlPlaces
    """The places of all else in the file."""


def word_at(source: Source, offset: int) -> Word | None:
    """None in a comment."""
    touching = (one for one in tokens_of(source) if one.start <= offset <= one.end)
    token = next((one for one in touching if _WORD_START.match(one.text)), Span(source, offset, offset))
    if token.text.startswith("#") and token.start < offset:
        return None
    span = Span(source, offset, offset) if token.text.startswith("#") else token
    places = TomlPlaces(source.edited(span.start, span.end, _STAND_IN))
    found = places.path_at(span.start)
    if found is None:
        return None
    path, is_key = found
    is_in_header = is_key and source.line_text(source.line_of(offset)).lstrip(" \t\ufeff").startswith("[")
    return Word(span, path[:-1] if is_key else path, is_key, is_in_header, places)


def keys_of(source: Source) -> tuple[Key, ...]:
    return PACKAGE_KEYS if Path(source.file).name == PACKAGE_FILE else PROJECT_KEYS
