"""The lines of a program in the making."""

import re
from contextlib import contextmanager

REMOVABLE = "  # removable"
"""Ends a line without which the program is still valid."""
REPLACEABLE = "  # or "
"""Stands between a line and a simpler one that can take its place."""
_TWO_SPELLINGS = re.compile("«(.*?)¦(.*?)»")


def spelled(written, plain):
    """Text that the compiler gets as `written`, and the interpreter as `plain`, which must mean the same.

    The two share Sema, so a wrong decision of Sema shows only if the interpreter's text does not ask for it.
    """
    return written if written == plain else f"«{as_written(written)}¦{as_plain(plain)}»"


def as_written(text):
    return _TWO_SPELLINGS.sub(r"\1", text)


def as_plain(text):
    return _TWO_SPELLINGS.sub(r"\2", text)


def fallback(line):
    """What can stand in its place, or None."""
    return "" if line.endswith(REMOVABLE) else line.partition(REPLACEABLE)[2] or None


class Listing:
    def __init__(self, prelude):
        self.lines = prelude.splitlines()
        self.indent = 0

    def line(self, text, note=""):
        self.lines.append("    " * self.indent + text + note)

    @contextmanager
    def braces(self, head, end="}"):
        self.line(f"{head} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self.line(end)
