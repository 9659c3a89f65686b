"""Code actions: quick fixes for diagnostics, and refactorings.

Each file in `fixes/` and `refactorings/` only proposes edits. `verification.py` then tries them on the module, and
what does not hold up is never offered. `by_reference/` stands apart, since it needs the copies that the worker finds.
None of them has to look out for comments: `comments.py` puts back those that its edits would delete.
"""

from collections.abc import Collection

from xero_core.sema.model.modules import Module
from xero_lsp.ide.actions.action import Action, Kind

__all__ = ["Action", "Kind", "actions_at"]


def actions_at(
    module: Module,
    start: int,
    end: int,
    kinds: Collection[Kind] = tuple(Kind),
    *,
    is_automatic: bool = False,
    portable: bool = False,
) -> list[Action]:
    """The actions for a selection, or a cursor if `start` is `end`. `is_automatic` says that no user has asked."""
    from xero_lsp.ide.actions.fixes import proposed_fixes
    from xero_lsp.ide.actions.refactorings import proposed_refactorings
    from xero_lsp.ide.actions.verification import verified

    # A trial replaces typed nodes, so everything is proposed before anything is tried.
    proposals = proposed_fixes(module, start, end, portable) if Kind.FIX in kinds else []
    proposals += proposed_refactorings(module, start, end, kinds, is_automatic, portable)
    return verified(module, proposals)
