"""The refactorings that check whole programs, which a moving cursor cannot wait for: those of calls, and moves.

A client that can resolve an action gets only the titles, and asks for the edits of the one that is picked. Any other
gets the actions that hold, and only when its user asks.
"""

from collections.abc import Collection

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.ide.actions import Kind
from xero_lsp.ide.actions.action import Offer
from xero_lsp.ide.actions.refactorings.calls import call_offers
from xero_lsp.ide.actions.refactorings.move import move_offers
from xero_lsp.ide.shared.edit.refusals import Refusal
from xero_lsp.server.rpc.connection import ContentModified
from xero_lsp.server.session.postponed_actions import postponed_action
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.workspace_edits import workspace_edit


def program_actions(
    server: Server, uri: str, module: Module, start: int, end: int, kinds: Collection[Kind], is_automatic: bool
) -> list[lsp.CodeAction]:
    is_lazy = server.client.resolves_action_edits
    if not kinds or (is_automatic and not is_lazy):
        return []
    offers = [offer for offer in _offers(server, module, start, end, is_automatic) if offer.kind in kinds]
    if is_lazy:
        return [postponed_action(offer.title, offer.kind.value, uri, module, start, end) for offer in offers]
    if offers:
        # Edits made for an outdated text of an unopened file would corrupt it.
        server.notice_disk_changes()
        offers = [offer for offer in _offers(server, server.module(uri) or module, start, end) if offer.kind in kinds]
    actions = []
    for offer in offers:
        action = lsp.CodeAction(title=offer.title, kind=offer.kind.value)
        try:
            action.edit = workspace_edit(server, offer.edits())
        except Refusal as refusal:
            action.disabled = lsp.CodeActionDisabled(str(refusal))
        actions += [action] if action.edit or server.client.shows_disabled_actions else []
    return actions


def program_edit(server: Server, module: Module, start: int, end: int, title: str) -> lsp.WorkspaceEdit:
    """The edits of the action that was offered under this title. Raises `Refusal`."""
    offer = next((one for one in _offers(server, module, start, end) if one.title == title), None)
    if offer is None:
        raise ContentModified
    return workspace_edit(server, offer.edits())


def _offers(server: Server, module: Module, start: int, end: int, is_automatic: bool = False) -> list[Offer]:
    portable = server.wants_portable(module)
    # Even the titles of moves need every module of the folder to be read.
    moves = [] if is_automatic else move_offers(server.workspace, module, start, end, portable)
    return [*call_offers(server.workspace, module, start, end, portable, is_automatic), *moves]
