import os
from pathlib import Path

from lsprotocol import types as lsp

from xero_core.workspace.files import SOURCE_SUFFIX
from xero_lsp.server.convert import uris
from xero_lsp.server.handlers import handles, handles_long
from xero_lsp.server.rpc.connection import RequestFailed
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.workspace_edits import workspace_edit

_ALL_FILES = lsp.FileOperationRegistrationOptions([lsp.FileOperationFilter(lsp.FileOperationPattern("**"), "file")])
"""Matches every path. A filter for files or for folders would miss links, which VS Code counts as neither."""
_MOST_WARNINGS = 3


@handles(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare(server: Server, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    from xero_lsp.ide.rename import Refusal, prepare_rename

    cursor = server.cursor(params.text_document, params.position)
    try:
        name = prepare_rename(server.workspace, *cursor) if cursor else None
    except Refusal as refusal:
        raise RequestFailed(str(refusal)) from None
    return server.positions.range(name) if name else None


@handles_long(lsp.TEXT_DOCUMENT_RENAME)
def rename_symbol(server: Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    from xero_lsp.ide.rename import Refusal, rename

    # Edits made for an outdated text of an unopened file would corrupt it.
    server.notice_disk_changes()
    cursor = server.cursor(params.text_document, params.position)
    try:
        edits = rename(server.workspace, *cursor, params.new_name) if cursor else {}
    except Refusal as refusal:
        raise RequestFailed(str(refusal)) from None
    return workspace_edit(server, edits) if edits else None


@handles_long(lsp.WORKSPACE_WILL_RENAME_FILES, _ALL_FILES)
def will_rename_files(server: Server, params: lsp.RenameFilesParams) -> lsp.WorkspaceEdit | None:
    from xero_lsp.ide.rename import follow_moves

    pairs = [(uris.file_of(each.old_uri), uris.file_of(each.new_uri)) for each in params.files]
    renamed = {old: new for old, new in pairs if isinstance(old, Path) and isinstance(new, Path)}
    if not any(SOURCE_SUFFIX in (old.suffix, new.suffix) or os.path.isdir(old) for old, new in renamed.items()):
        return None
    server.notice_disk_changes()
    edits, warnings = follow_moves(server.workspace, renamed, server.settings.portable)
    edit = workspace_edit(server, edits) if edits else None
    if warnings:
        further = f" (and {len(warnings) - _MOST_WARNINGS} more)" if warnings[_MOST_WARNINGS:] else ""
        reasons = "; ".join(warnings[:_MOST_WARNINGS])
        server.show_message(lsp.MessageType.Warning, f"This move may change the program: {reasons}{further}")
    return edit
