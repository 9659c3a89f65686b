"""Holds each diagnostic, as `xero check` shows it, to its copy in `snapshots/`.

The programs are the cases of `tests/sema/cases/`, those in `tests/programs/*/reject/`, and the lines of `mistakes/`, in
which `⏎` is a line end. After changing a message or a case, run this and read the diff:

    .venv/bin/python -m pytest tests/diagnostics/test_snapshots.py --rewrite-snapshots
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.fixtures import Fixture
from tests.support.sema_cases import CASE_FILES, cases_in
from xero_core.diagnostics.rendering import render
from xero_core.source import Source
from xero_core.workspace import Workspace

HERE = Path(__file__).parent
MISTAKE_FILES = sorted(HERE.glob("mistakes/*.txt"))
REJECT_FOLDERS = sorted(HERE.parent.glob("programs/*/reject"))


def rendered(diagnostic, files):
    """A note outside the program's `files` has no excerpt, so that editing the library changes no snapshot."""
    own = tuple(note for note in diagnostic.related if note.span.source.file in files)
    others = [f"note: {note.message} (in the library)\n" for note in diagnostic.related if note not in own]
    return "".join([render(replace(diagnostic, related=own), colour=False), "\n", *others])


def shown(title, reports):
    """A program's diagnostics under its title, or nothing if it has none. Paths are spelt alike on every system."""
    text = "".join(rendered(one, reports) for report in reports.values() for one in report)
    text = re.sub(r"(?m)^( *--> ).*[\\/](?=[^\\/]+:\d+:\d+$)", r"\1", text)
    return text and f"=== {title}\n{text}\n"


@pytest.fixture
def compare(request):
    def compare(name, text):
        path = HERE / "snapshots" / f"{name}.txt"
        if request.config.getoption("--rewrite-snapshots"):
            path.write_bytes(text.encode())
        assert text == path.read_text(encoding="utf-8"), "if this is meant, run with --rewrite-snapshots"

    return compare


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)
def test_sema_cases(path, compare, tmp_path, monkeypatch):
    text = ""
    for number, (title, marked) in enumerate(cases_in(path)):
        fixture = Fixture(marked, tmp_path / str(number))
        monkeypatch.chdir(fixture.folder)
        text += shown(title, fixture.workspace.check(fixture.path))
    compare(path.stem, text)


@pytest.mark.parametrize("folder", REJECT_FOLDERS, ids=lambda folder: folder.parent.name)
def test_rejected_programs(folder, compare, monkeypatch):
    monkeypatch.chdir(folder)
    workspace = Workspace()
    paths = sorted(folder.glob("*.xe"), key=lambda path: path.name)
    compare(f"rejected_{folder.parent.name}", "".join(shown(path.stem, workspace.check(path)) for path in paths))


@pytest.mark.parametrize("path", MISTAKE_FILES, ids=lambda path: path.stem)
def test_mistakes(path, compare):
    workspace = Workspace()
    text = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        workspace.open(Source("main.xe", line.replace("⏎", "\n")))
        diagnostics = shown(line, workspace.check("main.xe"))
        assert diagnostics, f"there is no mistake in: {line}"
        text += diagnostics
    compare(f"mistakes_{path.stem}", text)
