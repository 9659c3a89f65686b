"""Trees and tokens as `xero parse` prints them. For `a + 1;`:

ExpressionStatement 1:1-1:7
  expression: Binary 1:1-1:6 operator="+"
    left: Name 1:1-1:2 text="a"
    right: IntegerLiteral 1:5-1:6 value=1
"""

import json
from typing import Final

from xero_core.source import Source
from xero_core.syntax.lexer import lex
from xero_core.syntax.nodes import Node, SyntaxTree
from xero_core.syntax.tokens import KEYWORDS, PUNCTUATION
from xero_core.syntax.walk import field_names

_DEEPEST_INDENT: Final = 32
"""A deeper line gives its depth as a number, or the dump of a long sum would be quadratic in size."""


def dump_tree(tree: SyntaxTree) -> str:
    lines = []
    for item, item_start in zip(tree.items, tree.starts, strict=True):
        if item.node is not None:
            lines += _node_lines(item.node, tree.source, item_start)
    return "".join(lines)


def dump_tokens(source: Source) -> str:
    tokens = lex(source.text)
    lines = []
    for kind, text, start, end in zip(tokens.kinds[:-1], tokens.texts, tokens.starts, tokens.ends, strict=False):
        category = "keyword" if kind in KEYWORDS else "punctuation" if kind in PUNCTUATION else kind
        lines.append(f"{_span(source, start, end)} {category} {_printable(text)}\n")
    return "".join(lines)


def _node_lines(root: Node, source: Source, item_start: int) -> list[str]:
    lines = []
    pending = [(root, "", 0)]
    while pending:
        node, role, depth = pending.pop()
        words = [role + type(node).__name__, _span(source, item_start + node.start, item_start + node.end)]
        parts: list[tuple[Node, str, int]] = []
        for name in field_names(node):
            value = getattr(node, name)
            if isinstance(value, Node):
                parts.append((value, f"{name}: ", depth + 1))
            elif isinstance(value, tuple):
                parts += [(part, f"{name}[{index}]: ", depth + 1) for index, part in enumerate(value)]
            elif word := _attribute(name, value):
                words.append(word)
        indent = "  " * depth if depth <= _DEEPEST_INDENT else f"{'  ' * _DEEPEST_INDENT}({depth}) "
        lines.append(f"{indent}{' '.join(words)}\n")
        pending += reversed(parts)
    return lines


def _attribute(name: str, value: object) -> str:
    if name == "complete":
        return "" if value else "incomplete"
    if name.startswith("is_"):
        return name.removeprefix("is_") if value else ""
    if value is None or (name == "declared" and not value) or name == "digits" or name.endswith("_start"):
        return ""
    return f"{name}={_printable(json.dumps(value, ensure_ascii=False))}"


def _span(source: Source, start: int, end: int) -> str:
    (line, column), (end_line, end_column) = source.line_and_column(start), source.line_and_column(end)
    return f"{line + 1}:{column + 1}-{end_line + 1}:{end_column + 1}"


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join([each if each.isprintable() else each.encode("unicode_escape").decode() for each in text])
