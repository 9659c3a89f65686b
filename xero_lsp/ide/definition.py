"""Go to definition."""

from xero_core.sema.modules import Module
from xero_core.sema.symbols import Local
from xero_core.source import Span
from xero_lsp.ide.cursor import mentions_at


def definitions_at(module: Module, offset: int) -> list[Span]:
    """Where the thing under the cursor is declared: one place, unless it stands for several overloads."""
    pointed = mentions_at(module, offset)
    if pointed is None:
        return []
    symbols = [mention.symbol for mention in pointed.mentions]
    return [(symbol.original if isinstance(symbol, Local) else symbol).span for symbol in symbols]
