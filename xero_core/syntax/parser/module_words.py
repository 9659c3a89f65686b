"""The words that begin a declaration only where a name could not stand: `trait`, `type`, `macro`, `extern`, `test`."""

from typing import Final

from xero_core.syntax.parser.cursor import Cursor
from xero_core.syntax.tokens import NAME, STRING

_AFTER_THE_NAME: Final = {"trait": ("{",), "type": ("=", "[="), "macro": ("(",)}


def module_word(cursor: Cursor) -> str | None:
    """The word at the cursor, if it begins a declaration, which may be unfinished."""
    if cursor.kinds[cursor.position] != NAME:
        return None
    word, following = cursor.texts[cursor.position], cursor.peek()
    if word == "extern":
        return word if following == "fn" else None
    if word == "test":
        return word if following == STRING else None
    if following != NAME or word not in _AFTER_THE_NAME:
        return None
    if cursor.peek(2) in _AFTER_THE_NAME[word]:
        return word
    return None if cursor.texts[cursor.position + 1] == "is" or cursor.layout.starts_line(cursor.position + 1) else word
