"""The lines of a program in the making."""

from contextlib import contextmanager

REMOVABLE = "  # removable"
"""Ends a line without which the program is still valid."""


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
