"""Applies every quick fix that keeps the meaning, for the editor's "fix all" and for `xero check --fix`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice

from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_lsp.ide.actions.action import Action, Proposal
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.actions.fixes import fixes_for
from xero_lsp.ide.actions.foreign_texts import changes_foreign_text
from xero_lsp.ide.actions.verification import EVERYWHERE, Hidden, hidden_by, mends, verified
from xero_lsp.ide.shared.edit.edits import Edit, trial

_MOST_PREVIEWED = 10
"""How many diagnostics `may_fix_anything` looks at. It is no more than get advice unasked."""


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


def may_fix_anything(module: Module, portable: bool) -> bool:
    """A quick guess, for a menu. It tries no fix, and takes a file with many diagnostics to have one."""
    wanted = _wanted(module_diagnostics(module))
    return len(wanted) > _MOST_PREVIEWED or any(next(_safe_fixes(module, one, portable), None) for one in wanted)


def _wanted(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Warnings wait for the errors: a variable looks unused while its one use is mistyped."""
    return [diagnostic for diagnostic in diagnostics if diagnostic.is_error] or diagnostics


def _next_edits(module: Module, portable: bool) -> list[Edit]:
    before = module_diagnostics(module, advise=EVERYWHERE)
    wanted = _wanted(before)
    # A trial costs as much as the file has diagnostics, so each fix gets its own only if they fail together.
    hopeful = _one_for_each(wanted, lambda one: (each.action for each in _safe_fixes(module, one, portable)))
    if edits := _all_or_one_kind(module, hopeful, before):
        return edits
    # A trial replaces typed nodes, so everything is proposed before anything is tried.
    proposals = {id(one): list(_safe_fixes(module, one, portable)) for one in wanted}
    sound = _one_for_each(wanted, lambda one: verified(module, proposals[id(one)]))
    is_new_batch = [one.edits for one in sound] != [one.edits for one in hopeful]
    return (is_new_batch and _all_or_one_kind(module, sound, before)) or (sound[0].edits if sound else [])


def _safe_fixes(module: Module, diagnostic: Diagnostic, portable: bool) -> Iterator[Proposal]:
    text, place = module.source.text, diagnostic.span.start
    for proposal in fixes_for(module, diagnostic, portable):
        action = proposal.action
        is_sure = action.keeps_meaning and action.module in (None, module)
        if is_sure and not any(changes_foreign_text(text, edit, except_at=place) for edit in action.edits):
            yield proposal


def _one_for_each(diagnostics: list[Diagnostic], actions_for: Callable[[Diagnostic], Iterable[Action]]) -> list[Action]:
    """Each diagnostic's first action. One that lies in the way of an earlier action waits for a later round."""
    chosen = []
    taken: set[int] = set()
    for diagnostic in diagnostics:
        for action in [] if diagnostic.span.start in taken else islice(actions_for(diagnostic), 1):
            # An insertion claims the character after it, since two at one place have no order.
            claimed = {offset for start, end, _ in action.edits for offset in range(start, max(end, start + 1))}
            if taken.isdisjoint(claimed):
                chosen.append(action)
            taken |= claimed  # Even if it waits, or it would be made anew for each diagnostic that it mends.
    return chosen


def _all_or_one_kind(module: Module, actions: list[Action], before: list[Diagnostic]) -> list[Edit] | None:
    """The edits of all the actions, or else of those whose mistakes may hide the same errors, if they hold up."""
    kinds = {hidden: batch for hidden in Hidden if (batch := [one for one in actions if hidden_by(one) is hidden])}
    if len(kinds) > 1 and (edits := _together(module, actions, before, Hidden.NOTHING)):
        return edits
    for hidden, batch in kinds.items():
        if edits := _together(module, batch, before, hidden):
            return edits
    return None


def _together(module: Module, actions: list[Action], before: list[Diagnostic], hidden: Hidden) -> list[Edit] | None:
    """The edits of all the actions, if they hold up as one."""
    edits = keeping_comments(module, [edit for action in actions for edit in action.edits])
    fixed = [action.diagnostic for action in actions if action.diagnostic]
    return edits if edits and mends(module, edits, before, fixed, hidden) else None
