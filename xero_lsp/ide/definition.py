"""Go to definition."""

from xero_core.sema.modules import Module
from xero_core.source import Span
from xero_lsp.ide.cursor import candidates_at, mentions_at


def definitions_at(module: Module, offset: int) -> list[Span]:
    """Where the thing under the cursor is declared: one place, unless it stands for several overloads."""
    pointed = mentions_at(module, offset) or candidates_at(module, offset)
    return list(dict.fromkeys(mention.symbol.span for mention in pointed.mentions)) if pointed else []
