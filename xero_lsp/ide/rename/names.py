"""Which texts are valid names."""

from xero_core.syntax.spellings import first_non_name_character
from xero_core.syntax.tokens import KEYWORDS


def name_fault(text: str) -> str | None:
    """Why `text` is not a valid name, or None if it is one."""
    if not text:
        return "the name is empty"
    if text in KEYWORDS:
        return f"`{text}` is a keyword"
    if first_non_name_character(text) is not None:
        return f"`{text}` is not a valid name: one starts with a letter, `_` or `@`, and goes on with those or digits"
    return None
