"""The parser: text in, a `SyntaxTree` out, whatever the text. `../grammar.peg` defines what it accepts.

`items` cuts the file up, and calls one function for each production, in `declarations`, `functions`, `macros`,
`statements`, `control_flow`, `expressions`, `conditionals`, `format_strings`, `patterns` and `types`. They share a
`cursor`, and recover from errors through it and through `lists`, `braces` and `mistakes`. After an edit, `incremental`
chooses what to parse again.
"""

from xero_core.bulk_work import bulk_work
from xero_core.source import Source
from xero_core.syntax.limits import MAX_FILE_BYTES, size_problem
from xero_core.syntax.nodes import Item, SyntaxTree
from xero_core.syntax.parser.incremental import refused, reparse


def parse(source: Source, previous: SyntaxTree | None = None, *, builtins: bool = False) -> SyntaxTree:
    """With `previous`, any earlier tree of the file, unchanged items are reused as the same objects, in order.

    `builtins` admits `native fn`, which only the files under `lib/` may hold.
    """
    if too_large := size_problem(source.text, MAX_FILE_BYTES):
        return refused(source, too_large, builtins)
    if previous is None or previous.is_builtins != builtins:
        previous = SyntaxTree(Source(source.file, ""), [Item("", None, ())], [0], builtins)
    with bulk_work():
        return reparse(source, previous)
