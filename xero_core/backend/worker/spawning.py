"""How a worker is started and asked to stop, whoever starts it."""

import os
import sys
from collections.abc import Callable
from typing import NamedTuple

STOP_GRACE_SECONDS = 0.5
"""Time for a stopped program's last output to get out."""

HEAD_START_SECONDS = 0.3
"""Time for a program to be compiled and to finish, before the next spare competes with it for a core."""


class Invocation(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    ask_to_stop: Callable[[], None] | None
    """What takes the place of SIGTERM on Windows."""


def invocation(kind: str) -> Invocation:
    """`kind` is the worker's module."""
    # -P keeps the user's folder off the module path.
    command = [sys.executable, "-P", "-m", "xero_core.backend.worker", kind, str(os.getpid())]
    environment = os.environ | {"XERO_LINE_BUFFERED": "1", "PYTHONIOENCODING": "utf-8:replace"}
    ask_to_stop = None
    if sys.platform == "win32":
        from xero_core.backend.worker.stop_event import StopEvent

        command.append(f"xero-stop-{os.urandom(16).hex()}")
        ask_to_stop = StopEvent(command[-1]).set
    return Invocation(command, environment, ask_to_stop)
