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
from xero_lsp.server.rpc.connection import ContentModified, InvalidParams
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
        data = {"uri": uri, "start": start, "end": end, "text": _fingerprint(module)} if offers else None
        return [lsp.CodeAction(title=offer.title, kind=offer.kind.value, data=data) for offer in offers]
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


def resolved(server: Server, action: lsp.CodeAction) -> lsp.CodeAction:
    """The action with its edits. If it is refused it has none, and the user is told why."""
    match action.data:
        case None:
            return action
        case {"uri": str(uri), "start": int(start), "end": int(end), "text": str(fingerprint)}:
            server.notice_disk_changes()
            module = server.module(uri)
        case _:
            raise InvalidParams("the `data` of the action is not what the server gave it")
    if module is None or fingerprint != _fingerprint(module) or not 0 <= start <= end <= len(module.source.text):
        raise ContentModified
    offer = next((one for one in _offers(server, module, start, end) if one.title == action.title), None)
    if offer is None:
        raise ContentModified
    try:
        action.edit = workspace_edit(server, offer.edits())
    except Refusal as refusal:
        server.show_message(lsp.MessageType.Warning, f"Nothing was changed: {refusal}")
    return action


def _offers(server: Server, module: Module, start: int, end: int, is_automatic: bool = False) -> list[Offer]:
    portable = server.wants_portable(module)
    # Even the titles of moves need every module of the folder to be read.
    moves = [] if is_automatic else move_offers(server.workspace, module, start, end, portable)
    return [*call_offers(server.workspace, module, start, end, portable, is_automatic), *moves]


def _fingerprint(module: Module) -> str:
    """Tells the text that an action was offered for from any later one."""
    return str(hash(module.source.text))
