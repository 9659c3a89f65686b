"""Each case in `cases/` marks the exact range of every diagnostic as `«code¦...»`; any other diagnostic fails.

`=== title` starts a case, and the text is a fixture as described in `tests/support/fixtures.py`.
"""

import pytest

from tests.support.fixtures import Fixture
from tests.support.sema_cases import all_cases


@pytest.mark.parametrize("text", [pytest.param(text, id=title) for title, text in all_cases()])
def test_diagnostics_are_those_marked(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    found = [(one.span, str(one.code)) for file in fixture.workspace.check(fixture.path).values() for one in file]

    def readable(entries):
        return sorted((span.source.file.name, span.start, span.text, code) for span, code in entries)

    assert readable(found) == readable(fixture.labelled)
