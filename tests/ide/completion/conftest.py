import pytest

from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_lsp.ide.completion import completions_at

DECLARATIONS = """
struct point { x: i32; y: i32; tint: color; fn norm() -> f64 { return 1.0; } }
enum color { red; green; }
const limit: i32 = 3;
fn paint(tint: color, count: i32) {}
fn fill(items: array[=i32=]&, value: i32) {}
fn mix(a: string, b: f64) {}
fn mix(a: i32, b: color) {}
"""
MAIN = """
fn main() {
    p: point;
    items: array = [1];
    text: string;
    shade: color;
    %s
    later: i32 = 1;
    println(later);
}
"""


@pytest.fixture
def offers(tmp_path):
    """The items at `$0` by label, best first."""

    def at(text):
        fixture = Fixture(text, tmp_path)
        with bulk_work():
            found = completions_at(fixture.module, fixture.offset)
        return {item.label: item for item in found.items} if found else {}

    return at


@pytest.fixture
def below_declarations(offers):
    return lambda text: offers(DECLARATIONS + text)


@pytest.fixture
def in_main(below_declarations):
    """On a line of `main`, between other statements."""
    return lambda line: below_declarations(MAIN % line)
