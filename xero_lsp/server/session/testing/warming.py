"""Starts a test process ahead for a document that has tests, so that its first run need not wait for one."""

import asyncio

from xero_core.bulk_work import bulk_work
from xero_lsp.server.session.documents import Document
from xero_lsp.server.session.state import Server
from xero_lsp.server.session.testing.listing import tests_of_open_file

_PAUSE_SECONDS = 0.1
"""The document's diagnostics come first."""


async def warm_up_for(server: Server, document: Document) -> None:
    version = document.version
    await asyncio.sleep(_PAUSE_SECONDS)
    if document.version != version or server.documents.find(document.uri) is not document:
        return
    with bulk_work():
        if tests_of_open_file(server.workspace, document.file):
            server.workers.warm_up_tests()
