import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.shared.edit.imports import import_insertion, importables


def test_only_what_is_public_and_changes_no_meaning_can_be_imported(tmp_path):
    text = """
        use xero::math::min
        fn max() {}
        abs: i32;
        #- shapes.xe
        struct circle {}
        fn println() {}
        #- script.xe
        fn helper() {}
        helper();
    """
    found = {importable.full_name for importable in importables(Fixture(text, tmp_path).module)}
    assert {"shapes::circle", "xero::math", "xero::math::abs", "xero::math::linalg::vec2"} <= found
    assert not found & {"xero::math::min", "xero::math::max", "shapes::println", "script::helper", "xero::str::_find"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# About.\n\n# Of f.\nfn f() {}", "# About.\n\nuse xero::math\n\n# Of f.\nfn f() {}"),
        ("# Of f.\rfn f() {}", "use xero::math\r\r# Of f.\rfn f() {}"),
        ("use xero::ascii; # why\nuse xero::str;", "use xero::ascii; # why\nuse xero::math;\nuse xero::str;"),
        ("use xero::str\n", "use xero::math\nuse xero::str\n"),
        ("use xero::{io as i, str};", "use xero::{io as i, math, str};"),
        ("use a::b;\nuse xero::{os};", "use a::b;\nuse xero::{math, os};"),
        ("use xero::str::{trim, words};", "use xero::math;\nuse xero::str::{trim, words};"),
    ],
)
def test_a_use_goes_in_order_and_apart_from_documentation(tmp_path, before, after):
    offset, text = import_insertion(Fixture(before, tmp_path).module, ("xero", "math"))
    assert before[:offset] + text + before[offset:] == after
