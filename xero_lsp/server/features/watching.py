"""Noticing files that are created, changed or deleted outside the editor."""

import asyncio
import logging

from lsprotocol import types as lsp

from xero_lsp.server.handlers import handles
from xero_lsp.server.session.state import Server

REGISTRATION = lsp.Registration(
    "files",
    lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    lsp.DidChangeWatchedFilesRegistrationOptions(
        [lsp.FileSystemWatcher(pattern) for pattern in ("**/*.xe", "**/xero.project.toml", "**/xero.package.toml")]
    ),
)

_POLL_SECONDS = 0.5
# A client's watcher misses what is outside its folders, and the files of a folder that is moved whole.
_POLL_SECONDS_IF_WATCHED = 2.0

_logger = logging.getLogger(__name__)


@handles(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_watched_files(server: Server, _: lsp.DidChangeWatchedFilesParams) -> None:
    # The events are only a cue: clients disagree about their kinds, and about the spelling of their URIs.
    server.notice_disk_changes()


async def poll(server: Server) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS_IF_WATCHED if server.client.watches_files else _POLL_SECONDS)
        try:
            server.notice_disk_changes()
            server.diagnostics.publish()
        except Exception:
            _logger.exception("cannot follow a change on disk")
