"""Removes an unused function, type or constant, unless other unused code or a `use` still names it."""

from collections.abc import Iterator

from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.lines import removal


def remove_declaration(site: Site) -> Iterator[Fix]:
    symbol, reach = site.unit.symbol, site.module.ledger.reach
    if symbol and reach and not reach.users_of(site.unit):
        _, start, end = site.unit.span_of(symbol.declaration)
        yield Fix(f"Remove unused `{symbol.name}`", [removal(site.source, start, end)])
