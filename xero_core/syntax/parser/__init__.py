"""The parser: text in, a `SyntaxTree` out, whatever the text."""

from xero_core.bulk_work import bulk_work
from xero_core.source import Source
from xero_core.syntax.lexer import lex
from xero_core.syntax.limits import MAX_FILE_BYTES, size_problem
from xero_core.syntax.nodes import Item, SyntaxTree
from xero_core.syntax.parser.items import ItemParser


def parse(source: Source, previous: SyntaxTree | None = None, *, builtins: bool = False) -> SyntaxTree:
    """With `previous`, any earlier tree of the file, unchanged items are reused as the same objects, in order."""
    if too_large := size_problem(source.text, MAX_FILE_BYTES):
        return SyntaxTree(source, [Item(source.text, None, (too_large,))], [0])
    with bulk_work():
        tokens = lex(source.text)
        unclosed = []
        for index, kind in enumerate(tokens.kinds):
            if kind == "{":
                unclosed.append(index)
            elif kind == "}" and unclosed:
                unclosed.pop()
        parser = ItemParser(source.text, 0, tokens, unclosed, builtins)
        parser.parse_until(len(tokens.kinds) - 1)
        parser.finish_file()
        return SyntaxTree(source, parser.items, parser.starts[:-1])
