"""Go to definition."""

from xero_core.sema.model.modules import Module
from xero_core.source import Span
from xero_core.workspace import Workspace
from xero_lsp.ide.shared.find.occurrences import declarations_of, pointed_at


def definitions_at(workspace: Workspace, module: Module, offset: int) -> list[Span]:
    """Where the thing under the cursor is declared: one place, unless it stands for several overloads."""
    pointed = pointed_at(workspace, module, offset)
    return declarations_of(mention.symbol for mention in pointed.mentions) if pointed else []
