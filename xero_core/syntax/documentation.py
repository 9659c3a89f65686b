"""The comments directly above a declaration, as text. A script's `#!` line is none of them."""

import re
from bisect import bisect_left
from functools import lru_cache
from inspect import cleandoc
from textwrap import dedent
from typing import Final

from xero_core.source import LINE_END
from xero_core.syntax.lexer import BYTE_ORDER_MARK, Comment, comments, is_closed_block_comment, token_spans
from xero_core.syntax.nodes import Item, SyntaxTree

_SCRIPT_LINE: Final = re.compile(rf"{BYTE_ORDER_MARK}?#![^\r\n]*(?:{LINE_END.pattern})?")


def script_line_end(text: str) -> int:
    """Where the second line starts, if the first starts with `#!`; otherwise 0."""
    found = _SCRIPT_LINE.match(text)
    return found.end() if found else 0


def documentation(item: Item, node_start: int, is_first_item: bool) -> str:
    """The comment above the node at `node_start` in `item`. A comment that trails code belongs to that code."""
    return _without_markers(item.text, _comments_above(item.text, node_start, is_first_item))


def documentation_start(item: Item, node_start: int, is_first_item: bool) -> int:
    """Where the node's documentation starts, or the node if it has none."""
    above = _comments_above(item.text, node_start, is_first_item)
    return above[0].start if above else node_start


def _comments_above(text: str, node_start: int, is_first_item: bool) -> list[Comment]:
    above: list[Comment] = []
    below = node_start
    found = _comments_of(text)
    first = 1 if is_first_item and script_line_end(text) else 0
    for comment in reversed(found[first : bisect_left(found, (node_start,))]):
        if not _are_adjacent(text, comment.end, below) or not _starts_line(text, comment.start, is_first_item):
            break
        above.append(comment)
        below = comment.start
    return above[::-1]


def module_documentation(tree: SyntaxTree) -> str:
    """The file's leading comments, up to the first blank line."""
    text = tree.items[0].text
    first_token_start, _ = next(token_spans(text, 0))
    leading: list[Comment] = []
    for comment in comments(text, script_line_end(text), first_token_start):
        if leading and not _are_adjacent(text, leading[-1].end, comment.start):
            break
        leading.append(comment)
    return _without_markers(text, leading)


@lru_cache(maxsize=8)
def _comments_of(text: str) -> tuple[Comment, ...]:
    """The text's comments. They are remembered, because completion asks about many members of one item in a row."""
    return tuple(comments(text))


def _are_adjacent(text: str, end: int, start: int) -> bool:
    between = text[end:start]
    return not between.strip() and len(LINE_END.findall(between)) <= 1


def _starts_line(text: str, offset: int, is_first_item: bool) -> bool:
    line_end = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset))
    return (line_end >= 0 or is_first_item) and not text[line_end + 1 : offset].lstrip(BYTE_ORDER_MARK).strip()


def _without_markers(text: str, found: list[Comment]) -> str:
    lines = []
    for start, end in found:
        comment = text[start:end]
        if comment.startswith("##"):
            content = comment[2:-2] if is_closed_block_comment(comment) else comment[2:]
            lines += cleandoc(LINE_END.sub("\n", content.strip("#"))).split("\n")
        else:
            lines.append(comment[1:].removeprefix(" "))
    return dedent("\n".join([line.rstrip() for line in lines])).strip("\n")
