"""A compiled program, as it goes from the compiler or the cache to the process that runs it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from xero_core.backend.libraries import CFunctions, Library
from xero_core.source import FileId

HotCode = Callable[[int], bytes | None]
"""Gives the optimised object for the function or loop that has this number, or None if it can have none."""


Line = tuple[FileId, int]


class Counters(NamedTuple):
    """What a program counts its statements in."""

    tables: Sequence[tuple[str, int]] = ()
    """The symbol and the length of each table of 64-bit counts."""
    lines: Sequence[Line | None] = ()
    """For each count of those tables in turn, the line that it is for, if any."""
    all_lines: Mapping[FileId, Sequence[int]] = {}
    """Every line with a statement, also in code that was not compiled."""


class Image(NamedTuple):
    objects: Sequence[bytes]
    c_functions: CFunctions
    libraries: Sequence[Library] = ()
    is_tiered: bool = False
    """Whether it starts unoptimised, and should be given `HotCode` as it runs."""
    print_slots: Sequence[tuple[str, FileId, int]] = ()
    """For a recorded run, the symbol of each print's slot, with the file and the offset at which that call ends."""
    files: Sequence[tuple[FileId, str]] = ()
    """The files that a fault's position numbers, each with its name in the report."""
    inputs: str = ""
    """A digest of the texts that it was made from."""
    counters: Counters = Counters()
    plans: Sequence[Sequence[int]] = ()
    """For each test, the functions to call, by their places in the program's table of roots."""
