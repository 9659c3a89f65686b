"""Hover: what a key means, or a value that is one of a few."""

from xero_core.source import Source, Span
from xero_core.workspace.setting_keys import key_at
from xero_core.workspace.toml_places import unquoted
from xero_lsp.ide.manifests.words import keys_of, word_at


def explanation_at(source: Source, offset: int) -> tuple[Span, str] | None:
    word = word_at(source, offset)
    if word is None or not word.span.text:
        return None
    text = unquoted(word.span.text)
    path = (*word.path, text) if word.is_key else tuple(part for part in word.path if isinstance(part, str))
    key = key_at(keys_of(source), path)
    if key is None:
        return None
    choice = None if word.is_key else dict(key.choices).get(text)
    return word.span, f"`{text}`: {choice}" if choice else f"`{'.'.join(map(str, path))}`: {key.meaning}"
