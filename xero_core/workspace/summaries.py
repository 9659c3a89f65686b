"""A summary of each checked module, kept so that a module which an edit does not affect costs almost nothing."""

from typing import NamedTuple

from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module
from xero_core.sema.program import has_entry_point
from xero_core.sema.reports import imports_of, module_diagnostics
from xero_core.syntax.nodes import SyntaxTree
from xero_core.workspace.natives import unknown_natives


class Summary(NamedTuple):
    tree: SyntaxTree
    portable: bool
    diagnostics: list[Diagnostic]
    imports: list[Module]
    has_entry_point: bool
    depends_on_other_files: bool
    """Whether an edit elsewhere may change it without the ledger knowing: a related place, or portability."""


class Summaries:
    def __init__(self) -> None:
        self._known: dict[Module, Summary] = {}

    def of(self, module: Module, portable: bool) -> Summary:
        summary = self._known.get(module)
        if summary is None or summary.portable != portable:
            summary = self._known[module] = _summarise(module, portable)
        return summary

    def drop_outdated(self) -> None:
        """Drop the summaries that a change affects. Call it at once, while each module's ledger still shows that."""
        self._known = {
            module: summary
            for module, summary in self._known.items()
            if summary.tree is module.tree and not module.ledger.pending and not summary.depends_on_other_files
        }


def empty_summary(module: Module) -> Summary:
    return Summary(module.tree, False, [], [], has_entry_point=False, depends_on_other_files=False)


def _summarise(module: Module, portable: bool) -> Summary:
    diagnostics = [*unknown_natives(module), *module_diagnostics(module, portable)]
    related_sources = {related.span.source for diagnostic in diagnostics for related in diagnostic.related}
    depends_on_other_files = portable or bool(related_sources - {module.source})
    return Summary(
        module.tree, portable, diagnostics, imports_of(module), has_entry_point(module), depends_on_other_files
    )
