"""Which texts are valid names, and where a syntax error hides a name from Sema."""

from xero_core.sema.model.modules import Unit
from xero_core.source import Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import lex
from xero_core.syntax.spellings import first_non_name_character
from xero_core.syntax.tokens import KEYWORDS
from xero_core.syntax.walk import syntax_covering


def name_fault(text: str) -> str | None:
    """Why `text` is not a valid name, or None if it is one."""
    if not text:
        return "the name is empty"
    if text in KEYWORDS:
        return f"`{text}` is a keyword"
    if first_non_name_character(text) is not None:
        return f"`{text}` is not a valid name: one starts with a letter, `_` or `@`, and goes on with those or digits"
    return None


def hidden_by_syntax_errors(unit: Unit, name: str) -> list[Span]:
    """Each place where `name` stands in text that the parser skipped."""
    item = unit.item.value
    if not item.problems or item.node is None or name not in item.text:
        return []
    tokens = lex(item.text)
    written = [
        nodes.TextRange(at, at + len(name))
        for text, at in zip(tokens.texts, tokens.starts, strict=True)
        if text == name
    ]
    covered = [(each, syntax_covering(item, each.start, each.end)) for each in written]
    return [unit.span_of(each) for each, path in covered if not (path and isinstance(path[-1], nodes.Name))]
