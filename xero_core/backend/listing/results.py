"""The types of listings and notes. The server imports them to read a worker's answers, so no LLVM is loaded."""

from enum import StrEnum
from typing import NamedTuple


class NoteKind(StrEnum):
    INLINED = "inlined"
    NOT_INLINED = "not-inlined"
    VECTORIZED = "vectorized"
    NOT_VECTORIZED = "not-vectorized"


class Note(NamedTuple):
    line: int
    kind: NoteKind
    message: str


class Listing(NamedTuple):
    """LLVM IR or assembly."""

    text: str
    lines: list[int | None]
    """For each piece of `text.split("\\n")`, the 0-based line of the requested file that it comes from."""
