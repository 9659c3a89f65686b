"""Edits in the form that the client applies."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from lsprotocol import types as lsp

from xero_core.interruption import with_checkpoints
from xero_core.source import Source, Span
from xero_lsp.ide.shared.edit.edits import Edit, in_order
from xero_lsp.ide.shared.show.place_names import place_of
from xero_lsp.server.rpc.connection import ContentModified, RequestFailed
from xero_lsp.server.session.state import Server


def workspace_edit(server: Server, edits: Mapping[Source, Sequence[Edit]]) -> lsp.WorkspaceEdit:
    """The edits for LSP, once for each file, however many of the sources stand for it. They carry versions if the
    client takes those, so that it can refuse edits of a text that has since changed."""
    by_file = [
        (_identifier(server, source), text_edits(server, source, own))
        for source, own in _once_for_each_file(server, edits)
    ]
    if server.client.document_changes:
        return lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(*change) for change in by_file])
    return lsp.WorkspaceEdit(changes={identifier.uri: own for identifier, own in by_file})


def text_edits(server: Server, source: Source, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
    return [
        lsp.TextEdit(server.positions.range(Span(source, start, end)), text)
        for start, end, text in with_checkpoints(_within_lines(source, in_order(edits)))
    ]


def _within_lines(source: Source, edits: list[Edit]) -> list[Edit]:
    """Lines that are added after the last line end go before it, since Neovim would add a blank line after them."""
    size = len(source.text)
    earlier = [edit for edit in edits if edit.start < size]
    added = "".join(edit.text for edit in edits[len(earlier) :])
    line_end = "\r\n" if source.text.endswith("\r\n") else "\n"
    last = size - len(line_end)
    if not (source.text.endswith(line_end) and added.endswith(line_end)) or any(edit.end > last for edit in earlier):
        return edits
    return [*earlier, Edit(last, last, line_end + added.removesuffix(line_end))]


def _once_for_each_file(server: Server, edits: Mapping[Source, Sequence[Edit]]) -> list[tuple[Source, list[Edit]]]:
    by_file: dict[str, tuple[Source, list[Edit]]] = {}
    for source, own in edits.items():
        if not own:
            continue
        first, known = by_file.setdefault(server.documents.identity_of(source.file), (source, list(own)))
        if first.text != source.text:
            raise ContentModified
        if first is not source:
            _add_edits(known, own, source)
    return list(by_file.values())


def _add_edits(known: list[Edit], further: Sequence[Edit], source: Source) -> None:
    """Add another program's edits of the same file to `known`. Raises `RequestFailed` if the two conflict."""
    added = set(further).difference(known)
    known += [edit for edit in further if edit in added]
    for one, following in pairwise(in_order(known)):
        is_rival = following.start < one.end or one[:2] == following[:2]
        if is_rival and (one in added) != (following in added):
            place = place_of(Span(source, following.start, following.end))
            raise RequestFailed(f"the programs that share the file would need different edits at {place}")


def _identifier(server: Server, source: Source) -> lsp.OptionalVersionedTextDocumentIdentifier:
    """The URI and version of the document whose text the edits were made for. A closed file has no version."""
    documents = server.documents
    current = documents.of_file(source.file)
    if current is None:
        return lsp.OptionalVersionedTextDocumentIdentifier(uri=documents.uri_of(source.file), version=None)
    for document in (current, *documents.all_of(source.file)):
        if document.source.text == source.text:
            return lsp.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=document.version)
    raise ContentModified
