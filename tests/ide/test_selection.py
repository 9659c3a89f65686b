import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.selection import selections_at


@pytest.mark.parametrize(
    "text",
    [
        "«n: i32; «fn f() «{ «««g(«1, ««a$0» + 2»»)»;» g();» }»»\n»",
        "«««g(«««$0a».b», 1»)»;»\n»",
        "«««g(«(«a$0»)»)»;»\n»",
        "««a;$0»\nb;»",
        "««fn f() «{ «# a $0comment»\n}»»\n»",
        "«a;\n$0\nb;»",
        "«n: i32;\n«g(«1, «a$0»»»»",
        "«$0»",
    ],
)
def test_selections(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    assert selections_at(fixture.module, fixture.offset) == fixture.marked[::-1]


def test_a_long_sum_gives_a_short_chain(tmp_path):
    fixture = Fixture("println(«$0n»" + " + n" * 10_000 + ");", tmp_path)
    found = selections_at(fixture.module, fixture.offset)
    assert found[:1] == fixture.marked and found[-1].text == fixture.module.source.text and len(found) < 100
