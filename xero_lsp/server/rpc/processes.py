"""Noticing that the client's process has ended, which the end of input does not show if a child holds its pipes."""

import asyncio
import os
import sys
from collections.abc import Callable

_POLL_SECONDS = 0.5


async def watch_process(process_id: int, on_end: Callable[[], None]) -> None:
    # One that is not there at the start is in another container or on another machine.
    if not _is_running(process_id):
        return
    while _is_running(process_id):
        await asyncio.sleep(_POLL_SECONDS)
    on_end()


if sys.platform == "win32":
    import _winapi

    def _is_running(process_id: int) -> bool:
        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        except OSError:
            return False
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)

else:

    def _is_running(process_id: int) -> bool:
        try:
            os.kill(process_id, 0)
        except PermissionError:
            return True
        except (ProcessLookupError, OverflowError):
            return False
        return True
