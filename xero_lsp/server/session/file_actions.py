"""The source actions that rewrite a whole file."""

from lsprotocol import types as lsp

from xero_core.sema.model.modules import Module
from xero_lsp.server.session.postponed_actions import postponed_action
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.workspace_edits import workspace_edit

FIX_ALL = "source.fixAll"
FILE_ACTIONS = {"source.organizeImports": "Organize `use` lines", FIX_ALL: "Fix all that keeps the meaning"}
"""The title for each kind."""


def file_action(server: Server, uri: str, module: Module, kind: str, is_for_menu: bool) -> lsp.CodeAction | None:
    """The action of that kind, if it would change anything. Fix all is too costly to work out just for a menu."""
    from xero_lsp.ide.actions.whole_file.fix_all import may_fix_anything

    title = FILE_ACTIONS[kind]
    if kind == FIX_ALL and is_for_menu and server.client.resolves_action_edits:
        is_offered = may_fix_anything(module, server.wants_portable(module))
        return postponed_action(title, kind, uri, module, 0, 0) if is_offered else None
    edit = _file_edit(server, module, kind)
    return lsp.CodeAction(title, kind=kind, edit=edit) if edit else None


def fix_all_edit(server: Server, module: Module) -> lsp.WorkspaceEdit:
    """Raises `Refusal` if the menu's guess was wrong."""
    from xero_lsp.ide.shared.edit.refusals import Refusal

    if edit := _file_edit(server, module, FIX_ALL):
        return edit
    raise Refusal("no fix is sure to keep the meaning")


def _file_edit(server: Server, module: Module, kind: str) -> lsp.WorkspaceEdit | None:
    from xero_lsp.ide.actions.whole_file.fix_all import with_all_fixed
    from xero_lsp.ide.actions.whole_file.organize_uses import with_uses_organized
    from xero_lsp.ide.shared.edit.differences import edits_towards

    source = module.source
    text = with_all_fixed(module, server.wants_portable(module)) if kind == FIX_ALL else with_uses_organized(module)
    edits = edits_towards(source, text)
    return workspace_edit(server, {source: edits}) if edits else None
