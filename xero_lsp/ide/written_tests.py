"""The tests of a file, read off its syntax alone."""

from typing import NamedTuple

from xero_core.source import Span
from xero_core.syntax import nodes


class WrittenTest(NamedTuple):
    name: str
    span: Span
    """From the word `test` to the end of the body."""
    name_span: Span


def written_tests(tree: nodes.SyntaxTree) -> list[WrittenTest]:
    source = tree.source
    return [
        WrittenTest(
            test.name.value,
            Span(source, start + test.start, start + test.end),
            Span(source, start + test.name.start, start + test.name.end),
        )
        for start, item in zip(tree.starts, tree.items, strict=True)
        if isinstance(test := item.node, nodes.TestDeclaration)
    ]
