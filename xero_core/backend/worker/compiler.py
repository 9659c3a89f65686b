"""The process that compiles for the editor's runs. It outlives them, so that each compiles only what has changed.

It reads an `Address` from standard input, listens there, and says so with one message. After that it writes how far
each compilation has got. `runner.py` is the other side. Requests for tests come on standard input too.
"""

from __future__ import annotations

import gc
import sys
import threading
from contextlib import suppress

from xero_core.backend.worker.protocol import (
    Address,
    Advance,
    Connection,
    Ready,
    RunRequest,
    SuiteNews,
    encode,
    receive,
)
from xero_core.backend.worker.runs import Runs
from xero_core.backend.worker.suite_service import SuiteService
from xero_core.backend.worker.supplying import connections, supply


def serve() -> None:
    address = receive()
    assert isinstance(address, Address)
    runs = Runs()
    runners = connections(address)
    # A failure here has nobody to be reported to. The first request meets it again, and reports it.
    with suppress(Exception):
        runs.warm_up()
    # A collection would stall a compilation. `Runs` collects between them.
    gc.disable()
    gc.freeze()
    _tell_server(Ready())
    threading.Thread(target=SuiteService(runs, _tell_server).serve, daemon=True).start()
    for connection in runners:
        threading.Thread(target=_serve_run, args=(connection, runs), daemon=True).start()


def _serve_run(connection: Connection, runs: Runs) -> None:
    with connection, suppress(EOFError, OSError):
        request = connection.recv()
        assert isinstance(request, RunRequest)
        compiled = runs.compile(
            request,
            is_abandoned=lambda: _has_ended(connection),
            on_progress=lambda done, total: _tell_server(Advance(request.number, 100 * done // total)),
        )
        _tell_server(Advance(request.number, None))
        supply(connection, runs, compiled)


def _has_ended(connection: Connection) -> bool:
    """A runner says nothing while it waits, so anything to read is the end."""
    try:
        return connection.poll()
    except OSError:
        return True


def _tell_server(message: Ready | Advance | SuiteNews) -> None:
    sys.stdout.buffer.write(encode(message))
    sys.stdout.buffer.flush()
