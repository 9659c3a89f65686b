"""The code actions that lead to optimiser notes, and away from costly copies."""

from lsprotocol import types as lsp

from xero_core.bulk_work import bulk_work
from xero_core.sema.model.modules import Module
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.workspace_edits import workspace_edit

OPTIMIZER_NOTES = "xero.optimizerNotes"
NOTES_KIND = "source.optimizerNotes"


def notes_action(uri: str) -> lsp.CodeAction:
    title = "Show optimiser notes"
    command = lsp.Command(title=title, command=OPTIMIZER_NOTES, arguments=[{"uri": uri}])
    return lsp.CodeAction(title=title, kind=NOTES_KIND, command=command)


async def copy_actions(
    server: Server, module: Module, start: int, end: int, is_automatic: bool
) -> list[lsp.CodeAction]:
    """The actions that remove a costly copy. An automatic request gets them only if the copies are known already."""
    from xero_lsp.ide.actions.by_reference import may_avoid_copy, reference_actions

    with bulk_work():
        search = server.insights.copies.search(module) if may_avoid_copy(module, start, end) else None
    if search is None or (is_automatic and search.copies is None):
        return []
    source = module.source
    copies = await search.outcome()
    if copies is None or module.source is not source:
        return []
    with bulk_work():
        return [
            lsp.CodeAction(
                title=action.title,
                kind=lsp.CodeActionKind.RefactorRewrite,
                edit=workspace_edit(server, {edited.source: edits for edited, edits in action.edits.items()}),
            )
            for action in reference_actions(server.workspace, module, start, end, copies, server.wants_portable(module))
        ]
