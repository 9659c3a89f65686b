"""Which known words a wrong one resembles: for names, keywords, settings and commands, in messages and in fixes."""

from collections.abc import Iterable

LOOSE = 0.6
"""The least likeness for a short list of words, or for guesses that are tried before they are shown."""
CLOSE = 0.7
"""The least likeness for the one guess in a message, which is not tried first."""
VERY_CLOSE = 0.75
"""The least likeness for taking a word as a keyword, which decides how the parser goes on."""


def resembling(word: str, known: Iterable[str], likeness: float, most: int) -> list[str]:
    """Up to `most` of the known words that resemble `word`, the most alike first."""
    from difflib import get_close_matches  # Only a mistake pays for the import.

    return get_close_matches(word, known, most, likeness)


def closest(word: str, known: Iterable[str], likeness: float) -> str | None:
    return next(iter(resembling(word, known, likeness, most=1)), None)
