import pytest

from tests.syntax.trees import parsed
from xero_core.syntax.documentation import documentation, module_documentation


@pytest.mark.parametrize(
    ("above", "expected"),
    [
        ("# One.\n#\n#   Indented.\n", "One.\n\n  Indented."),
        ("\ufeff# One.\r\n# Two.\r", "One.\nTwo."),
        ("# Apart.\n\n", ""),
        ("# Apart.\n\n#Near.\n", "Near."),
        ("a; # Trails the code.\n# Own.\n", "Own."),
        ("a; # Trails the code.\n", ""),
        ("## One\r\n   two. ##\n", "One\ntwo."),
        ('"# A string.";\n', ""),
        ("#!/usr/bin/env xero\n", ""),
        ("\ufeff#!/usr/bin/env xero\r\n# Own.\r\n", "Own."),
        ("# One.\n#! Two.\n", "One.\n! Two."),
        ("g(a,\n# Own.\n", "Own."),
    ],
)
def test_of_a_declaration(above, expected):
    items = parsed(above + "fn f() {}").items
    assert documentation(items[-2], items[-2].node.start, len(items) == 2) == expected


def test_of_members():
    item = parsed("# Type.\nstruct s { # Trails.\n    a: b;\n    # Field.\n    c: d; e: f;\n}").items[0]
    assert [documentation(item, member.start, True) for member in item.node.members] == ["", "Field.", ""]


@pytest.mark.parametrize(
    ("text", "expected"), [("\n# One.\n# Two.\n\n# Other.\na;", "One.\nTwo."), ("# Only.", "Only."), ("{ # No.\n}", "")]
)
def test_of_a_module(text, expected):
    assert module_documentation(parsed(text)) == expected


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(("rest", "expected"), [("", ""), ("\na;", ""), ("\n# One.\n", "One."), ("\n\n# One.", "One.")])
def test_a_script_line_does_not_document_its_module(mark, rest, expected):
    assert module_documentation(parsed(f"{mark}#!/usr/bin/env xero{rest}")) == expected
