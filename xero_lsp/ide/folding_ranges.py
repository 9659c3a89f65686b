"""Folding ranges: what is between brackets, runs of comments, and runs of `use`."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.queries import query
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.documentation import script_line_end
from xero_core.syntax.lexer import BYTE_ORDER_MARK, comments
from xero_lsp.ide.shared.find.syntax_walk import nodes_of

_BRACKETED = (
    nodes.Block,
    nodes.TypeDeclaration,
    nodes.Match,
    nodes.MatchExpression,
    nodes.BlockExpression,
    nodes.FunctionHeader,
    nodes.ArrayLiteral,
    nodes.MapLiteral,
    nodes.StructLiteral,
    nodes.StructPattern,
    nodes.TupleLiteral,
    nodes.TuplePattern,
    nodes.TupleTypeExpression,
    nodes.Parenthesized,
    nodes.Call,
    nodes.MacroCall,
    nodes.PayloadPattern,
)


class FoldKind(Enum):
    CODE = auto()
    COMMENT = auto()
    USES = auto()


class Fold(NamedTuple):
    """The first line stays in view, and those after it up to `last_line` are hidden."""

    first_line: int
    last_line: int
    kind: FoldKind = FoldKind.CODE


def folds(module: Module) -> list[Fold]:
    """The module's folds in order, at most one for each first line."""
    source = module.source
    found = []
    uses: list[Fold] = []
    follows_use = False
    for unit, start in zip(module.units, module.tree.starts, strict=True):
        if own := _folds_of(unit):
            base = source.line_of(start)
            found += [Fold(base + first, base + last, kind) for first, last, kind in own]
        node = unit.item.value.node
        if node and unit.is_use:
            first_line = uses.pop().first_line if follows_use else source.line_of(start + node.start)
            uses.append(Fold(first_line, source.line_of(start + node.end), FoldKind.USES))
        follows_use = unit.is_use
    longest = {fold.first_line: fold for fold in sorted(found + uses, key=lambda fold: fold[:2])}
    return [fold for fold in _nested(list(longest.values())) if fold.first_line < fold.last_line]


def _nested(ordered: list[Fold]) -> list[Fold]:
    """The folds without overlaps: one gives up its last line if another starts there, as a block comment may."""
    starts = {fold.first_line for fold in ordered if fold.first_line < fold.last_line}
    return [fold._replace(last_line=fold.last_line - 1) if fold.last_line in starts else fold for fold in ordered]


@query
def _folds_of(unit: Unit) -> list[Fold]:
    """The unit's folds, with lines counted from its first."""
    item = unit.item.get()
    lines = Source("", item.text)
    found = [*_bracket_folds(lines, nodes_of(item)), *_comment_folds(lines)]
    return [fold for fold in found if fold.first_line < fold.last_line]


def _bracket_folds(lines: Source, all_nodes: Iterable[nodes.Node]) -> Iterator[Fold]:
    for node in all_nodes:
        if not isinstance(node, _BRACKETED):
            continue
        start = node.callee.end if isinstance(node, nodes.Call) else node.start
        # The last line stays in view, since it may open the next fold, as `} else {` does.
        is_closed = getattr(node, "complete", True)
        yield Fold(lines.line_of(start), lines.line_of(node.end - 1) - is_closed)


def _comment_folds(lines: Source) -> list[Fold]:
    runs: list[Fold] = []
    for start, end in comments(lines.text, script_line_end(lines.text)):
        first, last = lines.line_of(start), lines.line_of(end - 1)
        before = lines.text[lines.line_start(first) : start].removeprefix(BYTE_ORDER_MARK)
        # A unit begins right after the code before it, so on its first line even a blank means that there is some.
        if first == last and (before.strip() if first else before):
            continue
        if runs and runs[-1].last_line >= first - 1:
            first = runs.pop().first_line
        runs.append(Fold(first, last, FoldKind.COMMENT))
    return runs
