"""Removes statements, or an arm of a `match`, that can never run."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.actions.variables import holds_noticed_capture
from xero_lsp.ide.shared.edit.lines import removal


def remove_unreachable(site: Site) -> Iterator[Fix]:
    arm = innermost(site.syntax_path, nodes.Arm)
    code = arm if arm is not None and site.is_exactly(arm.pattern) else nodes.TextRange(site.start, site.end)
    if not holds_noticed_capture(site, code):
        edit = removal(site.source, site.base + code.start, site.base + code.end)
        yield Fix(f"Remove the unreachable {'arm' if code is arm else 'code'}", [edit])
