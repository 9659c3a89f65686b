"""Editor features around the `...` of a C function."""

import pytest

from tests.support.actions import check, offered
from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.inlay_hints import conversion_hints, inlay_hints, parameter_name_hints

HEAD = "extern fn scanf(format: string, ...) -> i32;\n"


def completed(text, folder):
    fixture = Fixture(HEAD + text, folder)
    with bulk_work():
        return {item.label: item for item in completions_at(fixture.module, fixture.offset).items}


def test_completion_shows_the_ellipsis_and_offers_values_for_it(tmp_path):
    assert "(format: string, ...) -> i32" in repr(completed("sca$0", tmp_path)["scanf"])
    assert "count" in completed('count := 1; scanf("", 1, &cou$0', tmp_path)
    assert not [label for label in completed('scanf("", $0', tmp_path) if label.startswith(("format", "..."))]


def test_only_fixed_parameters_have_hints(tmp_path):
    module = Fixture(HEAD + 'fn f(small: i8) { scanf("", 1, small); }', tmp_path).module
    with bulk_work():
        hints = inlay_hints(module, 0, len(module.source.text), [parameter_name_hints, conversion_hints])
    assert [hint.label for hint in hints] == ["format:"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('n := 1; $0old := n; scanf("", &n); println(old);', None),
        ('n := 1; $0old := n; scanf("", old);', 'n := 1; scanf("", n);'),
        ('n := 1; $0r: i32& = n; scanf("", r);', 'n := 1; scanf("", n);'),
        ('n := 1; $0r: i32& = &n; scanf("", r);', 'n := 1; scanf("", n);'),
        ('n := 1; $0r: i32& = n; scanf("", &r);', 'n := 1; scanf("", &n);'),
    ],
)
def test_inlining_keeps_a_pointer_a_pointer_and_a_value_a_value(before, after, tmp_path):
    check(tmp_path, "Inline", f"{HEAD}fn f() {{ {before} }}", after and f"{HEAD}fn f() {{ {after} }}")


def test_an_extracted_function_still_lets_c_write(tmp_path):
    (text,) = offered(HEAD + 'fn f() { n := 1; «scanf("", &n);» println(n); }', tmp_path, "Extract").values()
    assert "(n: i32&)" in text and 'scanf("", &n);' in text
