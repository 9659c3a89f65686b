"""The process that compiles for runs. It outlives them, so that each compiles only what has changed since the last.

It reads an `Address` from standard input, listens there, and says so with one message. `runner.py` is the other side.
"""

import gc
import sys
import threading
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, Listener

from xero_core.backend.worker.protocol import Address, Ready, RunRequest, encode, receive
from xero_core.backend.worker.runs import Runs

_IDLE_SECONDS = 0.5


def serve() -> None:
    address = receive()
    assert isinstance(address, Address)
    runs = Runs()
    listener = Listener(address.name, authkey=address.key, backlog=16)
    # A failure here has nobody to be reported to. The first request meets it again, and reports it.
    with suppress(Exception):
        runs.warm_up()
    # A collection would stall a compilation. `_serve_run` collects between them.
    gc.disable()
    gc.freeze()
    sys.stdout.buffer.write(encode(Ready()))
    sys.stdout.buffer.flush()
    while True:
        with suppress(AuthenticationError, EOFError, ConnectionError):
            threading.Thread(target=_serve_run, args=(listener.accept(), runs), daemon=True).start()


def _serve_run(connection: "Connection[object, object]", runs: Runs) -> None:
    """Give one runner its program, and then hot code for as long as it asks."""
    with connection, suppress(EOFError, OSError):
        request = connection.recv()
        assert isinstance(request, RunRequest)
        compiled = runs.compile(request, is_abandoned=lambda: _has_ended(connection))
        try:
            connection.send(compiled.outcome)
            while isinstance(number := connection.recv(), int):
                connection.send(runs.hot_code(compiled, number))
        finally:
            connection.close()
            runs.use_idle_time(compiled, _IDLE_SECONDS)


def _has_ended(connection: "Connection[object, object]") -> bool:
    """A runner says nothing while it waits, so anything to read is the end."""
    try:
        return connection.poll()
    except OSError:
        return True
