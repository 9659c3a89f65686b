"""Selection ranges: ever larger pieces of syntax around a cursor."""

from xero_core.sema.model.modules import Module
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments
from xero_core.syntax.walk import comma_list

_MOST_AT_EACH_END = 32
"""The first term of a long sum is inside thousands of sums; nobody steps through those in the middle."""


def selections_at(module: Module, offset: int) -> list[Span]:
    """From the smallest to the whole file, each inside the next."""
    source = module.source
    unit = module.unit_at(offset)
    item = unit.item.value
    if offset == unit.start > 0 and not (item.node and item.node.start == 0):
        unit = module.unit_at(offset - 1)
    base = unit.start
    ranges = [(base + start, base + end) for start, end in _ranges_around(unit.item.value, offset - base)]
    spans = [Span(source, *each) for each in dict.fromkeys([*reversed(ranges), (0, len(source.text))])]
    del spans[_MOST_AT_EACH_END:-_MOST_AT_EACH_END]
    return spans


def _ranges_around(item: nodes.Item, offset: int) -> list[tuple[int, int]]:
    """Outermost first."""
    ranges = []
    node = _touching([item.node] if item.node else [], offset)
    while node is not None:
        ranges.append((node.start, node.end))
        parts = node.statements if isinstance(node, nodes.Block | nodes.BlockExpression) else comma_list(node)
        if parts and parts[0].start <= offset <= parts[-1].end:
            ranges.append((parts[0].start, parts[-1].end))
        node = _touching(node.children(), offset)
    return ranges + [(start, end) for start, end in comments(item.text) if start < offset < end]


def _touching(candidates: list[nodes.Node], offset: int) -> nodes.Node | None:
    """Where two meet, the later, unless the earlier is a name."""
    touching = [node for node in candidates if node.start <= offset <= node.end and node.start < node.end]
    return min(touching, key=lambda node: node.end == offset and not isinstance(node, nodes.Name), default=None)
