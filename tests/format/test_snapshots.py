"""Each file in `snapshots/` holds a source and, below a rule, what the formatter makes of it."""

from pathlib import Path

import pytest

from tests.support.formatting import formatted, parsed
from xero_core.format import syntax_errors

SNAPSHOTS = sorted(Path(__file__).with_name("snapshots").glob("*.txt"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.stem)
def test_snapshot(snapshot, line_end):
    source, expected = snapshot.read_text(encoding="utf-8").split("--- formatted ---\n")
    assert formatted(source.replace("\n", line_end)) == expected.replace("\n", line_end)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", ""),
        (" \n\n\t", ""),
        ("f();", "f();\n"),
        ("\n # only a comment  ", "# only a comment\n"),
        ("## a ##   f();", "## a ## f();\n"),
        ("\ufeff  f( );", "\ufefff();\n"),
        ("\ufeff# a\r\nf();g();", "\ufeff# a\r\nf();\r\ng();\r\n"),
        ("f();\r\ng();\nh();\r \n", "f();\r\ng();\nh();\r"),
        ("f(); ## never closed ", "f(); ## never closed "),
        ("## never closed\n\n", "## never closed\n\n"),
        ('名字:\u3000string=\x0c"a  \u2028 b";', '名字: string = "a  \u2028 b";\n'),
    ],
)
def test_edges_of_a_file(source, expected):
    assert formatted(source) == expected


def test_a_line_may_fill_120_columns_and_a_trailing_comment_does_not_count():
    name = "x" * 116
    assert formatted(f"f({name});  # comment") == f"f({name});  # comment\n"
    assert formatted(f"fg({name});") == f"fg(\n    {name}\n);\n"


def test_builtins_syntax():
    source = 'struct box [= T =] { native  fn put( values : T ... )="changes extension" ; }'
    assert (
        formatted(source, builtins=True) == 'struct box[=T=] { native fn put(values: T...) = "changes extension"; }\n'
    )


@pytest.mark.parametrize("source", ["f(1", "x = ;", 'f("a);', "f()；", "(" * 300])
def test_syntax_errors_are_found(source):
    assert syntax_errors(parsed(source))
