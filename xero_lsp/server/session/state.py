"""Everything that a handler may use."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types as lsp

from xero_core.backend.worker.client import Workers
from xero_core.interruption import with_checkpoints
from xero_core.process_watch import watch_process
from xero_core.sema.model.modules import Module
from xero_core.source import FileId, Span
from xero_core.workspace import UnreadableFile, Workspace
from xero_lsp.server.convert.positions import Positions
from xero_lsp.server.rpc.connection import Connection, ContentModified
from xero_lsp.server.rpc.transport import Inbox
from xero_lsp.server.session.client import Client
from xero_lsp.server.session.diagnostics import Diagnostics
from xero_lsp.server.session.documents import Document, Documents, is_manifest
from xero_lsp.server.session.folders import WorkspaceFolders
from xero_lsp.server.session.insights.store import InsightStore
from xero_lsp.server.session.output_files import OutputFiles
from xero_lsp.server.session.runs.run import Run
from xero_lsp.server.session.settings import Settings
from xero_lsp.server.session.testing.listing import Catalogue
from xero_lsp.server.session.testing.suite import Suite

_LINES_OF_A_LARGE_DOCUMENT = 2_000
_COLUMNS_OF_A_STATUS_LINE = 78

_logger = logging.getLogger(__name__)


class Cursor(NamedTuple):
    module: Module
    offset: int


class FormattingRefusal(NamedTuple):
    version: int
    mistake: tuple[str, str]
    """The first syntax error's message and the text of its line, which edits elsewhere leave the same."""


class Server:
    def __init__(self, connection: Connection, inbox: Inbox) -> None:
        self.connection = connection
        self.client = Client(lsp.ClientCapabilities())
        self.positions = Positions()
        self.initial_settings = Settings()
        """The settings from `initializationOptions`. The client's configuration overrides them."""
        self.settings = self.initial_settings
        self.workspace = Workspace()
        self.folders = WorkspaceFolders()
        self.documents = Documents(self.workspace, self.folders)
        self.diagnostics = Diagnostics(self, inbox)
        self.workers = Workers()
        self.insights = InsightStore(self)
        self.output_files = OutputFiles()
        self.runs: dict[str, Run] = {}
        """The runs in progress, by their ids."""
        self.suites: dict[str, Suite] = {}
        """The runs of tests in progress, by their ids."""
        self.catalogue = Catalogue(self)
        self.formatting_refusals: WeakKeyDictionary[Document, FormattingRefusal] = WeakKeyDictionary()
        """Why each document's last formatting was refused, if it was."""
        self._inbox = inbox
        self._tasks: set[asyncio.Task[None]] = set()

    def module(self, uri: str) -> Module | None:
        """The module that a request is about. A later command without an argument acts on it too."""
        return self.module_of(self.documents.use(uri))

    def module_of(self, file: FileId) -> Module | None:
        """The up-to-date module, open or not. None for a project file, and for a file that cannot be read."""
        if is_manifest(file):
            return None
        try:
            return self.workspace.module(file)
        except UnreadableFile:
            return None

    def module_for_whole_document(self, uri: str) -> Module | None:
        """Like `module`, but raises `ContentModified` if the document is large and a change to it is waiting, since an
        outdated answer is not worth holding that change up."""
        module = self.module(uri)
        if module and module.source.line_count > _LINES_OF_A_LARGE_DOCUMENT and self._inbox.holds_change_of(uri):
            raise ContentModified
        return module

    def cursor(self, document: lsp.TextDocumentIdentifier, position: lsp.Position) -> Cursor | None:
        module = self.module(document.uri)
        return None if module is None else Cursor(module, self.positions.offset(module.source, position))

    def wants_portable(self, module: Module) -> bool:
        """Whether the editor's settings or the module's project ask for code that upstream Xero accepts."""
        return self.settings.portable or self.workspace.asks_for_portable(module.source.file)

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.documents.uri_of(span.source.file), self.positions.range(span))

    def locations(self, spans: Iterable[Span]) -> list[lsp.Location]:
        """The location of each span once, even if its file is in several programs or has several names."""
        distinct = {
            (self.documents.identity_of(span.source.file), span.start, span.end): span
            for span in with_checkpoints(spans)
        }
        return [self.location(span) for span in with_checkpoints(distinct.values())]

    def show_message(self, kind: lsp.MessageType, text: str) -> None:
        if self.client.has_one_line_messages:
            text = " ⏎ ".join(text.expandtabs(1).splitlines())
        self.connection.window_show_message(lsp.ShowMessageParams(kind, text))

    def show_output(self, kind: lsp.MessageType, message: str, whole: str) -> None:
        """Show `message`, which is `whole` or a part of it. If that is not enough, also open `whole` as a file."""
        client = self.client
        is_cramped = client.has_one_line_messages or not client.shows_lenses
        fits_status_line = whole.count("\n") <= 1 and len(whole) <= _COLUMNS_OF_A_STATUS_LINE
        needs_file = message != whole or (is_cramped and not fits_status_line)
        if needs_file and client.opens_documents and (file := self.output_files.add(whole)):
            # Without the focus, Helix opens it beside the source instead of in its place.
            self.connection.window_show_document(lsp.ShowDocumentParams(file.as_uri(), take_focus=False))
        self.show_message(kind, message)

    def notice_disk_changes(self) -> None:
        self.documents.forget_names()
        if self.workspace.refresh():
            self.diagnostics.mark_stale()
            if self.client.hears_of_changed_files:
                self.connection.notify("xero/filesChanged")

    def end_with_process(self, process_id: int | None) -> None:
        if process_id is not None and process_id > 0:
            watch_process(process_id, self._inbox.close_from_any_thread)

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` on this thread, between messages."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception() is not None:
            _logger.error("background work failed", exc_info=task.exception())
