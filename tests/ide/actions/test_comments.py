"""No action loses a comment, or writes above a `#!` line."""

import pytest

from tests.support.actions import check, offered
from tests.support.fixtures import Fixture
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.shared.edit.edits import Edit

SCRIPT = "#!/usr/bin/env xero\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Inline", "{\n\t$0a := # 为什么\n\t\t5;\n\tprintln(a);\n}", "{\n\t# 为什么\n\tprintln(5);\n}"),
        ("Inline", "$0a := 5; # five\nprintln(a);", "# five\nprintln(5);"),
        ("Inline", "\ufeff$0a := ## five ## 5;\nprintln(a);", "\ufeff## five ##\nprintln(5);"),
        ("Inline", SCRIPT + "$0a := # five\n5;\nprintln(a);", SCRIPT + "# five\nprintln(5);"),
        ("Inline", "$0a := 1 + # one\n2;\nprintln(a, a);", "println(1 + # one\n2, 1 +\n2);"),
        ("Inline", '$0a := # x\n"# x";\nprintln(a); # x', '# x\nprintln("# x"); # x'),
        ("Inline", "## a\nb ## $0n := # c\n1; println(n);", "# c\n## a\nb ## println(1);"),
        ("Extract into a v", "b := («1 + 2» # up\n);", "# up\nvalue: i32 = 1 + 2;\nb := value;"),
        ("Extract into a v", "b := «1 + # up\n2»;", "value: i32 = 1 + # up\n2;\nb := value;"),
        (
            "Extract into a f",
            "b := (## up ## «1 + 2»);\n",
            "## up ##\nb := extracted();\n\nfn extracted() -> i32 {\n    return 1 + 2;\n}\n",
        ),
        ("Remove", "fn f() {\n  $0n := # one\n  1;\n}", "fn f() {\n  # one\n}"),
        ("Remove", "fn f(d: i32) {\n  $0n := # one\n  1 / d;\n}", "fn f(d: i32) {\n  # one\n  1 / d;\n}"),
        ("Remove", "fn f() {\n  return;\n  $0f(); # a\n  # b\n  f();\n}", "fn f() {\n  return;\n  # a\n  # b\n}"),
        ("Remove", "match (1) {\n_ => {}\n$02 => { # two\n}\n}", "match (1) {\n_ => {}\n# two\n}"),
        ("Remove", "use xero:: ## why ## $0math\nprintln(1);", "## why ##\nprintln(1);"),
        ("Convert", "n: i32;\n$0n *= # half\n0.5;", "n: i32;\n# half\nn = i32(n * 0.5);"),
    ],
)
def test_a_comment_in_replaced_code_is_kept(title, before, after, line_end, tmp_path):
    found = offered(before.replace("\n", line_end), tmp_path, title)
    assert next(iter(found.values())) == after.replace("\n", line_end)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "use xero::math::sqrt\n\n"),
        ("\n", "\nuse xero::math::sqrt\n\n"),
        ("# Of main.\n", "use xero::math::sqrt\n\n# Of main.\n"),
        ("# About.\n\n", "# About.\n\nuse xero::math::sqrt\n\n"),
    ],
)
def test_a_use_goes_below_a_script_line(mark, before, after, tmp_path):
    main = "fn main() { println($0sqrt(2.0)); }"
    check(tmp_path, "Add `use", mark + SCRIPT + before + main, mark + SCRIPT + after + main.replace("$0", ""))


def test_edits_that_cannot_be_mended_are_refused(tmp_path):
    module = Fixture(SCRIPT + "println(1); # one\n", tmp_path).module
    assert keeping_comments(module, [Edit(0, 0, "use xero::math\n")]) is None
    end = len(module.source.text) - 1
    assert keeping_comments(module, [Edit(end, end, " println(2);")]) is None
