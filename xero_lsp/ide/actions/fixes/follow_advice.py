"""Does what a diagnostic's help says, whatever its code."""

from collections.abc import Iterator

from xero_core.diagnostics.record import Replacement, facts_of
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.fixes.add_use import add_use
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit


def follow_advice(site: Site) -> Iterator[Fix]:
    for replacement in facts_of(site.facts, Replacement):
        if replacement.imports:
            yield from add_use(site, replacement.imports)
        edits = [Edit(*change) for change in replacement.changes]
        yield Fix(replacement.title, edits, keeps_meaning=replacement.keeps_meaning)
