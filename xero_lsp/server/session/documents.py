"""The buffers that the client has open, which override the disk, and the URI that each file is answered under."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp

from xero_core.source import FileId, Source
from xero_core.workspace import Workspace
from xero_core.workspace.buffers import location_of
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE
from xero_lsp.server.convert import uris
from xero_lsp.server.convert.positions import Positions
from xero_lsp.server.session.folders import WorkspaceFolders
from xero_lsp.server.session.unopened_names import UnopenedNames


@dataclass(eq=False)
class Document:
    uri: str
    """The URI as the client spelt it."""
    version: int
    source: Source
    identity: str
    """A key that is the same for all names of one file."""
    is_edited: bool = False

    @property
    def file(self) -> FileId:
        """The file as the workspace names it: with the links among its folders resolved, but not a link to the file."""
        return self.source.file


class Documents:
    """The open documents. A file that is open under several names, through links, has one text at a time: that of the
    name which a request is about, or else that of the one last edited."""

    def __init__(self, workspace: Workspace, folders: WorkspaceFolders) -> None:
        self._workspace = workspace
        self._folders = folders
        self._by_uri: dict[str, Document] = {}
        self._by_identity: dict[str, list[Document]] = {}
        """The documents of each file. The first has the file's current text, unless another of them is `_asked`."""
        self._asked: Document | None = None
        self._recent: dict[Document, None] = {}
        """The open documents, ending with the one that was last opened, changed or asked about."""
        self._asked_while_closed: str | None = None
        """The URI of a file that is not open, if the latest request was about that file."""
        self._identities: dict[FileId, str] = {}
        self._unopened_names: dict[Document | None, UnopenedNames] = {}
        self._unopened_uris: dict[tuple[Document | None, Path], str] = {}
        """These two caches are by the document asked about, since an answer uses the same links as its name."""

    def __iter__(self) -> Iterator[Document]:
        """One document for each open file: the one that has its current text."""
        return map(self._current_of, self._by_identity.values())

    @property
    def latest_uri(self) -> str | None:
        """The URI that a command without an argument acts on."""
        return self._asked_while_closed or next((document.uri for document in reversed(self._recent)), None)

    def under_all_names(self) -> list[Document]:
        return list(self._by_uri.values())

    def files(self) -> list[FileId]:
        """The open files. One that is also open through a link to it comes twice, since each name is a module."""
        return list(dict.fromkeys(document.file for document in self._by_uri.values()))

    def find(self, uri: str) -> Document | None:
        """The document that `uri` names, however it is escaped. A link is another name."""
        if document := self._by_uri.get(uri):
            return document
        path = uris.file_of(uri)
        return next((each for each in self.all_of(location_of(path)) if uris.file_of(each.uri) == path), None)

    def identity_of(self, file: FileId) -> str:
        """A key that is the same for all names of one file."""
        if file not in self._identities:
            self._identities[file] = self._workspace.identity_of(file)
        return self._identities[file]

    def all_of(self, file: FileId) -> list[Document]:
        """A document for each name that the file is open under."""
        return self._by_identity.get(self.identity_of(file), [])

    def of_file(self, file: FileId) -> Document | None:
        """The document that has the file's text, under whichever name."""
        documents = self.all_of(file)
        return self._current_of(documents) if documents else None

    def use(self, uri: str) -> FileId:
        """Note that a request is about `uri`, and give its file, which then has the text of that document."""
        document = self.find(uri)
        self.ask_about(document)
        if document:
            self._make_latest(document)
        else:
            self._asked_while_closed = uri
        return document.file if document else location_of(uris.file_of(uri))

    def ask_about(self, document: Document | None) -> None:
        """Let answers have the text and the name of `document`, until another is asked about."""
        before, self._asked = self._asked, document
        for each in filter(None, (before, document) if before is not document else ()):
            documents = self._by_identity[each.identity]
            if each.source.text != documents[0].source.text:
                self._share_text(documents)

    def uri_of(self, file: FileId) -> str:
        """The name that the client has the file open under, or else would open it under."""
        if document := self.of_file(file):
            return document.uri
        if isinstance(file, str):
            return file
        key = self._asked, file
        if key not in self._unopened_uris:
            self._unopened_uris[key] = self._names().of(file).as_uri()
        return self._unopened_uris[key]

    def forget_names(self) -> None:
        """Clear the cached names of files. Call it when links, projects or the workspace folders may have changed."""
        self._identities.clear()
        self._unopened_names.clear()
        self._unopened_uris.clear()

    def texts(self) -> dict[FileId, str]:
        return {source.file: source.text for source in self._workspace.open_sources()}

    def open(self, uri: str, version: int, text: str) -> Document:
        if reopened := self._by_uri.get(uri):
            self.close(reopened)
        self.ask_about(None)
        self.forget_names()
        file = location_of(uris.file_of(uri))
        document = self._by_uri[uri] = Document(uri, version, Source(file, text), self.identity_of(file))
        documents = self._by_identity.setdefault(document.identity, [])
        # A second name opens with what is on disk, which must not displace edits that are still unsaved.
        documents.insert(sum(each.is_edited for each in documents), document)
        self._make_latest(document)
        self._share_text(documents)
        return document

    def update(self, document: Document, version: int, source: Source) -> None:
        self.ask_about(None)
        document.version, document.source, document.is_edited = version, source, True
        documents = self._by_identity[document.identity]
        documents.remove(document)
        documents.insert(0, document)
        self._make_latest(document)
        self._share_text(documents)

    def close(self, document: Document) -> None:
        self.ask_about(None)
        del self._by_uri[document.uri], self._recent[document]
        documents = self._by_identity[document.identity]
        documents.remove(document)
        if documents:
            self._share_text(documents)
        else:
            del self._by_identity[document.identity]
        if all(each.file != document.file for each in documents):
            self._workspace.close(document.file)
        self.forget_names()

    def _make_latest(self, document: Document) -> None:
        self._recent[document] = self._recent.pop(document, None)
        self._asked_while_closed = None

    def _current_of(self, documents: list[Document]) -> Document:
        return self._asked if self._asked is not None and self._asked in documents else documents[0]

    def _share_text(self, documents: list[Document]) -> None:
        source = self._current_of(documents).source
        for file in {each.file for each in documents} - {source.file}:
            self._workspace.open(Source(file, source.text))
        self._workspace.open(source)

    def _names(self) -> UnopenedNames:
        if self._asked not in self._unopened_names:
            files = [uris.file_of(each.uri) for each in (self._asked, *self._by_uri.values()) if each]
            opened = [file for file in files if isinstance(file, Path)]
            self._unopened_names[self._asked] = UnopenedNames(self._workspace, self._folders, opened)
        return self._unopened_names[self._asked]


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
