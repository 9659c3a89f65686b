"""Completion: the keys that a table lacks, a key's usual values, and the files and packages that are not listed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from xero_core import disk
from xero_core.source import Source, Span
from xero_core.workspace.files import PACKAGE_FILE, SOURCE_SUFFIX
from xero_core.workspace.setting_keys import ANY_NAME, Key, key_at, keys_in
from xero_core.workspace.toml_places import quoted
from xero_core.workspace.unlisted import folders_under
from xero_lsp.ide.manifests.words import Word, keys_of, word_at

_EMPTY_VALUES = {str: '"$0"', list: "[$0]", bool: "$0"}


class Offer(NamedTuple):
    label: str
    is_key: bool
    text: str
    template: str = ""
    """What a client with snippets inserts; empty if `text` is all."""
    meaning: str = ""


def offers_at(source: Source, offset: int) -> tuple[Span, list[Offer]] | None:
    """The word to replace, and what may stand there."""
    word = word_at(source, offset)
    if word is None:
        return None
    return word.span, list(_keys(source, word) if word.is_key else _values(source, word))


def _keys(source: Source, word: Word) -> Iterator[Offer]:
    line, column = source.line_and_column(word.span.end)
    is_alone = not word.is_in_header and not source.line_text(line)[column:].lstrip().startswith(("=", "."))
    starts_line = not source.text[source.line_start(line) : word.span.start].strip(" \t\ufeff")
    for name, key in keys_in(keys_of(source), word.path).items():
        is_there = word.others.has_key((*word.path, name)) and name != "profiles"
        if name == ANY_NAME or is_there or (word.is_in_header and key.kind is not dict):
            continue
        if not is_alone or (key.kind is dict and not starts_line):
            yield Offer(name, True, name, meaning=key.meaning)
        elif key.kind is not dict:
            yield Offer(name, True, f"{name} = ", f"{name} = {_EMPTY_VALUES[key.kind]}", key.meaning)
        elif key_at(keys_of(source), (name, ANY_NAME)):
            yield Offer(name, True, f"[{name}.fast]", f"[{name}.${{0:fast}}]", key.meaning)
        else:
            yield Offer(name, True, f"[{name}]", meaning=key.meaning)


def _values(source: Source, word: Word) -> Iterator[Offer]:
    is_element = any(isinstance(last, int) for last in word.path[-1:])
    key = key_at(keys_of(source), word.path[:-1] if is_element else word.path)
    if key is None or is_element != (key.kind is list):
        return
    if key.kind is bool:
        yield from (Offer(value, False, value) for value in ("true", "false"))
    for value, meaning in _strings(Path(source.file).parent, word, key).items():
        yield Offer(quoted(value), False, quoted(value), meaning=meaning)


def _strings(top: Path, word: Word, key: Key) -> dict[str, str]:
    if key.path == ("profile",):
        return dict.fromkeys(word.others.keys_in(("profiles",)), "") | dict(key.choices)
    if key.path not in (("modules",), ("packages",)):
        return dict(key.choices)
    paths = [folder / name for folder, names in folders_under(top) for name in names if not name.startswith(".")]
    if key.path == ("modules",):
        fitting = [path for path in paths if path.suffix == SOURCE_SUFFIX]
    else:
        fitting = [path for path in paths if disk.is_file(path / PACKAGE_FILE)]
    listed = {top / written for written in word.others.strings_in(key.path[0])}
    return {path.relative_to(top).as_posix(): "" for path in fitting if path not in listed}
