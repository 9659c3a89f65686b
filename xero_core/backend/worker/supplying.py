"""The compiling side of the connection to a runner, for the editor's compiler and for `xero run --watch`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Listener
from typing import TYPE_CHECKING

from xero_core.backend.worker.protocol import Address, Connection

if TYPE_CHECKING:
    from xero_core.backend.worker.runs import Compiled, Runs

_IDLE_SECONDS = 0.5


def connections(address: Address) -> Iterator[Connection]:
    """Listen at once, and give each runner that connects and knows the secret."""
    listener = Listener(address.name, authkey=address.key, backlog=16)

    def accept() -> Connection:
        while True:
            with suppress(AuthenticationError, EOFError, ConnectionError):
                return listener.accept()

    return iter(accept, None)


def supply(connection: Connection, runs: Runs, compiled: Compiled) -> None:
    """Give a runner its program, and then hot code for as long as it lives. Use any idle time that follows."""
    with connection, suppress(EOFError, OSError):
        connection.send(compiled.outcome)
        while isinstance(number := connection.recv(), int):
            connection.send(runs.hot_code(compiled, number))
    runs.use_idle_time(compiled, _IDLE_SECONDS)
