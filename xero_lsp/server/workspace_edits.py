"""Edits in the form that the client applies."""

from collections.abc import Iterable, Mapping, Sequence

from lsprotocol import types as lsp

from xero_core.source import Source, Span
from xero_lsp.ide.edits import Edit, in_order
from xero_lsp.server.state import Server


def workspace_edit(server: Server, edits: Mapping[Source, Sequence[Edit]]) -> lsp.WorkspaceEdit:
    """With versions where the client takes them, so that it can refuse edits of a text that has since changed."""
    by_file = {source.file: text_edits(server, source, own) for source, own in edits.items() if own}
    if not server.client.document_changes:
        return lsp.WorkspaceEdit(changes={server.documents.uri_of(file): own for file, own in by_file.items()})
    changes = []
    for file, own in by_file.items():
        document = server.documents.of_file(file)
        version = document.version if document else None
        identifier = lsp.OptionalVersionedTextDocumentIdentifier(uri=server.documents.uri_of(file), version=version)
        changes.append(lsp.TextDocumentEdit(identifier, own))
    return lsp.WorkspaceEdit(document_changes=changes)


def text_edits(server: Server, source: Source, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
    return [
        lsp.TextEdit(server.positions.range(Span(source, start, end)), text) for start, end, text in in_order(edits)
    ]
