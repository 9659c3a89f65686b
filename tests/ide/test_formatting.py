import pytest

from tests.support.fixtures import Fixture
from xero_lsp.ide.formatting import format_module, format_range
from xero_lsp.ide.shared.edit.edits import Edit, apply_edits


@pytest.mark.parametrize(
    ("text", "edits"),
    [
        ("f(1, 2);\n", []),
        ("f( 1,2 ;\n", []),
        ("f(1,2 );", [Edit(4, 4, " "), Edit(5, 6, ""), Edit(8, 8, "\n")]),
        ("{ \n   f();   # a \n}\n", [Edit(1, 2, ""), Edit(6, 6, " "), Edit(12, 13, ""), Edit(16, 17, "")]),
        ("f();\r\n\r\n\r\ng();\r\n", [Edit(8, 10, "")]),
        ("f();\r\r\ng();\r", [Edit(5, 7, "\r")]),
    ],
)
def test_edits_touch_only_what_differs(text, edits, tmp_path):
    assert format_module(Fixture(text, tmp_path).module) == edits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{\na( ) ; \nb(«» ) ; \nc( ) ;\n}", "{\na( ) ; \n    b();\nc( ) ;\n}"),
        ("{\na( );\n«b( );\n»c( );\n}", "{\na( );\n    b();\nc( );\n}"),
        ("a( );\nb«( );c( );\n\n\nd»( );\ne( );", "a( );\nb();\nc();\n\nd();\ne( );"),
        ("a( );\n«b( );»", "a( );\nb();\n"),
        ("«a( );»\nb(", "a( );\nb("),
    ],
)
def test_a_range_formats_its_own_lines(text, expected, tmp_path):
    fixture = Fixture(text, tmp_path)
    [(source, start, end)] = fixture.marked
    assert apply_edits(source, format_range(fixture.module, start, end)).text == expected
