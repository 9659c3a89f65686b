"""A test's files, cursor and expected ranges, written as one string.

    fixture = Fixture('''
        #- main.xe
        println(shapes::ar$0ea());
        #- shapes.xe
        fn «area»() -> i32 { return 1; }
    ''', tmp_path)
    assert definitions_at(fixture.module, fixture.offset) == fixture.marked

`#- NAME` starts a file; text before the first is `main.xe`. `$0` is the cursor. `«...»` marks a range, which may be
empty or hold others; `«label¦...»` also gives it a label. The common indentation is removed.
"""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from tests.support.commands import write_files
from xero_core.source import Span
from xero_core.workspace import Workspace

_FILE_HEADER = re.compile(r"^#- (.+)\n", re.MULTILINE)
_MARKER = re.compile(r"(\$0|«(?:[^«»¦\n]*¦)?|»)")


class Mark(NamedTuple):
    path: Path
    start: int
    end: int
    label: str


class Fixture:
    """Writes the files into `folder`. `path` is the one with the cursor, or else the first."""

    def __init__(self, text, folder):
        self.folder = Path(folder).resolve()
        self.texts = {}
        self.marks = []
        self.path = self.offset = None
        first, *rest = _FILE_HEADER.split(dedent(text).removeprefix("\n"))
        files = {"main.xe": first} if first or not rest else {}
        for name, marked in (files | dict(zip(rest[::2], rest[1::2], strict=True))).items():
            self._add(self.folder / name, marked)
        self.path = self.path or next(iter(self.texts))
        write_files(self.folder, self.texts)
        self.workspace = Workspace()

    @property
    def module(self):
        return self.workspace.module(self.path)

    @property
    def marked(self):
        """The marked ranges as spans, in the order in which they open."""
        return [self.span_of(mark) for mark in self.marks]

    @property
    def labelled(self):
        return [(self.span_of(mark), mark.label) for mark in self.marks]

    def span_of(self, mark):
        return Span(self.workspace.module(mark.path).source, mark.start, mark.end)

    def _add(self, path, marked):
        text = ""
        unclosed = []
        for index, piece in enumerate(_MARKER.split(marked)):
            if index % 2 == 0:
                text += piece
            elif piece == "$0":
                assert self.offset is None, "a fixture has one cursor"
                self.path, self.offset = path, len(text)
            elif piece == "»":
                opened = unclosed.pop()
                self.marks[opened] = self.marks[opened]._replace(end=len(text))
            else:
                unclosed.append(len(self.marks))
                self.marks.append(Mark(path, len(text), len(text), piece[1:-1]))
        assert not unclosed, "a « has no »"
        self.texts[path] = text
