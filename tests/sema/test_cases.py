"""Each case in `cases/` marks the exact range of every diagnostic as `«code¦...»`; any other diagnostic fails.

`=== title` starts a case, and the text is a fixture as described in `tests/support/fixtures.py`.
"""

import re
from pathlib import Path

import pytest

from tests.support.fixtures import Fixture

CASE_FILES = sorted((Path(__file__).parent / "cases").glob("*.txt"))


def cases_in(path):
    """Each case's title and text."""
    parts = re.split(r"^=== (.+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return zip(parts[::2], parts[1::2], strict=True)


def all_cases():
    for path in CASE_FILES:
        for title, text in cases_in(path):
            yield f"{path.stem}: {title}", text


@pytest.mark.parametrize("text", [pytest.param(text, id=title) for title, text in all_cases()])
def test_diagnostics_are_those_marked(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    found = [(one.span, str(one.code)) for file in fixture.workspace.check(fixture.path).values() for one in file]

    def readable(entries):
        return sorted((span.source.file.name, span.start, span.text, code) for span, code in entries)

    assert readable(found) == readable(fixture.labelled)
