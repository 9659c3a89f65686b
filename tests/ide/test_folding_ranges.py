"""A marked range runs from a fold's first line to its last."""

import pytest

from tests.support.fixtures import Fixture
from xero_core.source import Source
from xero_lsp.ide.folding_ranges import folds

WHOLE = """
    «comment¦# One,
    # two.»

    «uses¦use xero::math
    use xero::str»
    «code¦struct s {
        x: i32;»
    } # Trails,
    # and stands alone.
    «code¦fn f(
        n: i32,»
    «code¦) {
        «code¦if (n > 0) {
            «code¦println([
                "# {",»
            ]);»
        «code¦} else {
            «comment¦## A block
            comment. ##»»
        }
        while (true) {
        }»
    }
"""
BROKEN = """
    «code¦fn f() {
        g(1);»
    «code¦fn g() {
        h(;»
    }
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [WHOLE, BROKEN, "«comment¦## a\nb ## ## c\nd»\n«code¦## {\n;»\n}", ""])
def test_folds(text, line_end, tmp_path):
    fixture = Fixture(text, tmp_path)
    expected = [(source.line_of(start), source.line_of(end), kind) for (source, start, end), kind in fixture.labelled]
    fixture.workspace.open(Source(fixture.path, fixture.texts[fixture.path].replace("\n", line_end)))
    assert [(first, last, kind.name.lower()) for first, last, kind in folds(fixture.module)] == expected
