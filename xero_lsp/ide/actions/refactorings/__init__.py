"""Refactorings, one to a file. Each is offered only where the program goes on behaving as it did.

A refactoring itself makes sure that nothing runs in a different order, or more or less often, in a way that shows.
That every name, overload and conversion keeps its meaning is left to the trial.
"""

from collections.abc import Collection

from xero_core.sema.model.modules import Module
from xero_lsp.ide.actions.action import Kind, Proposal
from xero_lsp.ide.actions.refactorings.extract_function import extract_function
from xero_lsp.ide.actions.refactorings.extract_variable import extract_variable
from xero_lsp.ide.actions.refactorings.format_string import to_format_string
from xero_lsp.ide.actions.refactorings.if_to_match import if_to_match
from xero_lsp.ide.actions.refactorings.inline_variable import inline_variable
from xero_lsp.ide.actions.refactorings.write_out_type import write_out_type
from xero_lsp.ide.actions.site import Site, trimmed

AUTOMATIC_REACH = 20_000
"""How many characters of code may be examined and checked again merely because the cursor has moved."""


def proposed_refactorings(
    module: Module, start: int, end: int, kinds: Collection[Kind], is_automatic: bool, portable: bool
) -> list[Proposal]:
    start, end = trimmed(module.source, start, end)
    site = Site(module, start, end, portable)
    reach = AUTOMATIC_REACH if is_automatic else len(module.source.text)
    if max(len(site.unit.item.value.text), end - start) > reach or site.is_in_macro:
        return []

    proposals: list[Proposal] = []
    if Kind.EXTRACT in kinds and start < end:
        proposals += [*extract_variable(site), *extract_function(site)]
    if Kind.INLINE in kinds:
        proposals += inline_variable(site, reach)
    if Kind.REWRITE in kinds:
        proposals += write_out_type(site)
    if Kind.REWRITE in kinds and not is_automatic:
        # A cursor is in a condition or a sum too often for a trial at every move.
        proposals += [*if_to_match(site), *to_format_string(site)]
    return proposals
