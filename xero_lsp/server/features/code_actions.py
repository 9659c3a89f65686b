from lsprotocol import types as lsp

from xero_core.source import Source
from xero_lsp.ide.actions import Action, Kind, actions_at
from xero_lsp.server.handlers import handles
from xero_lsp.server.state import Server
from xero_lsp.server.workspace_edits import workspace_edit


@handles(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions(code_action_kinds=[kind.value for kind in Kind]))
def code_actions(server: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    module = server.module(params.text_document.uri)
    if module is None:
        return []
    source, start, end = server.positions.span(module.source, params.range)
    only = params.context.only
    kinds = [kind for kind in Kind if not only or any(_is_within(kind, wanted) for wanted in only)]
    is_automatic = params.context.trigger_kind is lsp.CodeActionTriggerKind.Automatic
    actions = actions_at(module, start, end, kinds, is_automatic=is_automatic)
    best = {action.diagnostic: action for action in reversed(actions) if action.diagnostic}
    return [_to_lsp(server, source, action, action in best.values()) for action in actions]


def _is_within(kind: Kind, wanted: str) -> bool:
    """Kinds form a tree: `refactor` takes in `refactor.extract`, and the empty kind everything."""
    return not wanted or kind == wanted or kind.startswith(wanted + ".")


def _to_lsp(server: Server, source: Source, action: Action, is_best: bool) -> lsp.CodeAction:
    return lsp.CodeAction(
        title=action.title,
        kind=action.kind.value,
        diagnostics=[server.diagnostics.to_lsp(action.diagnostic)] if action.diagnostic else None,
        is_preferred=True if is_best and server.client.marks_preferred_actions else None,
        edit=workspace_edit(server, {source: action.edits}),
    )
