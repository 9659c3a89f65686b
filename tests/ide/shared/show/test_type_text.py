"""How a module spells the type of another, and how it does so for upstream Xero."""

import pytest

from tests.support.actions import offered
from tests.support.fixtures import Fixture
from xero_lsp.ide.shared.show.type_text import shortest_path

OTHERS = "\n#- geo/xero.package.toml\n#- geo/b.xe\nenum color { red; }\nfn make() -> color { return color::red; }"


@pytest.mark.parametrize(
    ("text", "shortest", "portable"),
    [
        ("#- geo/a.xe\n", "b::color", "geo::b::color"),
        ("#- geo/a.xe\nuse geo::b", "b::color", "b::color"),
        ("#- geo/a.xe\nuse geo::b::color", "color", "geo::b::color"),
        ("#- geo/b/child.xe\n", "color", "color"),
    ],
)
def test_shortest_path(text, shortest, portable, tmp_path):
    module = Fixture(text + OTHERS, tmp_path).module
    [color] = module.universe.find_module(("geo", "b")).names.find("color")
    assert [shortest_path(module, color, wanted) for wanted in (False, True)] == [shortest, portable]


@pytest.mark.parametrize(
    ("code", "title", "expected"),
    [
        ("fn f() { match ($0geo::b::make()) {} }", "Add the missing arm", "geo::b::color::red =>"),
        ("fn f() { $0g(geo::b::make()); }", "Create function", ": geo::b::color)"),
    ],
)
def test_actions_write_portable_paths(code, title, expected, tmp_path):
    assert expected in next(iter(offered(f"#- geo/a.xe\n{code}{OTHERS}", tmp_path, title, portable=True).values()))
