"""Actions that are offered without edits. The client asks for those with `codeAction/resolve`, once one is picked."""

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.server.rpc.connection import ContentModified, InvalidParams
from xero_lsp.server.session.state import Server


def postponed_action(title: str, kind: str, uri: str, module: Module, start: int, end: int) -> lsp.CodeAction:
    return lsp.CodeAction(title, kind=kind, data={"uri": uri, "start": start, "end": end, "text": _fingerprint(module)})


def offered_place(server: Server, action: lsp.CodeAction) -> tuple[Module, int, int]:
    """The module and the offsets that the action was offered for. Raises `ContentModified` if the text has changed."""
    match action.data:
        case {"uri": str(uri), "start": int(start), "end": int(end), "text": str(fingerprint)}:
            server.notice_disk_changes()
            module = server.module(uri)
        case _:
            raise InvalidParams("the `data` of the action is not what the server gave it")
    if module is None or fingerprint != _fingerprint(module) or not 0 <= start <= end <= len(module.source.text):
        raise ContentModified
    return module, start, end


def _fingerprint(module: Module) -> str:
    """Tells the text that an action was offered for from any later one."""
    return str(hash(module.source.text))
