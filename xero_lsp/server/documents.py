"""The buffers that the client has open, which override the disk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp

from xero_core.source import FileId, Source
from xero_core.workspace import Workspace
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE
from xero_lsp.server import uris
from xero_lsp.server.positions import Positions


@dataclass(eq=False)
class Document:
    uri: str
    """As the client spelt it."""
    version: int
    source: Source

    @property
    def file(self) -> FileId:
        return self.source.file


class Documents:
    """If one file is open under two URIs, each keeps its own text, and the one last used is the file's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._by_uri: dict[str, Document] = {}
        self._by_file: dict[FileId, Document] = {}

    def __iter__(self) -> Iterator[Document]:
        """One document for each open file."""
        return iter(self._by_file.values())

    def find(self, uri: str) -> Document | None:
        """The document that `uri` names, in any spelling."""
        return self._by_uri.get(uri) or self.of_file(uris.file_of(uri))

    def of_file(self, file: FileId) -> Document | None:
        return self._by_file.get(file)

    def use(self, uri: str) -> FileId:
        """The file that a request is about, having the text that the client sees under `uri`."""
        document = self.find(uri)
        if document is None:
            return uris.file_of(uri)
        if self._by_file[document.file] is not document:
            self._put_in_force(document)
        return document.file

    def uri_of(self, file: FileId) -> str:
        document = self.of_file(file)
        return document.uri if document else uris.uri_of(file)

    def texts(self) -> dict[FileId, str]:
        return {document.file: document.source.text for document in self}

    def open(self, uri: str, version: int, text: str) -> Document:
        document = self._by_uri[uri] = Document(uri, version, Source(uris.file_of(uri), text))
        self._put_in_force(document)
        return document

    def update(self, document: Document, version: int, source: Source) -> None:
        document.version = version
        document.source = source
        self._put_in_force(document)

    def close(self, document: Document) -> None:
        del self._by_uri[document.uri]
        twin = next((other for other in self._by_uri.values() if other.file == document.file), None)
        if twin is not None:
            self._put_in_force(twin)
            return
        del self._by_file[document.file]
        self._workspace.close(document.file)

    def _put_in_force(self, document: Document) -> None:
        self._by_file[document.file] = document
        self._workspace.open(document.source)


def is_manifest(file: FileId) -> bool:
    return isinstance(file, Path) and file.name in (PROJECT_FILE, PACKAGE_FILE)


def edited(source: Source, changes: Iterable[lsp.TextDocumentContentChangeEvent], positions: Positions) -> Source:
    for change in changes:
        if isinstance(change, lsp.TextDocumentContentChangeWholeDocument):
            source = Source(source.file, change.text)
        else:
            _, start, end = positions.span(source, change.range)
            source = source.edited(start, end, change.text)
    return source
