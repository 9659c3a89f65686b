"""Removes statements, or an arm of a `match`, that can never run."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.lines import removal
from xero_lsp.ide.actions.site import Site, innermost


def remove_unreachable(site: Site) -> Iterator[Fix]:
    arm = innermost(site.syntax_path, nodes.Arm)
    if arm is not None and site.is_exactly(arm.pattern):
        yield Fix("Remove the unreachable arm", [removal(site.source, site.base + arm.start, site.base + arm.end)])
    else:
        yield Fix("Remove the unreachable code", [removal(site.source, site.base + site.start, site.base + site.end)])
