"""Takes one message at a time, and brings the diagnostics up to date after each."""

import asyncio
import logging
from typing import BinaryIO

from xero_lsp.server.handlers import all_handlers
from xero_lsp.server.rpc.connection import Connection, Stage
from xero_lsp.server.rpc.transport import Inbox, Outbox
from xero_lsp.server.session.garbage import Collector
from xero_lsp.server.session.state import Server

_logger = logging.getLogger(__name__)


def serve(reader: BinaryIO, writer: BinaryIO, client_process_id: int | None) -> int:
    """Serve until `exit`, the end of input or the end of the client, and give the exit status."""
    return asyncio.run(_serve(reader, writer, client_process_id))


async def _serve(reader: BinaryIO, writer: BinaryIO, client_process_id: int | None) -> int:
    collector = Collector()
    inbox = Inbox(reader)
    connection = Connection(inbox, Outbox(writer, inbox))
    server = Server(connection, inbox)
    for handler in all_handlers():
        handler.register(server)
    server.end_with_process(client_process_id)
    try:
        while not connection.has_exited and await inbox.wait():
            await _handle(server, inbox.take())
            collector.after_message()
            if connection.stage is Stage.SHUT_DOWN:
                server.output_files.close()  # Helix may end the process before it has read `exit`.
    finally:
        server.output_files.close()
        await server.workers.close()
    return 0 if connection.stage is Stage.SHUT_DOWN else 1


async def _handle(server: Server, message: object) -> None:
    try:
        server.connection.receive(message)
        # Lets a handler that is a coroutine start, and so see the documents as they were when it was sent.
        await asyncio.sleep(0)
        server.diagnostics.publish()
    except Exception:
        _logger.exception("cannot handle a message")
