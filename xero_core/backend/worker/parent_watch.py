"""Ends this process when its parent ends, however that happens and whatever this one is doing."""

import os
import sys
import threading
import time

_POLL_SECONDS = 0.2


def exit_with_parent(parent_id: int) -> None:
    """The watching thread gets its turn because ctypes releases the interpreter's lock while native code runs."""

    def watch() -> None:
        _wait_for_end(parent_id)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _wait_for_end(parent_id: int) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent_id), _winapi.INFINITE)
    else:
        while os.getppid() == parent_id:
            time.sleep(_POLL_SECONDS)
