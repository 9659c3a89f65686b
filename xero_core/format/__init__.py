"""The formatter: `if(x){f( 1,2 );}` gives `if (x) { f(1, 2); }`.

It only ever chooses the white space between two tokens or comments, so it cannot lose or reorder either. `outline`
finds where lines may and must break, `spacing` says what parts two tokens on one line, and `statements` and
`expressions` break whatever does not fit the `page`. `gaps` writes the white space around comments.
"""

from collections.abc import Iterator
from typing import NamedTuple

from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.record import Diagnostic
from xero_core.format.gaps import split_gap
from xero_core.format.outline import Outline
from xero_core.format.page import Page
from xero_core.format.statements import lay_out_module
from xero_core.interruption import with_rare_checkpoints
from xero_core.syntax.nodes import SyntaxTree


class Respacing(NamedTuple):
    """`text` in place of the white space from `start` to `end`."""

    start: int
    end: int
    text: str


def syntax_errors(tree: SyntaxTree) -> list[Diagnostic]:
    """The tree's syntax errors. It can be formatted only if it has none."""
    placed_items = zip(tree.items, tree.starts, strict=True)
    found = [problem.placed(tree.source, start) for item, start in placed_items for problem in item.problems]
    return [diagnostic for diagnostic in found if diagnostic.is_error]


def formatted_text(tree: SyntaxTree) -> str:
    page = _laid_out(tree)
    tokens = page.outline.tokens
    byte_order_mark = tree.source.text[: tokens.start]
    return byte_order_mark + "".join([gap + token for gap, token in zip(page.gaps, tokens.texts, strict=True)])


def respacings(tree: SyntaxTree) -> Iterator[Respacing]:
    """Each stretch of white space that differs in the formatted text, in order."""
    page = _laid_out(tree)
    gaps = zip(page.outline.gaps, page.gaps, page.outline.tokens.starts, strict=True)
    for old_gap, new_gap, gap_end in with_rare_checkpoints(gaps):
        if old_gap == new_gap:
            continue
        start = gap_end - len(old_gap)
        for old, new in zip(split_gap(old_gap), split_gap(new_gap), strict=True):
            if old != new:
                yield Respacing(start, start + len(old), new)
            start += len(old)


def _laid_out(tree: SyntaxTree) -> Page:
    with bulk_work():
        page = Page(Outline(tree))
        lay_out_module(page)
    return page
