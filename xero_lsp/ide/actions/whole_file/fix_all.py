"""Applies every quick fix that keeps the meaning, for the editor's "fix all" and for `xero check --fix`."""

from collections.abc import Iterable
from contextlib import ExitStack
from itertools import groupby

from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_lsp.ide.actions.action import Action, Proposal
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.actions.fixes import fixes_for
from xero_lsp.ide.actions.verification import mends, verified
from xero_lsp.ide.shared.edit.edits import Edit, trial


def with_all_fixed(module: Module, portable: bool) -> str:
    """The module's text once no such fix is left. One fix may bring up the next, so it goes in rounds."""
    seen = {module.source.text}
    with ExitStack() as trials:
        while edits := _next_edits(module, portable):
            trials.enter_context(trial({module: edits}))
            if module.source.text in seen:
                break  # Two fixes undo each other.
            seen.add(module.source.text)
        return module.source.text


def _next_edits(module: Module, portable: bool) -> list[Edit]:
    before = module_diagnostics(module)
    # Warnings wait for the errors: a variable looks unused while its one use is mistyped.
    wanted = [diagnostic for diagnostic in before if diagnostic.is_error] or before
    proposals = [
        proposal
        for diagnostic in wanted
        for proposal in fixes_for(module, diagnostic, portable)
        if proposal.action.keeps_meaning and proposal.action.module in (None, module)
    ]
    # A trial costs as much as the file has diagnostics, so each fix gets its own only if they fail together.
    if edits := _together(module, [proposal.action for proposal in proposals], before):
        return edits
    sound = [action for own in _by_diagnostic(proposals) for action in verified(module, own)[:1]]
    return _together(module, sound, before) or (sound[0].edits if sound else [])


def _by_diagnostic(proposals: list[Proposal]) -> list[list[Proposal]]:
    return [list(own) for _, own in groupby(proposals, lambda proposal: proposal.action.diagnostic)]


def _together(module: Module, actions: list[Action], before: list[Diagnostic]) -> list[Edit] | None:
    """The edits of each diagnostic's first action, if they hold up as one. Overlapping ones wait for a later round."""
    firsts = [next(own) for _, own in groupby(actions, lambda action: action.diagnostic)]
    chosen = _without_overlaps(firsts)
    edits = keeping_comments(module, [edit for action in chosen for edit in action.edits]) if chosen else None
    fixed = [action.diagnostic for action in chosen if action.diagnostic]
    return edits if edits and mends(module, edits, before, fixed) else None


def _without_overlaps(actions: Iterable[Action]) -> list[Action]:
    chosen = []
    taken: set[int] = set()
    for action in actions:
        # An insertion claims the character after it, since two at one place have no order.
        claimed = {offset for start, end, _ in action.edits for offset in range(start, max(end, start + 1))}
        if taken.isdisjoint(claimed):
            chosen.append(action)
            taken |= claimed
    return chosen
