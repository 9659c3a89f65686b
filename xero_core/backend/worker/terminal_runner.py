"""A runner whose standard streams are the user's from the start. `terminal_client.py` is the other side.

It finds the address of its parent in the environment, which other users cannot read, and gets its request from there.
"""

import gc
import os
from multiprocessing.connection import Client

from xero_core.backend.worker.protocol import ADDRESS_VARIABLE, Address, RunRequest
from xero_core.backend.worker.runner import run


def serve() -> None:
    gc.disable()
    address = Address.from_text(os.environ.pop(ADDRESS_VARIABLE))
    try:
        connection = Client(address.name, authkey=address.key)
        request: RunRequest = connection.recv()
    except (OSError, EOFError):
        return
    run(request, lambda: connection)
