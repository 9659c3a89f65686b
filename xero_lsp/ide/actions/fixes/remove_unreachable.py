"""Removes statements, or an arm of a `match`, that can never run."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.actions.variables import holds_noticed_capture
from xero_lsp.ide.shared.edit.lines import removal


def remove_unreachable(site: Site) -> Iterator[Fix]:
    arms = [node for node in site.syntax_path if isinstance(node, nodes.Arm | nodes.ValueArm)]
    arm = arms[-1] if arms and site.is_exactly(arms[-1].pattern) else None
    code = arm or nodes.TextRange(site.start, site.end)
    if not holds_noticed_capture(site, code):
        edit = removal(site.source, site.base + code.start, site.base + code.end)
        yield Fix(f"Remove the unreachable {'arm' if code is arm else 'code'}", [edit])
