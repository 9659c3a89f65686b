"""Asking the client to fetch hints and tokens again when they may have changed though their document has not."""

import asyncio
import logging

from xero_core.bulk_work import bulk_work
from xero_core.sema.reports import with_all_imports
from xero_core.source import FileId
from xero_lsp.server.handlers import Handler
from xero_lsp.server.rpc.connection import Stage
from xero_lsp.server.session.documents import Document
from xero_lsp.server.session.state import Server

# A refresh makes the client ask about every document that it shows, so a burst of changes gets only one.
_PAUSE_SECONDS = 0.3

_logger = logging.getLogger(__name__)

start = Handler(lambda server: server.in_background(_Refresher(server).run()))


class _Refresher:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._imported: dict[Document, set[tuple[FileId, str]]] = {}

    async def run(self) -> None:
        server = self._server
        while server.connection.stage is Stage.STARTING:
            await asyncio.sleep(_PAUSE_SECONDS)
        settings = server.initial_settings
        is_wanted = server.client.refreshes_inlay_hints or server.client.refreshes_semantic_tokens
        while is_wanted and server.connection.stage is Stage.SERVING:
            try:
                self._refresh(have_settings_changed=settings != server.settings)
            except Exception:
                _logger.exception("cannot ask for a refresh")
            settings = server.settings
            await asyncio.sleep(_PAUSE_SECONDS)

    def _refresh(self, have_settings_changed: bool) -> None:
        client, connection = self._server.client, self._server.connection
        before = self._imported
        with bulk_work():
            self._imported = {document: self._imported_texts(document) for document in list(self._server.documents)}
        have_imports_changed = any(now != before.get(document, set()) for document, now in self._imported.items())
        if client.refreshes_inlay_hints and (have_imports_changed or have_settings_changed):
            connection.workspace_inlay_hint_refresh(None)
        if client.refreshes_semantic_tokens and have_imports_changed:
            connection.workspace_semantic_tokens_refresh(None)

    def _imported_texts(self, document: Document) -> set[tuple[FileId, str]]:
        """The present text of each file that the document imports, directly or not."""
        module = self._server.module_of(document.file)
        imported = with_all_imports([module])[1:] if module else []
        return {(other.source.file, other.source.text) for other in imported}
